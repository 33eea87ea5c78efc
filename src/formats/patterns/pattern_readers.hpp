#pragma once

#include "formats/patterns/pattern.hpp"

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
[[nodiscard]] Pattern read_dblife(const SharedText& file, std::string_view text);
[[nodiscard]] Pattern read_apgcode(const SharedText& file, std::string_view text);

/// Tells dblife from .cells, whose comments start with ! too.
[[nodiscard]] bool is_dblife(std::string_view text);

/// The file's text up to `part`, a view into it.
[[nodiscard]] inline std::string_view text_above(const TextFile& file, std::string_view part) {
    return file.text().substr(0, part.data() - file.text().data());
}

/// Adds to what the user is told.
void warn(Pattern& pattern, std::string_view text);

/// Goes through the runs once, to check them and to find the size, the population and the highest state.
void measure(Pattern& pattern);

/// Throws an InputError if no world could hold the pattern.
void check_size(const Pattern& pattern);

/// Takes a whole number and the spaces after it off `text`.
[[nodiscard]] Index take_integer(const TextFile& file, std::string_view& text, std::string_view what, Index low,
                                 Index high);

/// With runs no longer than this, even the largest file cannot reach past max_coordinate.
inline constexpr Index longest_run = Index{1} << 34;

/// Counts the runs' lengths, such as the 12 in "12o", and refuses any over the longest. It goes digit by digit,
/// since a line may end in the middle of a count.
class RunLength {
public:
    /// `at` starts with a digit.
    void add_digit(const TextFile& file, std::string_view at) {
        count_ = 10 * count_ + (at[0] - '0');
        const bool more_digits = at.size() > 1 && at[1] >= '0' && at[1] <= '9';
        if ((count_ == 0 && !more_digits) || count_ > longest_run) {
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
