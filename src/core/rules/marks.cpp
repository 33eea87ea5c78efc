#include "core/rules/marks.hpp"

#include "core/base/text.hpp"
#include "core/rules/tree_nodes.hpp"

#include <bit>
#include <map>
#include <tuple>

namespace chromalife {
namespace {

struct MarkedState {
    std::string_view name;
    std::array<std::uint8_t, 3> color;
};

/// History has the first seven. The colors are those that Golly shows them in.
constexpr auto marked_states = std::to_array<MarkedState>({
    {"dead", {48, 48, 48}},
    {"alive", {0, 255, 0}},
    {"once alive", {0, 0, 160}},
    {"marked, alive", {255, 216, 255}},
    {"marked, dead", {255, 0, 0}},
    {"alive from the start", {255, 255, 0}},
    {"wall", {96, 96, 96}},
    {"trail stop, alive", {255, 105, 180}},
    {"trail stop, dead", {128, 0, 128}},
    {"alive, second trail", {0, 191, 255}},
    {"second trail", {0, 64, 128}},
    {"alive, third trail", {64, 224, 208}},
    {"third trail", {0, 128, 64}},
    {"alive, no trail", {255, 255, 255}},
    {"label that vanishes", {255, 99, 71}},
    {"alive, no trail, 2", {250, 128, 114}},
    {"label that a touch removes", {219, 112, 147}},
    {"alive, no trail, 3", {255, 165, 0}},
    {"cycling label 1", {245, 222, 179}},
    {"alive, no trail, 4", {0, 255, 255}},
    {"cycling label 2", {192, 192, 192}},
    {"alive, no trail, 5", {192, 255, 128}},
    {"cycling label 3", {255, 182, 193}},
    {"alive, no trail, 6", {0, 255, 127}},
    {"label that a touch shows", {1, 1, 1}},
    {"alive, no trail, 7", {255, 0, 127}},
});
constexpr int history_states = 7;
constexpr int first_trailless = 13;

/// A bit for each state.
using StateSet = std::uint32_t;

constexpr StateSet set_of(auto... states) {
    return ((StateSet{1} << states) | ...);
}

constexpr StateSet live_states = 0xaaaa'aaaa;
constexpr StateSet trailless_states = live_states & ~(set_of(first_trailless) - 1);

/// The state of a newborn on unmarked ground, by the states of its live neighbors.
int newborn_state(StateSet parents) {
    const auto is_one_of = [](StateSet some, StateSet among) {
        return std::has_single_bit(some) && (some & among) != 0;
    };
    // A marked cell yields to one kind without a trail, and a trail stop to one kind with a trail of its own.
    for (const auto& [yielding, kinds] : {std::pair{set_of(3), trailless_states}, {set_of(7), set_of(9, 11)}}) {
        if (is_one_of(parents & ~yielding, kinds)) {
            return std::countr_zero(parents & ~yielding);
        }
    }
    return parents != 0 && (parents & ~(trailless_states | set_of(7))) == 0 ? first_trailless : 1;
}

/// One representative for all sets of parents that give the same heir, whatever parents are added. Without it, building
/// the tree would take seconds.
StateSet representative_of(StateSet parents) {
    if (std::popcount(parents) < 2) {
        return parents;
    }
    if (newborn_state(parents) == 1) {
        return set_of(1);
    }
    return (parents & set_of(3, 9, 11)) == 0 ? set_of(7, first_trailless) : parents;
}

/// What a label turns into, and beside which states.
std::pair<int, StateSet> turn_of_label(int state) {
    switch (state) {
    case 14:
        return {0, ~StateSet{0}};
    case 16:
        return {14, live_states | set_of(14)};
    case 18:
        return {22, set_of(22)};
    case 20:
        return {18, set_of(18)};
    case 22:
        return {20, set_of(20)};
    case 24:
        return {18, live_states | set_of(14, 18)};
    default:
        return {state, 0};
    }
}

int after_death(int state) {
    return state >= first_trailless ? 0 : (state == 5 ? 4 : state + 1);
}

/// All that matters of the cells that have been looked at.
struct Seen {
    int own = 0;
    /// Where the plain rule's tree has got to.
    std::uint32_t plain_entry = 0;
    StateSet parents = 0;
    bool is_label_touched = false;
    bool has_wall = false;

    auto operator<=>(const Seen&) const = default;

    void add_neighbor(int state) {
        const bool is_alive = own % 2 == 1;
        has_wall = has_wall || (state == wall_state && (is_alive || own == 8 || own >= first_trailless));
        is_label_touched = is_label_touched || (turn_of_label(own).second & set_of(state)) != 0;
        if (!is_alive && own != 4 && own != wall_state && own != 8) {
            parents = representative_of(parents | (set_of(state) & live_states));
        }
    }

