#pragma once

#include "core/base/geometry.hpp"

/// Values as people type them in flags, scenes and the panel. Each function takes any spelling that has one meaning,
/// and otherwise throws an InputError that shows what to type. Files that programs write need only text.hpp.
namespace chromalife::typed {

/// "1000000", "1e6", "1,000,000", "1_000_000" or "1M".
[[nodiscard]] std::int64_t count(std::string_view text, std::int64_t low, std::int64_t high);

/// "0.25", "0,25", "25e-2" or "1/4".
[[nodiscard]] double number(std::string_view text, double low, double high);

/// A number, or a percentage.
[[nodiscard]] double ratio(std::string_view text, double low, double high);

/// The texts of the sides in "1920x1080", "1920,1080" or "1080p", each for count(). Some may be empty.
[[nodiscard]] std::vector<std::string> sides(std::string_view text);

} // namespace chromalife::typed
