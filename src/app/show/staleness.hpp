#pragma once

#include "simulation/simulator/simulator.hpp"
#include "system/gl/readback.hpp"

namespace chromalife::viewer {

/// Tells when a world has nothing more to show: it has died, or nearly all of it only stands and blinks.
class StalenessWatch {
public:
    /// Takes a look twice a second. True once that has held for a few seconds.
    [[nodiscard]] bool is_stale(const Simulator& simulator, double seconds);

private:
    struct Look {
        std::int64_t generation;
        Box box;
        /// Of the middle of the world, or of its middle layer: four bytes for each cell, with a channel in each of
        /// three.
        std::vector<std::uint8_t> cells;
        std::optional<std::int64_t> population;
    };
    /// For an engine on the device, which is never waited for.
    struct Reader {
        gl::Texture image;
        gl::Readback readback;
    };

    void begin_look(const Simulator& simulator);
    /// True once all of it has arrived.
    [[nodiscard]] bool complete_look(Engine& engine);
    [[nodiscard]] static bool are_alike(const Look& earlier, const Look& later);

    std::optional<Look> under_way_;
    std::optional<Reader> reader_;
    std::deque<Look> looks_;
    double since_look_ = 0;
    int stale_looks_ = 0;
};

} // namespace chromalife::viewer
