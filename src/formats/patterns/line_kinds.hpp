#pragma once

#include <string_view>

/// What a trimmed line of text looks like, before its format is known.
namespace chromalife::io {

inline constexpr std::string_view decimal_digits = "0123456789";

[[nodiscard]] inline bool made_of(std::string_view line, std::string_view characters) {
    return line.find_first_not_of(characters) == std::string_view::npos;
}

[[nodiscard]] inline bool has_any(std::string_view line, std::string_view characters) {
    return line.find_first_of(characters) != std::string_view::npos;
}

/// It starts with ! or #, and is no row that is drawn with hashes.
[[nodiscard]] bool is_comment(std::string_view line);

enum class Signature { none, life_105, life_106, mcell, macrocell, rle, rle3 };
/// The format that a line such as "#Life 1.05" or "x = 3, y = 3" gives away.
[[nodiscard]] Signature signature_of(std::string_view line);
/// A signature that no sentence would start with by chance.
[[nodiscard]] bool starts_pattern(std::string_view line);

[[nodiscard]] bool is_plaintext_row(std::string_view line);
/// Cells with no header above them. Words can be made of the same letters, but hardly with a $ or ! and no space.
[[nodiscard]] bool is_bare_rle(std::string_view line);
/// Nothing but counts, states, $, ! and spaces.
[[nodiscard]] bool has_only_rle_symbols(std::string_view text);
/// Two whole numbers.
[[nodiscard]] bool is_coordinate_pair(std::string_view line);

/// Cells of some format, which neither a word nor an ornament would be taken for.
[[nodiscard]] bool looks_like_cells(std::string_view line);
/// Whether a line may be cells, perhaps with a typing error, in a text that has no header and has `row` among its
/// cells.
[[nodiscard]] bool may_be_cells(std::string_view line, std::string_view row);

} // namespace chromalife::io
