#include "engine/cells/packed/wide_plan.hpp"

#include "core/rules/mnca.hpp"

#include <map>

namespace chromalife {
namespace {

/// The counts from 0 to `highest` that are not among them.
Counts others_than(const Counts& counts, int highest) {
    std::vector<CountRange> gaps;
    int next = 0;
    for (const auto [low, high] : counts.ranges()) {
        gaps.push_back({next, low - 1});
        next = high + 1;
    }
    gaps.push_back({next, highest});
    return Counts(std::move(gaps));
}

Counts with_range(const Counts& counts, CountRange range) {
    std::vector<CountRange> ranges = counts.ranges();
    ranges.push_back(range);
    return Counts(std::move(ranges));
}

WidePlan::Stage stage_of(int tally, int highest, const Counts& birth, const Counts& survival) {
    const Counts deaths = others_than(survival, highest);
    const bool lists_deaths = deaths.ranges().size() < survival.ranges().size();
    return {tally, birth, lists_deaths ? deaths : survival, lists_deaths};
}

/// Updates that follow one another and go by the same neighborhood make one stage.
WidePlan::Stage stage_of(int tally, int highest, std::span<const Mnca::Update> updates) {
    Counts birth;
    Counts survival({{0, highest}});
    for (const Mnca::Update& update : updates) {
        for (Counts* counts : {&birth, &survival}) {
            *counts = update.lives ? with_range(*counts, update.counts)
                                   : others_than(with_range(others_than(*counts, highest), update.counts), highest);
        }
    }
    return stage_of(tally, highest, birth, survival);
}

} // namespace

WidePlan::WidePlan(const Rule& rule) {
    const auto* const mnca = rule.as<Mnca>();
    if (mnca == nullptr) { // With the cell itself, the outline has no hole.
        const int highest = rule.neighborhood.size() + 1;
        const auto is_counted = [&](Point offset) { return offset == Point{} || rule.neighborhood.contains(offset); };
        tallies = {{std::nullopt, outline(rule.radius(), is_counted), highest}};
        stages = {stage_of(0, highest, rule.counts().birth, rule.counts().survival.shifted(1, highest))};
        return;
    }
    std::map<int, int> tally_of_neighborhood;
    for (std::span updates(mnca->updates); !updates.empty();) {
        const int neighborhood = updates.front().neighborhood;
        const auto [known, is_new] = tally_of_neighborhood.emplace(neighborhood, tallies.size());
        if (is_new) {
            const Mnca::Region& region = mnca->neighborhoods[neighborhood];
            tallies.push_back({region.channel,
                               outline(region.radius(), [&](Point offset) { return region.contains(offset); }),
                               static_cast<int>(region.offsets().size())});
        }
        const auto is_of_another = [=](const Mnca::Update& update) { return update.neighborhood != neighborhood; };
        const auto count = std::ranges::find_if(updates, is_of_another) - updates.begin();
        stages.push_back(stage_of(known->second, tallies[known->second].highest_total, updates.first(count)));
        updates = updates.subspan(count);
    }
}

int WidePlan::most_ranges() const {
    std::size_t most = 1;
    for (const Stage& stage : stages) {
        most = std::max({most, stage.birth.ranges().size(), stage.of_living.ranges().size()});
    }
    return static_cast<int>(most);
}

} // namespace chromalife
