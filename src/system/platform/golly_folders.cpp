#include "system/platform/golly_folders.hpp"

#include <cstdlib>
#include <sstream>
#include <string>

namespace chromalife::platform {

std::vector<std::filesystem::path> golly_rule_folders() {
    std::vector<std::filesystem::path> folders;
    const auto add = [&](const char* parent, const char* rest) {
        std::error_code ignored;
        if (parent != nullptr && *parent != 0 &&
            std::filesystem::is_directory(std::filesystem::path(parent) / rest, ignored)) {
            folders.push_back(std::filesystem::path(parent) / rest);
        }
    };
    add(std::getenv("HOME"), ".golly/Rules");
    add(std::getenv("HOME"), "Library/Application Support/Golly/Rules");
    add(std::getenv("APPDATA"), "Golly/Rules");
    const char* const stated = std::getenv("XDG_DATA_DIRS");
    std::istringstream shared(stated != nullptr && *stated != 0 ? stated : "/usr/local/share:/usr/share");
    for (std::string parent; std::getline(shared, parent, ':');) {
        add(parent.c_str(), "golly/Rules");
    }
    return folders;
}

} // namespace chromalife::platform
