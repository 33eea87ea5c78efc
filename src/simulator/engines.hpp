#pragma once

#include "engine/engine.hpp"
#include "gl/device.hpp"

#include <memory>

namespace chromalife {

[[nodiscard]] constexpr bool runs_on_device(EngineKind kind) {
    return kind == EngineKind::gpu || kind == EngineKind::textbook;
}

/// Makes the engine that `options` names, which is not `automatic`. Only engines that run on it need a device.
[[nodiscard]] std::unique_ptr<Engine> make_engine(const World& world, const EngineOptions& options,
                                                  const gl::Device* device);

} // namespace chromalife
