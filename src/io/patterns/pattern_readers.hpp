#pragma once

#include "io/patterns/pattern.hpp"

#include <utility>

/// One reader for each format, and what they share.
namespace chromalife::io {

using SharedText = std::shared_ptr<const TextFile>;

/// Each takes the part of the file's text from the line that gave its format away.
[[nodiscard]] Pattern read_rle(const SharedText& file, std::string_view text);
[[nodiscard]] Pattern read_plaintext(const SharedText& file, std::string_view text);
[[nodiscard]] Pattern read_life_105(const SharedText& file, std::string_view text);
[[nodiscard]] Pattern read_life_106(const SharedText& file, std::string_view text);
[[nodiscard]] Pattern read_mcell(const SharedText& file, std::string_view text);
[[nodiscard]] Pattern read_macrocell(const SharedText& file, std::string_view text);

/// Such a row is no comment, although it may start like one.
[[nodiscard]] bool is_drawn_with_hashes(std::string_view line);
[[nodiscard]] bool is_rle_header(std::string_view line);
[[nodiscard]] bool is_rle3_header(std::string_view line);

/// Records the rule written at `text` in the file, with its grid, or else why it cannot run.
/// True for LifeHistory, whose odd states are the live ones.
bool note_rule(Pattern& pattern, const TextFile& file, std::string_view text);

/// Goes through the runs once, to check them and to find the size, the population and the highest state.
void measure(Pattern& pattern);

/// Throws an InputError if no world could hold the pattern.
void check_size(const Pattern& pattern);

/// Takes a whole number and the spaces after it off `text`.
[[nodiscard]] Index take_integer(const TextFile& file, std::string_view& text, std::string_view what, Index low,
                                 Index high);

/// A position that a file states may lie far outside any world. It is then ignored, not refused.
inline constexpr Index max_coordinate = Index{1} << 61;

/// Counts the runs' lengths, such as the 12 in "12o", and refuses what no world could hold.
class RunLength {
public:
    /// `at` starts with a digit.
    void add_digit(const TextFile& file, std::string_view at) {
        count_ = 10 * count_ + (at[0] - '0');
        const bool more_digits = at.size() > 1 && at[1] >= '0' && at[1] <= '9';
        if ((count_ == 0 && !more_digits) || count_ > max_side_2d) {
            refuse(file, at);
        }
    }
    [[nodiscard]] bool started() const { return count_ != 0; }
    Index take() { return std::max<Index>(std::exchange(count_, 0), 1); }

private:
    [[noreturn]] void refuse(const TextFile& file, std::string_view at) const;

    Index count_ = 0;
};

} // namespace chromalife::io
