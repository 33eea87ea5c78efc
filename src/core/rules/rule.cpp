#include "core/rules/rule.hpp"

#include "core/programs/program.hpp"
#include "core/rules/lenia.hpp"
#include "core/rules/mnca.hpp"
#include "core/rules/rule_tree.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <bit>
#include <stdexcept>

namespace chromalife {
namespace {

/// The counts at which some block with the given center comes alive.
Counts live_counts(const BlockTable& table, unsigned neighbors, unsigned center) {
    std::vector<CountRange> counts;
    for (unsigned block = 0; block < table.size(); ++block) {
        if (table[block] && (block & block_center) == center) {
            const int count = std::popcount(block & neighbors);
            counts.push_back({count, count});
        }
    }
    return Counts(std::move(counts));
}

template <typename Law>
const Law* address_of(const Law& law) {
    return &law;
}

template <typename Law>
const Law* address_of(const Rule::Shared<Law>& law) {
    return law.get();
}

} // namespace

Counts::Counts(std::vector<CountRange> ranges) {
    std::ranges::sort(ranges, {}, &CountRange::low);
    for (const CountRange& range : ranges) {
        if (range.low > range.high) {
            continue;
        }
        if (!ranges_.empty() && range.low <= ranges_.back().high + 1) {
            ranges_.back().high = std::max(ranges_.back().high, range.high);
        } else {
            ranges_.push_back(range);
        }
    }
}

bool Counts::contains(int count) const {
    return std::ranges::any_of(ranges_, [=](CountRange range) { return range.low <= count && count <= range.high; });
}

Counts Counts::with(int count, bool is_in) const {
    std::vector<CountRange> parts{{count, is_in ? count : count - 1}};
    for (const auto [low, high] : ranges_) {
        parts.insert(parts.end(), {{low, std::min(high, count - 1)}, {std::max(low, count + 1), high}});
    }
    return Counts(std::move(parts));
}

Counts Counts::shifted(int offset, int highest) const {
    std::vector<CountRange> moved = ranges_;
    for (CountRange& range : moved) {
        range = {std::max(range.low + offset, 0), std::min(range.high + offset, highest)};
    }
    return Counts(std::move(moved));
}

bool Rule::operator==(const Rule& other) const {
    const auto is_its_law = [&]<typename Law>(const Law& own) {
        const Law* const theirs = std::get_if<Law>(&other.law);
        return theirs != nullptr && (own == *theirs || *address_of(own) == *address_of(*theirs));
    };
    return neighborhood == other.neighborhood && states == other.states && std::visit(is_its_law, law);
}

bool Rule::births_from_nothing() const {
    switch (family()) {
    case RuleFamily::life_like:
    case RuleFamily::wide:
    case RuleFamily::volume:
        return counts().birth.contains(0);
    case RuleFamily::non_totalistic:
        return as<BlockTable>()->test(0);
    case RuleFamily::mnca:
        return as<Mnca>()->lives_next(false, std::vector<int>(as<Mnca>()->neighborhoods.size()));
    case RuleFamily::tree:
        return as<RuleTree>()->next_state([](Point) { return 0; }) != 0;
    case RuleFamily::lenia:
        return as<Lenia>()->grows_from_nothing();
    case RuleFamily::program:
        return !as<RuleProgram>()->keeps_empty_space;
    }
    unknown_family();
}

bool Rule::reads_beyond(int channel) const {
    const auto reads = [=](const auto& own) {
        if constexpr (requires { address_of(own)->reads_beyond(channel); }) {
            return address_of(own)->reads_beyond(channel);
        }
        return false;
    };
    return std::visit(reads, law);
}

bool Rule::reads_time() const {
    return is_program() && as<RuleProgram>()->reads_time();
}

bool Rule::has_levels() const {
    return as<Lenia>() != nullptr || (is_program() && as<RuleProgram>()->has_levels);
}

std::span<const std::array<std::uint8_t, 3>> Rule::colors() const {
    if (is_table()) {
        return as<RuleTree>()->colors;
    }
    return is_program() ? as<RuleProgram>()->colors : std::span<const std::array<std::uint8_t, 3>>();
}

Rule rule_of(RuleProgram program) {
    Rule rule{.states = program.states};
    rule.neighborhood.radius = std::max(1, static_cast<int>(program.circuit.radius));
    rule.law = std::make_shared<const RuleProgram>(std::move(program));
    return rule;
}

RuleFamily Rule::family() const {
    if (is_program()) {
        return RuleFamily::program;
    }
    if (as<Mnca>() != nullptr) {
        return RuleFamily::mnca;
    }
    if (is_table()) {
        return RuleFamily::tree;
    }
    if (as<Lenia>() != nullptr) {
        return RuleFamily::lenia;
    }
    if (dimensions() == 3) {
        return RuleFamily::volume;
    }
    if (radius() > 1) {
        return RuleFamily::wide;
    }
    return as<BlockTable>() != nullptr ? RuleFamily::non_totalistic : RuleFamily::life_like;
}

bool Rule::has_marks() const {
    return is_table() && !as<RuleTree>()->unmarked_rule.empty();
}

bool Rule::counts_as_life() const {
    return *this == Rule{.states = states};
}

void unknown_family() {
    throw std::logic_error("a rule is of no family");
}

unsigned block_mask(const Neighborhood& neighborhood) {
    unsigned mask = 0;
    for (const Point offset : neighborhood.offsets()) {
        mask |= block_bit(offset);
    }
    return mask;
}

BlockTable block_table(const Rule& rule) {
    if (const auto* const table = rule.as<BlockTable>()) {
        return *table;
    }
    if (const auto* const mnca = rule.as<Mnca>()) {
        return block_table(*mnca);
    }
    const unsigned neighbors = block_mask(rule.neighborhood);
    BlockTable table;
    for (unsigned block = 0; block < table.size(); ++block) {
        const Counts& counts = (block & block_center) != 0 ? rule.counts().survival : rule.counts().birth;
        table[block] = counts.contains(std::popcount(block & neighbors));
    }
    return table;
}

void check_states(const Rule& rule, int highest_state, std::string_view holder) {
    if (highest_state >= rule.states) {
        throw InputError(fmt::format("{} has cells in state {}, and rule {} has only {} states", holder, highest_state,
                                     to_string(rule), rule.states));
    }
}

Rule rule_of_table(const BlockTable& table, int states) {
    for (const Shape shape : {Shape::box, Shape::diamond, Shape::hexagon}) {
        const Neighborhood neighborhood{shape, 1, {}};
        const unsigned neighbors = block_mask(neighborhood);
        Rule counted{neighborhood,
                     Totalistic{live_counts(table, neighbors, 0), live_counts(table, neighbors, block_center)}, states};
        if (block_table(counted) == table) {
            return counted;
        }
    }
    return {.law = table, .states = states};
}

} // namespace chromalife
