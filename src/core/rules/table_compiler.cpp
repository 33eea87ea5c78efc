#include "core/rules/table_compiler.hpp"

#include <fmt/format.h>

#include <map>
#include <numeric>
#include <utility>

namespace chromalife {
namespace {

/// Bounds both time and memory: a step is about the time to add a number to a list, and allocations count for more.
constexpr std::int64_t max_compile_steps = 300'000'000;
constexpr std::int64_t steps_of_look_up = 10;
constexpr std::int64_t steps_of_new_rest = 150;
static_assert(max_compile_steps / steps_of_new_rest < 1 << 24);

std::uint32_t output_of(std::uint32_t transition) {
    return transition & 0xff;
}

} // namespace

TableCompiler::TableCompiler(RuleTree& tree, bool permutes, const RuleSection& section)
    : tree_(tree), permutes_(permutes), section_(section), nodes_(tree), branches_(tree.inputs.size()),
      entries_(tree.inputs.size()) {
    std::vector<std::uint8_t> all(tree.states);
    std::iota(all.begin(), all.end(), std::uint8_t{0});
    static_cast<void>(set_of(all));
    for (const std::uint8_t state : all) {
        static_cast<void>(set_of({state}));
    }
}

TableCompiler::Set TableCompiler::set_of(std::vector<std::uint8_t> states) {
    std::ranges::sort(states);
    spend(steps_of_look_up * std::ssize(states));
    const auto [found, is_new] = set_numbers_.try_emplace(states, static_cast<Set>(sets_.size()));
    if (is_new) {
        sets_.push_back(std::move(states));
    }
    return found->second;
}

void TableCompiler::add(const Sets& sets, int output) {
    transitions_.push_back(number_of(0, sets) << 8 | output);
}

void TableCompiler::finish() {
    for (int state = 0; state < tree_.states; ++state) {
        add({set_of_one(state)}, state);
    }
    simplify(transitions_);
    for (std::size_t depth = 0; depth < tree_.inputs.size(); ++depth) {
        find_branches(depth);
    }
    tree_.root = entry_for(0, transitions_);
}

/// Two states share a branch unless some set that the input may have to match holds just one of them.
void TableCompiler::find_branches(std::size_t depth) {
    auto& of_sets = branches_[depth] = {{any, {}}};
    const bool takes_any_neighbor = permutes_ && depth > 0;
    for (const std::uint32_t transition : transitions_) {
        const std::span<const Set> sets = rests_[transition >> 8].sets;
        for (const Set set : takes_any_neighbor ? sets.subspan(1) : sets.subspan(depth, 1)) {
            of_sets.try_emplace(set);
        }
    }
    std::vector<std::vector<Set>> memberships(tree_.states);
    for (const auto& [set, branches] : of_sets) {
        for (const int state : sets_[set]) {
            memberships[state].push_back(set);
        }
        spend(steps_of_look_up * std::ssize(sets_[set]));
    }
    std::map<std::vector<Set>, std::uint8_t> numbers;
    for (int state = 0; state < tree_.states; ++state) {
        const auto [branch, is_new] =
            numbers.try_emplace(memberships[state], static_cast<std::uint8_t>(numbers.size()));
        tree_.nodes[depth * tree_.states + state] = branch->second;
        for (std::size_t i = 0; is_new && i < memberships[state].size(); ++i) {
            of_sets[memberships[state][i]].push_back(branch->second);
        }
    }
}

TableCompiler::RestNumber TableCompiler::number_of(std::size_t depth, Sets sets) {
    if (permutes_) {
        std::sort(sets.begin() + (depth == 0 ? 1 : 0), sets.end(), std::greater{});
    }
    std::array<std::uint32_t, max_inputs + 1> key{static_cast<std::uint32_t>(depth)};
    std::ranges::copy(sets, key.begin() + 1);
    const auto [found, is_new] = rest_numbers_.try_emplace(key, static_cast<RestNumber>(rests_.size()));
    if (is_new) {
        rests_.push_back({.sets = sets, .asks_nothing = sets == Sets{}});
    }
    spend(is_new ? steps_of_new_rest : 3 * steps_of_look_up);
    return found->second;
}

/// Where the neighbors permute, the next one may take any of the sets that are left.
const std::vector<TableCompiler::Rest::Way>& TableCompiler::ways_of(std::size_t depth, RestNumber number) {
    if (rests_[number].ways.empty()) {
        const Sets sets = rests_[number].sets;
        const std::size_t choices = permutes_ && depth > 0 ? tree_.inputs.size() - depth : 1;
        for (std::size_t taken = 0; taken < choices; ++taken) {
            if (taken == 0 || sets[taken] != sets[taken - 1]) {
                Sets others = sets;
                std::shift_left(others.begin() + static_cast<std::ptrdiff_t>(taken), others.end(), 1);
                others.back() = any;
                const RestNumber then = number_of(depth + 1, others);
                rests_[number].ways.push_back({sets[taken], then});
            }
        }
    }
    return rests_[number].ways;
}

/// Drops what can never be the first to match, and sorts where the order makes no difference, so that more of the lists
/// that mean the same are the same.
void TableCompiler::simplify(Open& open) {
    ++lists_;
    auto end = open.begin();
    auto same_output = open.begin();
    for (const std::uint32_t transition : open) {
        Rest& rest = rests_[transition >> 8];
        if (std::exchange(rest.seen, lists_) == lists_) {
            continue;
        }
        if (same_output != end && output_of(*same_output) != output_of(transition)) {
            std::sort(std::exchange(same_output, end), end);
        }
        if (rest.asks_nothing) {
            end = same_output;
            *end++ = transition;
            break;
        }
        *end++ = transition;
    }
    std::sort(same_output, end);
    open.erase(end, open.end());
    spend(3 * std::ssize(open));
}

std::uint32_t TableCompiler::entry_for(std::size_t depth, const Open& open) {
    if (depth == tree_.inputs.size()) {
        return output_of(open.front());
    }
    spend(steps_of_look_up);
    if (const auto known = entries_[depth].find(open); known != entries_[depth].end()) {
        return known->second;
    }
    std::vector<Open> after(branches_[depth][any].size());
    for (const std::uint32_t transition : open) {
        for (const auto [set, then] : ways_of(depth, transition >> 8)) {
            const std::vector<std::uint8_t>& branches = branches_[depth].at(set);
            for (const int branch : branches) {
                after[branch].push_back(then << 8 | output_of(transition));
            }
            spend(steps_of_look_up + std::ssize(branches));
        }
    }
    std::vector<std::uint32_t> entries;
    for (std::size_t branch = 0; branch < after.size(); ++branch) {
        simplify(after[branch]);
        entries.push_back(branch > 0 && after[branch] == after[branch - 1] ? entries.back()
                                                                           : entry_for(depth + 1, after[branch]));
    }
    spend(steps_of_look_up * std::ssize(after) + 3 * std::ssize(open));
    return entries_[depth][open] = nodes_.add(depth, entries);
}

void TableCompiler::spend(std::int64_t steps) {
    steps_ += steps;
    if (steps_ > max_compile_steps || tree_.nodes.size() + tree_.states > max_tree_entries) {
        section_.fail(fmt::format("this table tells too many cases apart to become a tree of at most {} entries; use "
                                  "fewer states, or fewer variables that repeat in a line",
                                  max_tree_entries));
    }
}

} // namespace chromalife
