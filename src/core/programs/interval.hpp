#pragma once

#include "core/programs/syntax.hpp"

#include <limits>

namespace chromalife::program {

/// The values that something may have. Both ends are included.
struct Interval {
    Value low = std::numeric_limits<Value>::min();
    Value high = std::numeric_limits<Value>::max();

    /// Every value, if some between these would wrap.
    [[nodiscard]] static Interval between(std::int64_t low, std::int64_t high);

    [[nodiscard]] bool is_single() const { return low == high; }
    [[nodiscard]] bool contains(Value value) const { return low <= value && value <= high; }
    [[nodiscard]] bool is_within(Value first, Value last) const { return first <= low && high <= last; }
    bool operator==(const Interval&) const = default;
};

/// It holds all that an operator can make of values from these, and perhaps more.
[[nodiscard]] Interval interval_of(Op op, Interval a, Interval b, Interval c);

} // namespace chromalife::program
