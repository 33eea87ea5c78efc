#pragma once

#include "engine/device_images.hpp"
#include "simulation/simulator/history_point.hpp"
#include "simulation/simulator/live_input.hpp"

#include <functional>
#include <memory>

namespace chromalife {

/// A copy of an engine's cells and trails. It is made to be quick, where a checkpoint is made to be small.
class WorldState {
public:
    using EngineMaker = std::function<std::unique_ptr<Engine>()>;

    /// On the host.
    explicit WorldState(Engine& engine);
    /// On the device, where the engine is, which takes no waiting. `make_like` makes another such engine, to unpack the
    /// copy for one of another kind.
    WorldState(DevicePlanes& planes, EngineMaker make_like);

    [[nodiscard]] bool is_on_device() const { return on_device_.has_value(); }
    /// The engine's world is the one that it was copied from.
    void write_into(Engine& engine) const;
    [[nodiscard]] std::int64_t bytes() const;
    /// The same before it is made, for a bounded world.
    [[nodiscard]] static std::int64_t bytes_for(const World& world);

private:
    PerChannel<std::vector<std::uint8_t>> cells_;
    PerChannel<std::vector<float>> trails_;
    /// In place of those, for an unbounded world.
    std::string checkpoint_;
    std::optional<KeptPlanes> on_device_;
    EngineMaker make_like_;
};

/// A point of a world's history with its cells and trails, which spares the replay up to there.
struct Bookmark {
    HistoryPoint point;
    World world;
    /// What was left of the script's.
    std::vector<Track> world_glides;
    std::vector<Pulse> pulses;
    /// As Method::jumps().
    bool jumps;
    Influence influence;
    WorldState state;

    void write_into(Engine& engine) const {
        engine.set_generation(point.generation);
        state.write_into(engine);
    }
};

} // namespace chromalife
