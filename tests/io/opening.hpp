#pragma once

#include "simulator/launch.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"

namespace chromalife::test {

/// Opens files as `run` does, on the CPU engine.
class Opening : public Shell {
public:
    [[nodiscard]] Runner open(const std::string& name, const std::vector<io::StatedSetting>& flags = {}) {
        const Launch launch({{}, path(name), {}, flags});
        Runner runner = launch.start({EngineKind::cpu}, context);
        runner.engine().advance(launch.generations_to_replay());
        return runner;
    }

    [[nodiscard]] Runner open_bytes(std::string_view bytes, const std::vector<io::StatedSetting>& flags = {}) {
        write("input", bytes);
        return open("input", flags);
    }

    gl::LazyContext context;
};

} // namespace chromalife::test
