#pragma once

#include <filesystem>

namespace chromalife::platform {

/// Where the user's presets and bindings are kept. It need not exist yet. Empty for a user without a home.
[[nodiscard]] std::filesystem::path settings_folder();

} // namespace chromalife::platform
