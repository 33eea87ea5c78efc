#pragma once

#include "core/rules/rule.hpp"

namespace chromalife::objects {

/// What Life's commonest objects are called. It is empty for any other, and under any other rule.
[[nodiscard]] std::string_view common_name(const Rule& rule, std::string_view apgcode);

} // namespace chromalife::objects
