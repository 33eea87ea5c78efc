#pragma once

#include "core/rules/rule.hpp"

#include <string_view>

/// One reader for each notation. parse_notation() tells them apart.
namespace chromalife {

class RuleScanner;

inline constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// B3/S23, 23/3, B2-a/S12, 345/2/4, B2/S34H, g4b2s345
[[nodiscard]] Rule parse_life_like(std::string_view text);
/// MAP and a base64 table
[[nodiscard]] Rule parse_map(std::string_view text);

/// R5,C0,M1,S34..58,B34..45,NM and R5,C2,S33-57,B34-45
[[nodiscard]] Rule parse_larger_than_life(std::string_view text);
/// 5,34,45,34,58
[[nodiscard]] Rule parse_evans(std::string_view text);

/// Catagolue's r5b34t45s34t58 and r2b00001cs00003ez, perhaps after the states, as in g4r5b34t45s34t58
[[nodiscard]] Rule parse_catagolue_wide(std::string_view text);

/// A custom neighborhood's mask in hexadecimal digits, with a bit for each cell of its box but the middle one.
[[nodiscard]] std::vector<bool> read_mask_bits(RuleScanner& scanner, int radius);
[[nodiscard]] std::string mask_digits(const Neighborhood& neighborhood);

/// 3D4,5/5
[[nodiscard]] Rule parse_golly_3d(std::string_view text);
/// 4/4/5/M
[[nodiscard]] Rule parse_softology(std::string_view text);
/// 4555
[[nodiscard]] Rule parse_bays(std::string_view text);

} // namespace chromalife
