#pragma once

#include "engine/engine.hpp"
#include "io/scene_file.hpp"

#include <functional>
#include <memory>

namespace chromalife {

namespace gpu {
class KeptPlanes;
}

/// A copy of an engine's cells and trails. It is made to be quick, where a checkpoint is made to be small.
class WorldState {
public:
    using EngineMaker = std::function<std::unique_ptr<Engine>()>;

    /// On the host.
    explicit WorldState(Engine& engine);
    /// On the device, where the engine is, which takes no waiting. `make_like` makes another such engine, to unpack the
    /// copy for one of another kind.
    WorldState(DeviceImages& images, EngineMaker make_like);

    [[nodiscard]] bool is_on_device() const { return on_device_ != nullptr; }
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
    std::shared_ptr<const gpu::KeptPlanes> on_device_;
    EngineMaker make_like_;
};

/// One generation of a simulator's world, with what has changed in its scene since.
struct Bookmark {
    std::int64_t generation;
    World world;
    std::optional<io::Start> start;
    /// How many had been applied.
    std::size_t past_keyframes;
    std::vector<Track> world_glides;
    std::vector<Pulse> pulses;
    WorldState state;
};

} // namespace chromalife
