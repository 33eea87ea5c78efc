#include "simulation/presets.hpp"

#include "model/text.hpp"
#include "platform/embedded_file.hpp"

#include <chromalife/error.hpp>

#include <fmt/core.h>

namespace chromalife {

std::span<const EmbeddedFile> preset_files();

std::vector<Preset> presets() {
    std::vector<Preset> all;
    for (const auto& [name, text] : preset_files()) {
        all.push_back({std::string(name.substr(0, name.rfind('.'))),
                       io::read_scene(io::TextFile(std::string(name), std::string(text)), {})});
    }
    std::ranges::sort(all, {}, [](const Preset& preset) { return std::pair(preset.name != "article", preset.name); });
    return all;
}

Preset find_preset(std::string_view name) {
    const std::vector<Preset> all = presets();
    if (const auto found = std::ranges::find(all, lowercase(name), &Preset::name); found != all.end()) {
        return *found;
    }
    std::vector<std::string_view> names(all.size());
    std::ranges::transform(all, names.begin(), &Preset::name);
    throw InputError(fmt::format("{} is not a preset; did you mean '{}'? 'chromalife presets' lists them",
                                 in_quotes(name), nearest(name, names)));
}

} // namespace chromalife
