#pragma once

#include "core/rules/rule.hpp"

namespace chromalife::analysis {

/// The cells' part of an object's apgcode: the shortest, and then the first in ASCII, of all its phases and
/// orientations. Only orientations in which the rule acts the same count, so the code always reads back as the object.
class CanonicalCode {
public:
    /// The rule is flat and has two states.
    explicit CanonicalCode(const Rule& rule);

    void add_phase(const std::vector<Point>& cells);
    [[nodiscard]] const std::string& text() const { return best_; }

private:
    std::vector<int> orientations_;
    std::string best_;
};

} // namespace chromalife::analysis
