#pragma once

#include <filesystem>

/// Neither need exist yet. They are empty for a user without a home.
namespace chromalife::platform {

/// Where the user's presets and bindings are kept.
[[nodiscard]] std::filesystem::path settings_folder();
/// Where unsaved work is kept.
[[nodiscard]] std::filesystem::path state_folder();

} // namespace chromalife::platform
