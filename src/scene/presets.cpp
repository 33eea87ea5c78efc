#include "scene/presets.hpp"

#include "base/text.hpp"
#include "platform/embedded_file.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {

std::span<const EmbeddedFile> preset_files();

std::vector<std::string> preset_names() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : preset_files()) {
        names.emplace_back(file.name.substr(0, file.name.rfind('.')));
    }
    std::ranges::sort(names, {}, [](const std::string& name) { return std::pair(name != "article", name); });
    return names;
}

Preset find_preset(std::string_view name) {
    const std::string file_name = lowercase(name) + ".toml";
    const auto file = std::ranges::find(preset_files(), file_name, &EmbeddedFile::name);
    if (file == preset_files().end()) {
        const std::vector<std::string> names = preset_names();
        throw InputError(fmt::format("{} is not a preset; did you mean '{}'? 'chromalife presets' lists them",
                                     in_quotes(name),
                                     nearest(name, std::vector<std::string_view>(names.begin(), names.end()))));
    }
    return {lowercase(name), io::read_scene(io::TextFile(file_name, std::string(file->text)), {})};
}

std::vector<Preset> presets() {
    std::vector<Preset> all;
    std::ranges::transform(preset_names(), std::back_inserter(all), find_preset);
    return all;
}

} // namespace chromalife
