#include "platform/settings_folder.hpp"

#include <array>
#include <cstdlib>
#include <utility>

namespace chromalife::platform {

std::filesystem::path settings_folder() {
    using Place = std::pair<const char*, const char*>;
#ifdef _WIN32
    constexpr std::array places{Place{"APPDATA", "chromalife"}};
#elif defined(__APPLE__)
    constexpr std::array places{Place{"HOME", "Library/Application Support/chromalife"}};
#else
    constexpr std::array places{Place{"XDG_CONFIG_HOME", "chromalife"}, Place{"HOME", ".config/chromalife"}};
#endif
    for (const auto& [variable, rest] : places) {
        if (const char* const parent = std::getenv(variable);
            parent != nullptr && std::filesystem::path(parent).is_absolute()) {
            return std::filesystem::path(parent) / rest;
        }
    }
    return {};
}

} // namespace chromalife::platform
