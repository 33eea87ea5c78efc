#include "simulation/discovery/breeding.hpp"

#include "core/programs/program.hpp"
#include "core/rules/lenia.hpp"
#include "core/rules/mnca.hpp"

#include <chromalife/error.hpp>

#include <algorithm>

namespace chromalife::discovery {
namespace {

/// Each count from `lowest` to 8, with a chance of one in `cases`.
Counts some_counts(Dice& dice, int lowest, int cases) {
    std::vector<CountRange> ranges;
    for (int count = lowest; count <= 8; ++count) {
        if (dice.one_in(cases)) {
            ranges.push_back({count, count});
        }
    }
    return Counts(std::move(ranges));
}

Rule random_life_like(Dice& dice, int states) {
    // Births on 1 flood any world, and so do those on 2 unless dying cells are in the way. Without 2 or 3, nothing
    // moves.
    const int first_birth = states > 2 && dice.one_in(2) ? 2 : 3;
    std::vector<CountRange> births = some_counts(dice, first_birth + 1, 3).ranges();
    births.push_back({first_birth, first_birth});
    return {.law = Totalistic{Counts(std::move(births)), some_counts(dice, 0, 3)}, .states = states};
}

Rule random_isotropic(Dice& dice) {
    Rule rule = random_life_like(dice, 2);
    BlockTable table = block_table(rule);
    for (int changes = dice.between(4, 16); changes > 0; --changes) {
        flip_arrangement(table, dice);
    }
    return rule_of_table(table, 2);
}

/// Counts that start between `low` and `high` percent of `cells`, and span up to `widest` percent.
CountRange random_range(Dice& dice, int cells, int low, int high, int widest) {
    const int first = std::max(1, dice.between(cells * low / 100, cells * high / 100));
    return {first, std::min(cells, first + dice.between(0, cells * widest / 100))};
}

Rule random_wide(Dice& dice) {
    const Neighborhood neighborhood{dice.one_in(3) ? Shape::box : Shape::circle, dice.between(3, 9), {}};
    const int cells = neighborhood.size();
    return {.neighborhood = neighborhood,
            .law = Totalistic{Counts({random_range(dice, cells, 10, 40, 25)}),
                              Counts({random_range(dice, cells, 10, 40, 35)})},
            .states = dice.one_in(2) ? 2 : dice.between(3, 20)};
}

Rule random_mnca(Dice& dice, bool is_coupled) {
    Mnca mnca;
    const auto add = [&](std::optional<int> channel, CountRange rings, int updates) {
        const int neighborhood = static_cast<int>(mnca.neighborhoods.size());
        mnca.neighborhoods.push_back({.channel = channel, .rings = Counts({rings})});
        const int cells = static_cast<int>(mnca.neighborhoods.back().offsets().size());
        for (int i = 0; i < updates; ++i) {
            // Births in a narrow band, and deaths in wider ones.
            const bool lives = !channel && i == 0;
            mnca.updates.push_back(
                {neighborhood, random_range(dice, cells, 8, lives ? 50 : 70, lives ? 22 : 35), lives});
        }
    };
    const int inner = dice.between(2, 4);
    const int outer = inner + dice.between(1, 4);
    add({}, {outer, outer + dice.between(1, 3)}, dice.between(2, 4));
    add({}, {1, inner}, dice.between(2, 3));
    mnca.updates.push_back({1, {0, dice.between(0, inner)}, false}); // Or lone cells are left as dust.
    if (is_coupled) {
        add(1, {dice.between(0, 2), dice.between(2, outer)}, 1);
        mnca.updates.back().counts.high = static_cast<int>(mnca.neighborhoods.back().offsets().size());
    }
    return rule_of(std::move(mnca));
}

Lenia::Kernel random_kernel(Dice& dice) {
    const int center = dice.between(100, 380);
    Lenia::Kernel kernel{.center = center / 1000.0, .width = dice.between(center * 8 / 10, center * 2) / 10000.0};
    for (int more = dice.between(0, 2); more > 0; --more) {
        kernel.rings.insert(dice.one_in(2) ? kernel.rings.begin() : kernel.rings.end(), dice.between(1, 12) / 12.0);
    }
    return kernel;
}

Rule random_lenia(Dice& dice, bool is_coupled) {
    Lenia lenia{.slowness = 10, .kernels = {random_kernel(dice)}};
    lenia.radius = dice.between(9, 12) + 2 * static_cast<int>(lenia.kernels[0].rings.size());
    if (is_coupled) {
        Lenia::Kernel neighbor = random_kernel(dice);
        neighbor.width = dice.between(30, 150) / 1000.0;
        neighbor.reach = dice.between(5, 10) / 10.0;
        neighbor.weight = dice.between(2, 10) / 10.0;
        for (int target = 0; target < channel_count; ++target) {
            neighbor.route = {(target + 1) % channel_count, target};
            lenia.kernels.push_back(neighbor);
        }
        lenia.slowness = dice.between(3, 10);
    }
    return rule_of(std::move(lenia));
}

Rule random_rule(Breed breed, Dice& dice) {
    switch (breed) {
    case Breed::life_like:
        return random_life_like(dice, 2);
    case Breed::isotropic:
        return random_isotropic(dice);
    case Breed::generations:
        return random_life_like(dice, dice.between(3, 12));
    case Breed::wide:
        return random_wide(dice);
    case Breed::mnca:
    case Breed::coupled_mnca:
        return random_mnca(dice, breed == Breed::coupled_mnca);
    case Breed::lenia:
    case Breed::coupled_lenia:
        return random_lenia(dice, breed == Breed::coupled_lenia);
    }
    unknown_family();
}

std::optional<Breed> breed_of(const Rule& rule, int channel) {
    switch (rule.family()) {
    case RuleFamily::life_like:
        return rule.states > 2 ? Breed::generations : Breed::life_like;
    case RuleFamily::non_totalistic:
        return rule.states > 2 ? Breed::generations : Breed::isotropic;
    case RuleFamily::wide:
        return Breed::wide;
    case RuleFamily::mnca:
        return rule.reads_beyond(channel) ? Breed::coupled_mnca : Breed::mnca;
    case RuleFamily::lenia:
        return rule.reads_beyond(channel) ? Breed::coupled_lenia : Breed::lenia;
    case RuleFamily::program:
        if (rule.as<RuleProgram>()->parameters.empty()) {
            throw InputError("a program without parameters cannot be searched; give it one with 'param'");
        }
        return std::nullopt;
    case RuleFamily::volume:
    case RuleFamily::tree:
        throw InputError("rule tables and 3D rules cannot be searched; start from another preset or rule");
    }
    unknown_family();
}

} // namespace

std::optional<Breed> breed_of(const Rules& rules) {
    const PerChannel<std::optional<Breed>> breeds{breed_of(rules[0], 0), breed_of(rules[1], 1), breed_of(rules[2], 2)};
    return breeds[0];
}

Rules random_rules(Breed breed, Dice& dice) {
    Rule rule = random_rule(breed, dice);
    while (rule.births_from_nothing()) {
        rule = random_rule(breed, dice);
    }
    return in_every_channel(rule);
}

Rules in_every_channel(const Rule& red) {
    Rules rules{red, red, red};
    for (int channel = 1; red.as<Mnca>() != nullptr && channel < channel_count; ++channel) {
        Mnca turned = *red.as<Mnca>();
        for (Mnca::Region& region : turned.neighborhoods) {
            region.channel = region.channel ? std::optional((*region.channel + channel) % channel_count) : std::nullopt;
        }
        rules[channel] = rule_of(std::move(turned));
    }
    return rules;
}

} // namespace chromalife::discovery
