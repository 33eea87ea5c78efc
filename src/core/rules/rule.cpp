#include "core/rules/rule.hpp"

#include "core/rules/lenia.hpp"
#include "core/rules/mnca.hpp"
#include "core/rules/rule_tree.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <bit>
#include <stdexcept>
#include <tuple>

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

template <typename Part>
bool are_equal(const std::shared_ptr<const Part>& a, const std::shared_ptr<const Part>& b) {
    return a == b || (a && b && *a == *b);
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
    const auto plain = [](const Rule& rule) {
        return std::tie(rule.neighborhood, rule.birth, rule.survival, rule.states, rule.table);
    };
    return plain(*this) == plain(other) && are_equal(mnca, other.mnca) && are_equal(tree, other.tree) &&
           are_equal(lenia, other.lenia);
}

bool Rule::births_from_nothing() const {
    switch (family()) {
    case RuleFamily::life_like:
    case RuleFamily::wide:
    case RuleFamily::volume:
        return birth.contains(0);
    case RuleFamily::non_totalistic:
        return table->test(0);
    case RuleFamily::mnca:
        return mnca->lives_next(false, std::vector<int>(mnca->neighborhoods.size()));
    case RuleFamily::tree:
        return tree->next_state([](Point) { return 0; }) != 0;
    case RuleFamily::lenia:
        return lenia->grows_from_nothing();
    }
    unknown_family();
}

bool Rule::reads_beyond(int channel) const {
    return (mnca && mnca->reads_beyond(channel)) || (lenia && lenia->reads_beyond(channel));
}

RuleFamily Rule::family() const {
    if (mnca || tree || lenia) {
        return mnca ? RuleFamily::mnca : (tree ? RuleFamily::tree : RuleFamily::lenia);
    }
    if (dimensions() == 3) {
        return RuleFamily::volume;
    }
    if (radius() > 1) {
        return RuleFamily::wide;
    }
    return table ? RuleFamily::non_totalistic : RuleFamily::life_like;
}

bool Rule::has_marks() const {
    return tree && !tree->unmarked_rule.empty();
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
    if (rule.table) {
        return *rule.table;
    }
    if (rule.mnca) {
        return block_table(*rule.mnca);
    }
    const unsigned neighbors = block_mask(rule.neighborhood);
    BlockTable table;
    for (unsigned block = 0; block < table.size(); ++block) {
        const Counts& counts = (block & block_center) != 0 ? rule.survival : rule.birth;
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
        Rule counted{neighborhood, live_counts(table, neighbors, 0), live_counts(table, neighbors, block_center),
                     states, std::nullopt};
        if (block_table(counted) == table) {
            return counted;
        }
    }
    return {{}, {}, {}, states, table};
}

} // namespace chromalife
