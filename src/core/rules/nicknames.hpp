#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chromalife {

/// A name in lowercase, with its words run together. Empty if it is too long to be one.
[[nodiscard]] std::string name_key(std::string_view name);

/// The notation behind a name such as "HighLife" or "Day & Night", however its words are joined or capitalized.
[[nodiscard]] std::optional<std::string_view> notation_of_nickname(std::string_view name);

} // namespace chromalife
