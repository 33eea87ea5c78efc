#pragma once

#include "core/rules/rule.hpp"

namespace chromalife {

inline constexpr int max_scale = 100;

/// The rule under which a pattern that is `scale` times as large behaves much as it did. It remembers the stated one.
/// Throws an InputError for a family that has no such thing, and for a radius past the limit.
[[nodiscard]] Rule enlarged(const Rule& stated, int scale);

/// The rule before it was enlarged, if it was.
[[nodiscard]] inline Rule before_scaling(const Rule& rule) {
    return rule.unscaled ? *rule.unscaled : rule;
}

} // namespace chromalife
