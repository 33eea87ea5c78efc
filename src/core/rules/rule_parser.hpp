#pragma once

#include "core/rules/rule.hpp"

#include <chromalife/error.hpp>

#include <string_view>

namespace chromalife {

/// A word such as Codd, which is no mistyped notation and may be a table's name.
class UnknownRuleName : public InputError {
public:
    explicit UnknownRuleName(std::string_view name);
};

/// Reads a nickname, a built-in table's name or a rule in any notation, without spaces around it or a grid after it.
/// Throws an InputError with the place of a mistake, or the name of what we do not run.
[[nodiscard]] Rule parse_notation(std::string_view text);

} // namespace chromalife
