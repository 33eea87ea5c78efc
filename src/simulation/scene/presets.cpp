#include "simulation/scene/presets.hpp"

#include "formats/document.hpp"
#include "formats/streams/output_file.hpp"
#include "system/platform/embedded_file.hpp"
#include "system/platform/user_folders.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {

std::span<const EmbeddedFile> preset_files();

std::vector<std::string> preset_names() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : preset_files()) {
        names.emplace_back(file.name.substr(0, file.name.rfind('.')));
    }
    std::ranges::sort(names, {}, [](const std::string& name) {
        return std::tuple(std::ranges::find(featured_presets, name), name != "article", name);
    });
    return names;
}

namespace {

namespace fs = std::filesystem;

const EmbeddedFile* built_in_file(std::string_view name) {
    const auto file = std::ranges::find(preset_files(), lowercase(name) + ".toml", &EmbeddedFile::name);
    return file == preset_files().end() ? nullptr : &*file;
}

std::string name_in(const fs::path& file) {
    return lowercase(file.stem().string());
}

std::vector<fs::path> users_files() {
    std::vector<fs::path> files;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(users_preset_folder(), ignored)) {
        if (io::extension_of(entry) == ".toml" && !name_in(entry).starts_with('.') && entry.is_regular_file(ignored)) {
            files.push_back(entry);
        }
    }
    std::ranges::sort(files, {}, [](const fs::path& file) { return std::pair(name_in(file), file); });
    return files;
}

std::optional<fs::path> users_file(std::string_view name) {
    const std::vector<fs::path> files = users_files();
    const auto found = std::ranges::find(files, lowercase(name), name_in);
    return found == files.end() ? std::nullopt : std::optional(*found);
}

Preset read_users_preset(const fs::path& file) {
    io::Document document = io::read_document(file);
    if (auto* const scene = std::get_if<io::SceneFile>(&document)) {
        return {file.stem().string(), std::move(*scene), file};
    }
    throw InputError(fmt::format("{} is not a scene", file.string()));
}

[[noreturn]] void refuse_preset(std::string_view name) {
    if (name.find_first_of("./\\") != std::string_view::npos) {
        throw InputError(fmt::format("--preset takes the name of a scene, not a file; to open {}, give it "
                                     "without --preset",
                                     in_quotes(name)));
    }
    std::vector<std::string> names = preset_names();
    std::ranges::transform(users_files(), std::back_inserter(names), name_in);
    const std::string guess = did_you_mean(name, std::vector<std::string_view>(names.begin(), names.end()));
    throw InputError(fmt::format("{} is not a preset{} 'chromalife presets' lists them", in_quotes(name),
                                 guess.empty() ? ";" : guess));
}

} // namespace

Preset find_preset(std::string_view name) {
    if (const std::optional<fs::path> file = users_file(name)) {
        return read_users_preset(*file);
    }
    const EmbeddedFile* const file = built_in_file(name);
    if (file == nullptr) {
        refuse_preset(name);
    }
    return {lowercase(name), io::read_scene(io::TextFile(std::string(file->name), std::string(file->text)), {})};
}

bool is_preset(std::string_view name) {
    return built_in_file(name) != nullptr || users_file(name);
}

std::vector<Preset> presets() {
    std::vector<Preset> all;
    for (const std::string& name : preset_names()) {
        if (!users_file(name)) {
            all.push_back(find_preset(name));
        }
    }
    return all;
}

fs::path users_preset_folder() {
    const fs::path folder = platform::settings_folder();
    return folder.empty() ? folder : folder / "presets";
}

std::vector<Preset> users_presets(const Notify& notify) {
    std::vector<Preset> all;
    for (const fs::path& file : users_files()) {
        try {
            all.push_back(read_users_preset(file));
        } catch (const Error& error) {
            notify(fmt::format("left out a preset: {}", error.what()));
        }
    }
    return all;
}

fs::path file_for_preset(std::string_view name) {
    constexpr std::size_t longest = 60;
    // A comma and an at sign mean something in a list of scenes, and the rest to a file system.
    if (name.empty() || name.size() > longest || name.starts_with('.') || printable(name) != name ||
        name.find_first_of("/\\:*?\"<>|,@") != std::string_view::npos) {
        throw InputError(fmt::format(
            "a preset's name has 1 to {} letters, no dot in front, and none of / \\ : * ? \" < > | , @", longest));
    }
    if (built_in_file(name) != nullptr && !users_file(name)) {
        throw InputError(fmt::format("{} is a built-in preset; choose another name", in_quotes(name)));
    }
    if (users_preset_folder().empty()) {
        throw InputError("there is no folder for your settings; set HOME");
    }
    return users_file(name).value_or(users_preset_folder() / fmt::format("{}.toml", name));
}

} // namespace chromalife
