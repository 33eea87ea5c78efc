#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chromalife {

[[nodiscard]] std::vector<std::string_view> builtin_table_names();

/// The .rule file of a built-in table, however the words of its name are joined or capitalized.
[[nodiscard]] std::optional<std::string> builtin_table(std::string_view name);

} // namespace chromalife
