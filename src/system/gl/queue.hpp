#pragma once

#include "system/gl/buffer.hpp"
#include "system/gl/device.hpp"
#include "system/gl/fence.hpp"
#include "system/gl/program.hpp"

#include <deque>

namespace chromalife::gl {

/// Where neighboring invocations, the lanes of one vector, lie in a dispatch's extent.
enum class Lanes {
    /// Along a row.
    line,
    /// In columns of four rows. A GPU's textures are tiled: a cache line holds a texel from each of four rows.
    patch,
};

/// The layout for a shader whose rows of invocations are rows of texels. A software renderer's textures are not tiled.
[[nodiscard]] inline Lanes lanes_for(const Device& device) {
    return device.is_software ? Lanes::line : Lanes::patch;
}

/// Issues every dispatch, with its barrier. It sends work to the device in short submissions and lets only a few wait
/// there, so that no driver's watchdog fires and input is never stuck behind a long queue.
class Queue {
public:
    Queue() = default;
    /// `progress` may draw, but must leave the program and the bindings as they were.
    Queue(const Device& device, ProgressSink progress)
        : progress_(std::move(progress)), splits_dispatches_(device.is_software && progress_) {}

    /// Runs a shader that includes invocation.glsl once for each point of `extent`.
    /// `accesses` is about how many texels one invocation loads and stores.
    void dispatch(Uniforms& uniforms, glm::ivec3 extent, std::int64_t accesses, Lanes lanes = Lanes::line);

    /// Runs work groups of the shader in use, which together touch about `accesses` texels.
    void dispatch_groups(glm::ivec3 groups, std::int64_t accesses);

    /// The same for as many groups as a shader has left in `sizes`, which holds three words for each dispatch.
    void dispatch_indirect(const Buffer& sizes, std::int64_t index, std::int64_t most_accesses);

    /// Counts work that was issued by other means, as a draw is.
    void count_work(std::int64_t accesses);

    /// Lets the next dispatch run beside those since the last barrier. None may write what another touches.
    void overlap_next() { overlaps_ = true; }

    /// Lets draws sample the textures that the dispatches so far have written.
    void publish();
    /// Returns once the device has done what it was given.
    void finish() const { gl::finish(progress_); }

private:
    void await_earlier(GLbitfield further_uses = 0);

    ProgressSink progress_;
    /// A software renderer returns from a dispatch only when it is done, so a long one would keep progress_ waiting.
    bool splits_dispatches_ = false;
    bool overlaps_ = false;
    bool is_published_ = true;
    std::int64_t unsent_accesses_ = 0;
    std::deque<Fence> submissions_;
};

} // namespace chromalife::gl
