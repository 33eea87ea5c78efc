#pragma once

#include "gl/fence.hpp"
#include "gl/program.hpp"

#include <deque>

namespace chromalife::gl {

/// Issues every dispatch, with its barrier. It sends work to the device in short submissions and lets only a few wait
/// there, so that no driver's watchdog fires and input is never stuck behind a long queue.
class Queue {
public:
    /// Runs a shader that includes invocation.glsl once for each point of `extent`.
    /// `accesses` is about how many texels one invocation loads and stores.
    void dispatch(Uniforms uniforms, glm::ivec3 extent, std::int64_t accesses);

    /// Runs work groups of the shader in use, which together touch about `accesses` texels.
    void dispatch_groups(glm::ivec3 groups, std::int64_t accesses);

private:
    std::int64_t unsent_accesses_ = 0;
    std::deque<Fence> submissions_;
};

} // namespace chromalife::gl
