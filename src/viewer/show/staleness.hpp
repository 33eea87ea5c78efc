#pragma once

#include "simulator/simulator.hpp"

namespace chromalife::viewer {

/// Tells when a world has nothing more to show: it has died, or nearly all of it only stands and blinks.
class StalenessWatch {
public:
    /// Takes a look twice a second. True once that has held for a few seconds.
    [[nodiscard]] bool is_stale(const Simulator& simulator, double seconds);

private:
    struct Look {
        std::int64_t generation;
        std::int64_t population;
        Box box;
        /// Of the middle of the world, in all channels.
        std::vector<std::uint8_t> cells;
    };

    [[nodiscard]] static Look look_at(const Simulator& simulator);
    [[nodiscard]] static bool are_alike(const Look& earlier, const Look& later);

    std::deque<Look> looks_;
    double since_look_ = 0;
    int stale_looks_ = 0;
};

} // namespace chromalife::viewer
