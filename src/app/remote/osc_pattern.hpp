#pragma once

#include <string_view>

/// OSC 1.0's address patterns: `?`, `*`, `[a-z]`, `[!a]` and `{one,other}`, each within one part of an address.
namespace chromalife::remote {

[[nodiscard]] inline bool is_osc_pattern(std::string_view address) {
    return address.find_first_of("?*[{") != std::string_view::npos;
}

/// Throws an InputError for a pattern that is malformed, or could take long.
[[nodiscard]] bool matches_osc_pattern(std::string_view address, std::string_view pattern);

} // namespace chromalife::remote
