#include "core/rules/scaling.hpp"

#include "core/rules/lenia.hpp"
#include "core/rules/mnca.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <cstdlib>

namespace chromalife {
namespace {

/// A radius covers every distance that rounds to it, so the half cell beyond it is enlarged too.
int enlarged_radius(int radius, int scale) {
    return radius * scale + (scale - 1) / 2;
}

void check_enlarged_radius(const Rule& stated, int scale) {
    if (const int radius = enlarged_radius(stated.radius(), scale); radius > max_radius) {
        throw InputError(
            fmt::format("at scale {}, the rule's radius of {} becomes {}, and the limit is {}; lower --scale", scale,
                        stated.radius(), radius, max_radius));
    }
}

/// Each cell becomes a block. The one in the middle does so only if `fills_middle`.
Neighborhood enlarged_mask(const Neighborhood& stated, int scale, bool fills_middle) {
    const auto shrunk = [=](Index offset) { return (offset < 0 ? -1 : 1) * ((std::abs(offset) + scale / 2) / scale); };
    Neighborhood large{Shape::custom, enlarged_radius(stated.radius, scale), {}};
    for_each_cell(widened(whole({1, 1}), {large.radius, large.radius}), [&](Point offset) {
        const Point small{shrunk(offset.x), shrunk(offset.y)};
        large.mask.push_back(small == Point{} ? fills_middle && offset != Point{} : stated.contains(small));
    });
    return large;
}

Neighborhood enlarged_shape(const Neighborhood& stated, int scale) {
    // Lines and checkers have to grow thicker too, which no named shape does.
    if (stated.shape > Shape::euclidean) {
        return simplified(enlarged_mask(stated, scale, true));
    }
    const int radius = stated.shape == Shape::euclidean ? stated.radius * scale : enlarged_radius(stated.radius, scale);
    return simplified({stated.shape, radius, {}});
}

/// Rescales a range of counts out of `from` cells to one out of `to` cells, keeping their shares.
CountRange same_shares(CountRange counts, int from, int to) {
    const auto first = [=](Index count) {
        return static_cast<int>(count == 0 ? 0 : (count > from ? to + 1 : ceil_div((2 * count - 1) * to, 2 * from)));
    };
    return {first(counts.low), first(counts.high + 1) - 1};
}

Rule enlarged_wide(const Rule& stated, int scale) {
    const Neighborhood neighborhood = enlarged_shape(stated.neighborhood, scale);
    const int from = stated.neighborhood.size();
    const int to = neighborhood.size();
    // The cell itself grows into a block of neighbors, so the shares are taken with it counted.
    const auto counts = [&](const Counts& of_neighbors, int center) {
        std::vector<CountRange> ranges;
        for (const auto [low, high] : of_neighbors.ranges()) {
            ranges.push_back(
                same_shares({low == 0 ? 0 : low + center, high == from ? from + 1 : high + center}, from + 1, to + 1));
        }
        return Counts(std::move(ranges)).shifted(-center, to);
    };
    return {.neighborhood = neighborhood,
            .law = Totalistic{counts(stated.counts().birth, 0), counts(stated.counts().survival, 1)},
            .states = stated.states};
}

Mnca enlarged_mnca(Mnca mnca, int scale) {
    std::vector<std::pair<int, int>> sizes;
    for (Mnca::Region& region : mnca.neighborhoods) {
        const auto before = static_cast<int>(region.offsets().size());
        std::vector<CountRange> rings;
        for (const auto [inner, outer] : region.rings.ranges()) {
            rings.push_back({inner == 0 ? 0 : enlarged_radius(inner - 1, scale) + 1, enlarged_radius(outer, scale)});
        }
        region.rings = Counts(std::move(rings));
        if (region.mask) {
            region.mask = enlarged_mask(*region.mask, scale, false);
        }
        sizes.emplace_back(before, static_cast<int>(region.offsets().size()));
    }
    for (Mnca::Update& update : mnca.updates) {
        const auto [from, to] = sizes[update.neighborhood];
        update.counts = same_shares(update.counts, from, to);
    }
    return mnca;
}

Rule enlarged_family(const Rule& stated, int scale) {
    const auto refusal = [&](std::string_view kind) {
        return InputError(fmt::format("--scale is for wide, MNCA and Lenia rules, and {} is {}; leave it at 1, and use "
                                      "--zoom for larger cells",
                                      to_string(stated), kind));
    };
    switch (stated.family()) {
    case RuleFamily::life_like:
    case RuleFamily::non_totalistic:
        throw refusal("of radius 1");
    case RuleFamily::volume:
        throw refusal("3D");
    case RuleFamily::tree:
        throw refusal("a rule table");
    case RuleFamily::program:
        throw refusal("a program");
    case RuleFamily::wide:
        check_enlarged_radius(stated, scale);
        return enlarged_wide(stated, scale);
    case RuleFamily::mnca:
        check_enlarged_radius(stated, scale);
        return rule_of(enlarged_mnca(*stated.as<Mnca>(), scale));
    case RuleFamily::lenia:
        return rule_of(scaled(*stated.as<Lenia>(), scale));
    }
    unknown_family();
}

} // namespace

Rule enlarged(const Rule& stated, int scale) {
    if (scale == 1) {
        return stated;
    }
    Rule rule = enlarged_family(stated, scale);
    rule.unscaled = std::make_shared<const Rule>(stated);
    return rule;
}

} // namespace chromalife
