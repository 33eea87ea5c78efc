#include "core/world/levels.hpp"

#include "core/rules/lenia.hpp"
#include "core/world/soup.hpp"

#include <algorithm>

namespace chromalife {

std::uint8_t sown_state(const World& world, int channel) {
    if (world.rules[channel].family() != RuleFamily::lenia) {
        return static_cast<std::uint8_t>(world.rules[channel].live_state());
    }
    const Lenia& lenia = *world.rules[channel].as<Lenia>();
    double centers = 0;
    int kernels = 0;
    for (const Lenia::Kernel& kernel : lenia.kernels) {
        centers += kernel.feeds(channel) ? kernel.center : 0;
        kernels += kernel.feeds(channel) ? 1 : 0;
    }
    return kernels == 0 ? 0 : static_cast<std::uint8_t>(std::clamp(3 * full_level * centers / kernels, 1.0, 255.0));
}

std::uint8_t lively_level(const World& world, int channel, std::uint32_t random) {
    return static_cast<std::uint8_t>(
        std::min(3 * sown_state(world, channel) / 2 + 1, world.full_level() + 1) * std::uint64_t{random} >> 32);
}

void convert_states(std::span<std::uint8_t> states, const World& from, const World& to, int channel) {
    const Rule& before = from.rules[channel];
    const Rule& after = to.rules[channel];
    const StateCode code(before);
    if (from.has_levels() && to.has_levels()) {
        std::ranges::transform(states, states.begin(),
                               [&](int level) { return rescaled(level, from.full_level(), to.full_level()); });
        return;
    }
    if (!from.has_levels() && !to.has_levels()) {
        // Marks mean nothing to another rule, and dying states are no marks.
        const bool shares_states =
            code.has_marks() ? after.has_marks() : (!after.has_marks() || before.has_own_states());
        const int kept = shares_states ? after.states : 2;
        std::ranges::transform(states, states.begin(), [=](std::uint8_t state) -> std::uint8_t {
            return state < kept ? state : (code.is_alive(state) ? 1 : 0);
        });
        return;
    }
    const bool are_all_full = before.has_own_states() && !code.has_marks();
    for (std::uint8_t& state : states) {
        state =
            to.has_levels()
                ? (code.is_alive(state) || (state > 0 && are_all_full) ? static_cast<std::uint8_t>(to.full_level()) : 0)
                : (state > from.full_level() / 2 ? 1 : 0);
    }
}

void fill_with_soup(const World& world, int channel, const Box& box, std::span<std::uint8_t> levels) {
    const SoupRecipe soup(world, channel);
    const std::uint8_t level = sown_state(world, channel);
    for_each_row(box, [&](Point row) {
        for (Index first = round_down(row.x, group_cells); first < box.end().x; first += group_cells) {
            const CellGroup alive = soup.group({first, row.y});
            for (Index x = std::max(first, row.x); x < std::min(first + group_cells, box.end().x); ++x) {
                levels[box.offset_of({x, row.y})] = (alive[x / 32 % 4] >> x % 32 & 1) != 0 ? level : 0;
            }
        }
    });
}

void for_each_sown_splash(const World& world, std::int64_t generation,
                          const std::function<void(const Splash&, std::uint8_t level)>& land) {
    const bool wets_all = world.rules[0].family() == RuleFamily::lenia && world.is_coupled();
    const PerChannel<std::uint8_t> levels{sown_state(world, 0), sown_state(world, 1), sown_state(world, 2)};
    for_each_splash(world, generation, [&](const Splash& splash) {
        for (int channel = 0; channel < channel_count; ++channel) {
            if (wets_all || channel == splash.channel) {
                land({channel, splash.first, splash.cells}, levels[channel]);
            }
        }
    });
}

} // namespace chromalife
