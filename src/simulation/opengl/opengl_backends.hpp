#pragma once

#include "simulation/simulator/backends.hpp"
#include "system/gl/lazy_context.hpp"

namespace chromalife {

/// An OpenGL context, and all that a front can have with one: every engine, and the Painter.
class OpenGlBackends final : public gl::LazyContext, public Backends {
public:
    /// These are a LazyContext's.
    explicit OpenGlBackends(std::optional<int> device_number = {}, std::function<void()> before_opening = {},
                            int turn = 0);
    explicit OpenGlBackends(gl::Device borrowed);

    [[nodiscard]] bool can_render() override { return device() != nullptr; }
    [[nodiscard]] std::unique_ptr<Renderer> make_renderer(Engine& engine, std::string_view purpose) override;
};

/// Every engine on a device that is open already, and outlives them. Without one, just those of the host.
[[nodiscard]] std::vector<Backend> backends_on(const gl::Device* device);

[[nodiscard]] inline std::unique_ptr<Engine> make_engine(const World& world, const EngineOptions& options,
                                                         const gl::Device* device) {
    return EngineRegistry(backends_on(device)).make_engine(world, options);
}

} // namespace chromalife
