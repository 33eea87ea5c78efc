#include "system/platform/user_folders.hpp"

#include <cstdlib>
#include <initializer_list>
#include <utility>

namespace chromalife::platform {
namespace {

/// Each place is a variable of the environment, and a path below the folder that it names.
std::filesystem::path first_of(std::initializer_list<std::pair<const char*, const char*>> places) {
    for (const auto& [variable, rest] : places) {
        if (const char* const parent = std::getenv(variable);
            parent != nullptr && std::filesystem::path(parent).is_absolute()) {
            return std::filesystem::path(parent) / rest;
        }
    }
    return {};
}

} // namespace

std::filesystem::path settings_folder() {
#ifdef _WIN32
    return first_of({{"APPDATA", "chromalife"}});
#elif defined(__APPLE__)
    return first_of({{"HOME", "Library/Application Support/chromalife"}});
#else
    return first_of({{"XDG_CONFIG_HOME", "chromalife"}, {"HOME", ".config/chromalife"}});
#endif
}

std::filesystem::path state_folder() {
#ifdef _WIN32
    return first_of({{"LOCALAPPDATA", "chromalife"}});
#elif defined(__APPLE__)
    return settings_folder();
#else
    return first_of({{"XDG_STATE_HOME", "chromalife"}, {"HOME", ".local/state/chromalife"}});
#endif
}

} // namespace chromalife::platform
