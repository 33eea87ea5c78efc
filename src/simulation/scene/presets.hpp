#pragma once

#include "core/base/text.hpp"
#include "formats/scene_file.hpp"

namespace chromalife {

/// A scene with a name: one from presets/, which is compiled into the program, or a file in users_preset_folder().
struct Preset {
    std::string name;
    io::SceneFile scene;
    /// Empty if it is built in.
    std::filesystem::path file;
};

/// Those that every list leads with.
inline constexpr std::array<std::string_view, 8> featured_presets{"tiger",  "bubbles",  "nautilus", "kaleidoscope",
                                                                  "strata", "lollipop", "tapestry", "reef"};

/// Those that are built in, unless one of the user's has the name: the featured ones, the article's scene, and the
/// rest by name.
[[nodiscard]] std::vector<Preset> presets();
/// Without reading them.
[[nodiscard]] std::vector<std::string> preset_names();

/// Empty for a user without a home.
[[nodiscard]] std::filesystem::path users_preset_folder();
/// By name. One that cannot be read is told of and left out.
[[nodiscard]] std::vector<Preset> users_presets(const Notify& notify);

/// The user's come first, since a release may add one of the same name. Capitals make no difference. Throws an
/// InputError that suggests any name that is near.
[[nodiscard]] Preset find_preset(std::string_view name);
[[nodiscard]] bool is_preset(std::string_view name);
/// The file that a preset of the user's with that name has, or would get. Throws an InputError if it is no fit name.
[[nodiscard]] std::filesystem::path file_for_preset(std::string_view name);

} // namespace chromalife
