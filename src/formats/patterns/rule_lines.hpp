#pragma once

#include "formats/patterns/pattern.hpp"

/// The lines that name a pattern's rule. They are the same in every format.
namespace chromalife::io {

/// Such as "#R B36/S23", "Rule: HighLife" or a mere "B36/S23".
[[nodiscard]] bool names_rule(std::string_view line);
/// The same among cells, where a line needs its "#R" or "Rule:".
[[nodiscard]] bool is_labeled_rule(std::string_view line);

/// Parts of a file's text. All that lies above `body` is searched too.
struct RulePlaces {
    /// From the signature, the header or the first cells to the last cells.
    std::string_view body;
    /// The rule in the format's own place for it, if there is one.
    std::string_view own;
    /// What follows the end of the cells, and is no more than a remark.
    std::string_view after;
    /// Old RLE gives its corner as "#R x y".
    bool r_may_be_position = false;
};

/// Records the file's rule and grid, or else why it cannot run.
void read_rule(Pattern& pattern, const TextFile& file, const RulePlaces& places);

/// For a pattern that has no rule: warns if the file's prose speaks of one other than Life.
void warn_of_mentioned_rule(Pattern& pattern, const TextFile& file);

} // namespace chromalife::io
