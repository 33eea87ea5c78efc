#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "scene/presets.hpp"

#include <fmt/format.h>

namespace chromalife::cli {

int presets_command(const Arguments& /*arguments*/) {
    for (const auto& [name, scene] : presets()) {
        print_result(fmt::format("{:<14} {} ({})\n", name, scene.description, scene.credit));
    }
    return 0;
}

} // namespace chromalife::cli
