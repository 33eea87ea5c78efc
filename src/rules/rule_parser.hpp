#pragma once

#include "rules/rule.hpp"

#include <string_view>

namespace chromalife {

/// Reads a rule in any notation, without spaces around it or a grid after it. Throws an InputError with the place of a
/// mistake, or the name of what we do not run.
[[nodiscard]] Rule parse_notation(std::string_view text);

} // namespace chromalife
