#pragma once

#include "engine/cells/gpu/step.hpp"
#include "engine/cells/packed/block_pool.hpp"

namespace chromalife::gpu {

/// Makes pools that keep the plane's blocks on the device, and share their programs. The rule takes the flat step.
[[nodiscard]] std::function<std::unique_ptr<plane::BlockPool>()>
pool_maker(const Rule& rule, const EngineOptions& options, const gl::Device& device);

} // namespace chromalife::gpu
