#pragma once

#include <filesystem>
#include <vector>

namespace chromalife::platform {

/// The folders of rules that an installed Golly has: the user's own, and then the supplied ones.
[[nodiscard]] std::vector<std::filesystem::path> golly_rule_folders();

} // namespace chromalife::platform
