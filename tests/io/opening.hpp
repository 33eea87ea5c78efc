#pragma once

#include "simulation/launch.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"

namespace chromalife::test {

/// Opens files as `run` does, on the CPU engine.
class Opening : public Shell {
public:
    [[nodiscard]] Simulation open(const std::string& name, const std::vector<io::StatedSetting>& flags = {}) {
        const Launch launch({{}, path(name), {}, flags});
        Simulation simulation = launch.start({EngineKind::cpu}, graphics);
        simulation.engine().advance(launch.generations_to_replay());
        return simulation;
    }

    [[nodiscard]] Simulation open_bytes(std::string_view bytes, const std::vector<io::StatedSetting>& flags = {}) {
        write("input", bytes);
        return open("input", flags);
    }

    Graphics graphics;
};

} // namespace chromalife::test
