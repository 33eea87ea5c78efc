#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>

/// Reading the files of /proc and /sys. One that is missing has no fields.
namespace chromalife::platform {

/// The rest of the first line that starts with `key`.
[[nodiscard]] inline std::optional<std::string> field(const std::filesystem::path& path, std::string_view key = "") {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(key)) {
            return line.substr(key.size());
        }
    }
    return std::nullopt;
}

/// The number that such a field starts with. There is none in "max".
[[nodiscard]] inline std::optional<std::int64_t> number(const std::filesystem::path& path, std::string_view key = "") {
    std::int64_t value = 0;
    if (std::istringstream(field(path, key).value_or("")) >> value) {
        return value;
    }
    return std::nullopt;
}

} // namespace chromalife::platform
