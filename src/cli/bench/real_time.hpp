#pragma once

#include "core/base/geometry.hpp"

#include <functional>
#include <optional>

namespace chromalife::bench {

inline constexpr double real_time_speed = 60;

/// The largest square or cube that was seen to run in real time.
struct RealTimeSide {
    /// 0 if none did.
    Index side = 0;
    double generations_per_second = 0;
    /// Whether the next size up did not fit, as opposed to being too slow.
    bool is_limited_by_memory = false;
};

/// Times a world with this side, and returns its generations a second, or nothing if it does not fit.
using SpeedOfSide = std::function<std::optional<double>(Index side)>;

/// Tries a few sides, starting from what `cells_per_second` suggests. The result is always one that was timed.
[[nodiscard]] RealTimeSide find_real_time_side(double cells_per_second, int dimensions, const SpeedOfSide& speed_of);

} // namespace chromalife::bench
