#pragma once

#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/simulator/simulator.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"

namespace chromalife::test {

/// Opens files as `run` does, on the CPU engine.
class Opening : public Shell {
public:
    [[nodiscard]] Simulator open(const std::string& name, const std::vector<StatedSetting>& flags = {}) {
        const ResolvedScene scene = resolve({.file = path(name), .settings = flags});
        Simulator simulator(scene, {EngineKind::cpu}, context);
        simulator.replay();
        return simulator;
    }

    [[nodiscard]] Simulator open_bytes(std::string_view bytes, const std::vector<StatedSetting>& flags = {}) {
        write("input", bytes);
        return open("input", flags);
    }

    OpenGlBackends context;
};

} // namespace chromalife::test
