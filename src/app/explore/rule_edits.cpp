#include "app/explore/rule_edits.hpp"

#include <bit>
#include <cmath>

namespace chromalife::explore {
namespace {

/// Calls `visit` with each block that has `count` neighbors, around a cell that the event could happen to.
void for_each_block(const Rule& rule, Event event, int count, auto visit) {
    const unsigned neighbors = block_mask(rule.neighborhood);
    for (unsigned block = 0; block < BlockTable().size(); ++block) {
        if (((block & block_center) != 0) == (event == Event::survival) && std::popcount(block & neighbors) == count) {
            visit(block);
        }
    }
}

} // namespace

Coverage coverage(const Rule& rule, Event event, int count) {
    const auto* const table = rule.as<BlockTable>();
    if (table == nullptr) {
        return (event == Event::birth ? rule.counts().birth : rule.counts().survival).contains(count) ? Coverage::all
                                                                                                      : Coverage::none;
    }
    std::array<bool, 2> has_outcome{};
    for_each_block(rule, event, count, [&](unsigned block) { has_outcome[(*table)[block] ? 1 : 0] = true; });
    return !has_outcome[1] ? Coverage::none : (has_outcome[0] ? Coverage::some : Coverage::all);
}

Rule toggled(Rule rule, Event event, int count) {
    const bool happens = coverage(rule, event, count) != Coverage::all;
    if (rule.as<BlockTable>() != nullptr) {
        BlockTable table = block_table(rule);
        for_each_block(rule, event, count, [&](unsigned block) { table[block] = happens; });
        return rule_of_table(table, rule.states);
    }
    Counts& counts = event == Event::birth ? rule.counts().birth : rule.counts().survival;
    counts = counts.with(count, happens);
    return rule;
}

Rule with_radius(Rule rule, int radius) {
    const double before = rule.neighborhood.size();
    rule.neighborhood.radius = radius;
    const int cells = rule.neighborhood.size();
    for (Counts* const counts : {&rule.counts().birth, &rule.counts().survival}) {
        std::vector<CountRange> ranges = counts->ranges();
        for (auto& [low, high] : ranges) {
            // Each count stands for the shares that round to it. Empty space stays as it was.
            low =
                low == 0 ? 0 : std::clamp(static_cast<int>(std::lround((low - 0.5) * cells / before + 0.5)), 1, cells);
            high = std::clamp(static_cast<int>(std::lround((high + 0.5) * cells / before - 0.5)), low, cells);
        }
        *counts = Counts(std::move(ranges));
    }
    return rule;
}

} // namespace chromalife::explore
