#pragma once

#include "simulation/opengl/opengl_backends.hpp"
#include "support/debug_context.hpp"
#include "support/pictures.hpp"
#include "support/worlds.hpp"

namespace chromalife::test {

/// Starts worlds on a debug context.
class Stage : public DebugContext {
public:
    [[nodiscard]] Simulator start(const std::string& settings, const EngineOptions& options = {EngineKind::gpu}) {
        return {settings_of(settings), options, context};
    }

    OpenGlBackends context{device()};
};

[[nodiscard]] inline View view_of(const std::string& settings) {
    return settings_of(settings).view;
}

} // namespace chromalife::test
