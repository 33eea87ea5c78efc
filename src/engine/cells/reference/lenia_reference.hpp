#pragma once

#include "core/rules/lenia_tables.hpp"
#include "engine/cells/reference/plain_engine.hpp"

#include <vector>

namespace chromalife {

/// Lenia written as plainly as possible: for each cell, a loop over all that each kernel covers.
class LeniaReference final : public PlainEngine {
public:
    explicit LeniaReference(const World& world);

    void advance(std::int64_t generations) override;

private:
    void sow() override;
    void adopt_rules() override;

    [[nodiscard]] std::int32_t weighted_sum(const KernelTable& kernel, Point cell) const;
    void step(int index, Point cell);
    void rain();

    Topology topology_;
    std::vector<KernelTable> kernels_;
};

} // namespace chromalife