    [[nodiscard]] int next_state() const {
        const bool lives = plain_entry == 1;
        if (has_wall) {
            return own == 7 || own == 8 ? 0 : after_death(own);
        }
        if (own % 2 == 1) {
            return lives ? own : after_death(own);
        }
        if (lives && own != wall_state) {
            return own == 4 || own == 8 ? own - 1 : newborn_state(parents);
        }
        return is_label_touched ? turn_of_label(own).first : own;
    }
};

class MarkedTreeBuilder {
public:
    /// The tree has its states and inputs, of which the cell itself is the first.
    MarkedTreeBuilder(RuleTree& tree, const BlockTable& table)
        : tree_(tree), plain_{.inputs = tree.inputs}, nodes_(tree) {
        TreeNodes plain_nodes(plain_);
        plain_.root = plain_entry_for(table, plain_nodes, 0, 0);
        tree.root = entry_for({.plain_entry = plain_.root}, 0);
    }

private:
    std::uint32_t plain_entry_for(const BlockTable& table, TreeNodes& nodes, unsigned block, std::size_t depth) {
        if (depth == plain_.inputs.size()) {
            return table[block] ? 1 : 0;
        }
        return nodes.add(depth, {plain_entry_for(table, nodes, block, depth + 1),
                                 plain_entry_for(table, nodes, block | block_bit(plain_.inputs[depth]), depth + 1)});
    }

    std::uint32_t entry_for(const Seen& seen, std::size_t depth) {
        if (depth == tree_.inputs.size()) {
            return seen.next_state();
        }
        const auto [known, is_new] = entries_.try_emplace({depth, seen});
        if (is_new) {
            std::vector<std::uint32_t> branches(tree_.states);
            for (int state = 0; state < tree_.states; ++state) {
                Seen more = seen;
                more.plain_entry = plain_.follow(seen.plain_entry, depth, state % 2);
                depth == 0 ? static_cast<void>(more.own = state) : more.add_neighbor(state);
                branches[state] = entry_for(more, depth + 1);
            }
            known->second = nodes_.add(depth, branches);
        }
        return known->second;
    }

    RuleTree& tree_;
    RuleTree plain_;
    TreeNodes nodes_;
    std::map<std::pair<std::size_t, Seen>, std::uint32_t> entries_;
};

/// Golly goes by how a rule is written, and not by the neighbors that it heeds.
Neighborhood neighborhood_in(std::string_view notation, const Rule& plain) {
    const std::string lower = lowercase(notation);
    if (lower.starts_with("map")) {
        return {
            lower.size() >= 3 + 86 ? Shape::box : (lower.size() >= 3 + 22 ? Shape::hexagon : Shape::diamond), 1, {}};
    }
    const bool names_shape = lower.starts_with('r') || lower.ends_with('h') || lower.ends_with('v');
    return names_shape && plain.as<Totalistic>() != nullptr ? plain.neighborhood : Neighborhood{};
}

} // namespace

bool can_have_marks(const Rule& plain) {
    return plain.family() == RuleFamily::life_like || plain.family() == RuleFamily::non_totalistic;
}

Rule with_marks(const Rule& plain, std::string_view notation, Marks marks) {
    const Neighborhood beside = neighborhood_in(notation, plain);
    RuleTree tree{.states = marks == Marks::history ? history_states : static_cast<int>(marked_states.size()),
                  .inputs = {Point{}},
                  .is_hexagonal = beside.shape == Shape::hexagon,
                  .unmarked_rule = to_string(plain)};
    if (neighborhood_in(tree.unmarked_rule, plain) != beside) {
        tree.unmarked_rule = notation;
    }
    tree.name = (tree.unmarked_rule == to_string(Rule{}) ? "Life" : tree.unmarked_rule) +
                std::string(marks_suffixes.at(static_cast<std::size_t>(marks)));
    std::ranges::copy_if(beside.offsets(), std::back_inserter(tree.inputs), [](Point one) { return one != Point{}; });
    const MarkedTreeBuilder builder(tree, block_table(plain));

    for (const auto& [name, color] : std::span(marked_states).first(tree.states)) {
        tree.state_names.emplace_back(name);
        tree.colors.push_back(color);
    }
    if (marks == Marks::history) { // These two colors tell History from Super at a glance.
        tree.colors[2] = {0, 0, 128};
        tree.colors[3] = {216, 255, 216};
    }
    return rule_of(std::move(tree));
}

} // namespace chromalife
