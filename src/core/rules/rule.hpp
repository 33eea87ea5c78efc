#pragma once

#include "core/rules/neighborhood.hpp"

#include <bitset>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace chromalife {

inline constexpr int max_states = 256;
/// The highest state of Lenia, which stands for 1.
inline constexpr int full_level = 255;

struct CountRange {
    int low;
    int high;
    bool operator==(const CountRange&) const = default;
};

/// A set of neighbor counts, as sorted ranges with gaps between them.
class Counts {
public:
    Counts() = default;
    /// The ranges may overlap and come in any order. Empty ones are dropped.
    explicit Counts(std::vector<CountRange> ranges);

    [[nodiscard]] bool contains(int count) const;
    [[nodiscard]] const std::vector<CountRange>& ranges() const { return ranges_; }
    /// With one count put in, or taken out.
    [[nodiscard]] Counts with(int count, bool is_in) const;
    /// Each count moved by `offset`, keeping those from 0 to `highest`.
    [[nodiscard]] Counts shifted(int offset, int highest) const;
    bool operator==(const Counts&) const = default;

private:
    std::vector<CountRange> ranges_;
};

/// Whether the middle cell lives next, for each 3x3 block read row by row from the top left as a binary number.
using BlockTable = std::bitset<512>;
inline constexpr unsigned block_center = 0b000'010'000;

/// The bit of a block's number that stands for the cell at an offset from the middle.
[[nodiscard]] constexpr unsigned block_bit(Point offset) {
    return 1U << (4 - 3 * offset.y - offset.x);
}

/// The bits of all the cells in a 2D neighborhood of radius 1.
[[nodiscard]] unsigned block_mask(const Neighborhood& neighborhood);

/// The kinds of rule that need code of their own. Dispatch on it with a switch that has no default, so that the
/// compiler lists what a new family has yet to answer.
enum class RuleFamily {
    /// In 2D, by the count of the adjacent cells.
    life_like,
    /// In 2D, by how the adjacent cells are arranged.
    non_totalistic,
    /// In 2D, by a count over a radius of 2 or more.
    wide,
    /// In 3D, by the count of the adjacent cells.
    volume,
    /// In 2D, by the counts of several neighborhoods, which may lie in other channels.
    mnca,
    /// In 2D, by the states of the adjacent cells: a rule table or tree of Golly's.
    tree,
    /// In 2D, by weighted sums of levels. It has engines of its own.
    lenia,
    /// In 2D, by what its user has written. One with levels runs on the engines of Lenia.
    program,
};

struct Mnca;
struct RuleTree;
struct Lenia;
struct RuleProgram;

/// Births and survivals by the number of live cells in the rule's neighborhood. The default is Conway's.
struct Totalistic {
    Counts birth{{{3, 3}}};
    Counts survival{{{2, 3}}};
    bool operator==(const Totalistic&) const = default;
};

/// How one channel evolves. The default is Conway's Life.
///
/// Code that belongs to a family takes its law with as(). All other code asks for a trait, so that it holds for the
/// next family too.
struct Rule {
    template <typename Law>
    using Shared = std::shared_ptr<const Law>;

    /// The cells that a Totalistic law counts. Under any other, a box that holds all that a cell depends on.
    Neighborhood neighborhood;
    /// What decides a cell's next state. Large laws are shared, since worlds are copied freely.
    std::variant<Totalistic, BlockTable, Shared<Mnca>, Shared<RuleTree>, Shared<Lenia>, Shared<RuleProgram>> law;
    /// 0 is dead, 1 alive, and the rest dying, unless it has its own states or levels.
    int states = 2;
    /// The rule as it was stated, if this one is an enlargement of it. Comparisons pass over it.
    std::shared_ptr<const Rule> unscaled;

    [[nodiscard]] RuleFamily family() const;
    /// Null under another law.
    template <typename Law>
    [[nodiscard]] const Law* as() const {
        if constexpr (std::is_same_v<Law, Totalistic> || std::is_same_v<Law, BlockTable>) {
            return std::get_if<Law>(&law);
        } else {
            return std::holds_alternative<Shared<Law>>(law) ? std::get<Shared<Law>>(law).get() : nullptr;
        }
    }
    /// These two throw under another law.
    [[nodiscard]] const Totalistic& counts() const { return std::get<Totalistic>(law); }
    [[nodiscard]] Totalistic& counts() { return std::get<Totalistic>(law); }
    /// Null unless it is a table, which a text cannot spell, so it has to be passed along with the rule's name.
    [[nodiscard]] Shared<RuleTree> table() const { return is_table() ? std::get<Shared<RuleTree>>(law) : nullptr; }

    // Traits

    [[nodiscard]] bool is_table() const { return as<RuleTree>() != nullptr; }
    [[nodiscard]] bool is_program() const { return as<RuleProgram>() != nullptr; }
    /// Whether it gives each state a meaning of its own, so that a cell depends on the states of its neighbors.
    [[nodiscard]] bool has_own_states() const { return is_table() || (is_program() && !has_levels()); }
    /// Whether its states are levels of life, of which the last is full. They are stored as bytes, and trails are their
    /// afterglow.
    [[nodiscard]] bool has_levels() const;
    /// The state that a live cell of a two-state pattern becomes.
    [[nodiscard]] int live_state() const { return has_levels() ? states - 1 : 1; }
    /// For each state, if it gives them any.
    [[nodiscard]] std::span<const std::array<std::uint8_t, 3>> colors() const;
    /// Whether it is a History or Super rule, whose odd states are all alive.
    [[nodiscard]] bool has_marks() const;
    /// Whether it has Conway's births and survivals, with or without dying states.
    [[nodiscard]] bool counts_as_life() const;
    [[nodiscard]] int dimensions() const { return neighborhood.dimensions(); }
    [[nodiscard]] int radius() const { return neighborhood.radius; }
    /// Whether empty space comes alive (B0), or under a program may.
    [[nodiscard]] bool births_from_nothing() const;
    /// Whether the cells of `channel` depend on those of another under it, or on which channel they are in.
    [[nodiscard]] bool reads_beyond(int channel) const;
    /// Whether they depend on the generation or on chance, so that cells which repeat need not go on to.
    [[nodiscard]] bool reads_time() const;
    bool operator==(const Rule& other) const;
};

/// Ends a function whose switch returns for every family.
[[noreturn]] void unknown_family();

/// The table of a 2D rule of radius 1 that tells only live cells from others, and only in its own channel.
[[nodiscard]] BlockTable block_table(const Rule& rule);

/// The simplest rule that behaves as `table` does: one of counts if there is one.
[[nodiscard]] Rule rule_of_table(const BlockTable& table, int states);

/// Throws an InputError, which starts with `holder`, if the rule lacks the highest state among some cells.
void check_states(const Rule& rule, int highest_state, std::string_view holder);

[[nodiscard]] Rule rule_of(RuleProgram program);

/// The rule's one canonical spelling. That of a tree or a program is its name.
[[nodiscard]] std::string to_string(const Rule& rule);
/// Whether that text has M1, so that its counts for survival include the cell itself.
[[nodiscard]] bool is_spelled_with_middle(const Rule& rule);
/// What a setting holds: the same, but for a program all of its text.
[[nodiscard]] std::string text_of(const Rule& rule);

} // namespace chromalife
