#pragma once

#include "engine/gpu/cell_store.hpp"
#include "gl/device.hpp"
#include "gl/queue.hpp"

#include <memory>

namespace chromalife::gpu {

/// Neighboring channels with the same rule, which share their dispatches.
struct Channels {
    int first;
    int count;
};

/// Makes the next generation of some channels. Each rule family has one, and it is all that knows the rule.
class Step {
public:
    virtual ~Step() = default;
    virtual void run(gl::Queue& queue, const CellStore& cells, int present_slot, int next_slot) = 0;
};

/// The step for the family of the channels' rule.
[[nodiscard]] std::unique_ptr<Step> make_step(const World& world, Channels channels, const Plan& plan,
                                              const gl::Device& device);
/// The most scratch memory that it takes for one channel.
[[nodiscard]] double step_bytes(const Rule& rule, const Plan& plan);

[[nodiscard]] std::unique_ptr<Step> make_near_step(const World& world, Channels channels, const gl::Device& device);

[[nodiscard]] std::unique_ptr<Step> make_wide_step(const World& world, Channels channels, const Plan& plan,
                                                   const gl::Device& device);
[[nodiscard]] double wide_step_bytes(const Rule& rule, const Plan& plan);

/// How many of `items` one invocation should walk through. A longer strip reuses more, but a real GPU wants over
/// 100,000 invocations in flight; a software renderer has a few dozen.
[[nodiscard]] inline Index strip_length(Index items, Index longest, const gl::Device& device) {
    return std::clamp<Index>(items / (device.is_software ? 512 : 131'072), 1, longest);
}

} // namespace chromalife::gpu
