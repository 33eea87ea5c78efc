#pragma once

#include "core/world/cell_tree.hpp"
#include "core/world/rule_string.hpp"
#include "formats/streams/text_file.hpp"

#include <functional>
#include <memory>

namespace chromalife::io {

/// Cells in a row that share a state, which is not 0.
struct Run {
    Point first;
    Index length;
    int state;
};
using RunSink = std::function<void(const Run&)>;

/// A .rule file or the like that came inside another file.
struct HeldRuleFile {
    /// Such as "Codd.rule".
    std::string name;
    std::shared_ptr<const TextFile> file;
    /// Those that came with it, which may hold its colors.
    std::vector<HeldRuleFile> companions;
};

/// The cells in a file, and what it says about them. The cells stay in the form they came in, so a pattern takes
/// memory in proportion to its file and not to its area.
struct Pattern {
    std::string name;
    /// "RLE", "macrocell", ...
    std::string_view format;
    std::string title;
    bool is_volume = false;
    /// Of the array that it is a channel of, such as "(3, 20, 30)". Empty for any other pattern.
    std::string array_shape;

    /// The header's size, or more where the cells reach further.
    Size size{0, 0};
    /// Around the cells that are not dead.
    Box occupied{{}, {0, 0, 0}};
    std::int64_t population = 0;
    int highest_state = 0;
    /// Whether its states are those of History or Super, and whether any is a wall.
    bool has_marks = false;
    bool has_walls = false;

    /// Where the first cell goes, counted from the world's middle cell, if the file says.
    std::optional<Point> position;
    std::optional<BoundedGrid> grid;
    std::optional<Rule> rule;
    /// Why the file's rule cannot run. That matters only if no other rule is given.
    std::string rule_problem;
    /// Its rule, if that may be a table's name, and where it says so. Until that has been searched for, only a built-in
    /// table is known.
    std::string table_rule;
    std::string table_place;
    std::vector<HeldRuleFile> rule_files;

    /// Something that the user should know, although the file could be read.
    std::string warning;

    /// Passes on every run, with the rows in order.
    std::function<void(const RunSink&)> for_each_run;
    /// A macrocell file's cells, where Golly puts them on the plane. Null for the other formats.
    std::shared_ptr<const CellTree> tree;
    /// For one with marks and a tree: reads it again as without_marks() gives it.
    std::function<Pattern()> read_unmarked;
};

/// For a rule that lacks its marks: just its live cells, all in state 1.
[[nodiscard]] Pattern without_marks(Pattern pattern);

/// Whether a text that starts like TOML, with "[code]" or "rule =", is a pattern all the same.
[[nodiscard]] bool opens_as_pattern(std::string_view text);

/// Reads a pattern in any of the formats in docs/reference/files.md, told apart by content.
[[nodiscard]] Pattern read_pattern(const std::shared_ptr<const TextFile>& file);
[[nodiscard]] Pattern read_pattern(std::string name, std::string bytes);

} // namespace chromalife::io
