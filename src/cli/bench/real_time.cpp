#include "cli/bench/real_time.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace chromalife::bench {
namespace {

constexpr Index least_side = 16;

/// A finer step than about 3% would only follow the noise, and whole groups of cells are the fastest.
Index step_at(Index side) {
    return std::max<Index>(least_side, static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(side))) / 16);
}

Index round_side(double side) {
    const auto whole_side = static_cast<Index>(std::clamp<double>(side, least_side, 1 << 20));
    return whole_side - whole_side % step_at(whole_side);
}

} // namespace

RealTimeSide find_real_time_side(double cells_per_second, int dimensions, const SpeedOfSide& speed_of) {
    const auto root = [&](double cells) { return std::pow(cells, 1.0 / dimensions); };
    RealTimeSide best;
    Index least_failed = std::numeric_limits<Index>::max();
    Index side = round_side(root(cells_per_second / real_time_speed));
    // Noise could keep it going, so it stops a few tries after something has passed.
    for (int refined = 0; side > best.side && side < least_failed && refined < 8; refined += best.side > 0 ? 1 : 0) {
        const std::optional<double> speed = speed_of(side);
        if (speed && *speed >= real_time_speed) {
            best.side = side;
            best.generations_per_second = *speed;
        } else {
            least_failed = side;
            best.is_limited_by_memory = !speed;
        }
        const double estimate = speed ? static_cast<double>(side) * root(*speed / real_time_speed) : 0;
        side = round_side(estimate);
        // A cache or the memory's end spoils the estimate, and halving the gap still works then.
        if (!speed || side >= least_failed || (side <= best.side && *speed < real_time_speed)) {
            side = round_side(static_cast<double>(best.side + least_failed) / 2);
        }
    }
    return best;
}

} // namespace chromalife::bench
