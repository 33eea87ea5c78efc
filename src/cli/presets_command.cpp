#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "simulation/scene/presets.hpp"

#include <fmt/format.h>

namespace chromalife::cli {

int presets_command(const Arguments& /*arguments*/) {
    for (const Preset& preset : presets()) {
        print_result(fmt::format("{:<14} {} ({})\n", preset.name, preset.scene.description, preset.scene.credit));
    }
    for (const auto& [name, scene, file] : users_presets(print_notice)) {
        const std::string description = scene.description.empty() ? "" : scene.description + ' ';
        print_result(printable(fmt::format("{:<14} {}(yours: {})", name, description, file.string())) + '\n');
    }
    return 0;
}

} // namespace chromalife::cli
