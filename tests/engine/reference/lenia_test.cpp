#include "core/world/levels.hpp"
#include "engine/cells/reference/reference_engine.hpp"
#include "support/catch.hpp"
#include "support/random_rules.hpp"
#include "support/worlds.hpp"

#include <cmath>

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// Chan's formulas in doubles, with nothing taken from the tables.
struct Formula {
    static double core(Lenia::Core kind, double x) {
        const double step = x >= 0.25 && x <= 0.75 ? 1 : 0;
        return std::array{std::pow(4 * x * (1 - x), 4), x > 0 ? std::exp(4 - 1 / (x * (1 - x))) : 0, step,
                          x < 0.25 ? 0.5 : step}[static_cast<int>(kind) - 1];
    }

    [[nodiscard]] double growth(const Lenia::Kernel& kernel, double u) const {
        const double m = kernel.center;
        const double s = kernel.width;
        return std::array{2 * std::pow(std::max(0.0, 1 - (u - m) * (u - m) / (9 * s * s)), 4) - 1,
                          2 * std::exp(-(u - m) * (u - m) / (2 * s * s)) - 1,
                          std::abs(u - m) <= s ? 1.0 : -1.0}[static_cast<int>(lenia.growth) - 1];
    }

    [[nodiscard]] double mean(const Lenia::Kernel& kernel, int source, Point cell) const {
        double sum = 0;
        double weights = 0;
        for_each_cell(widened({{}, {1, 1}}, {lenia.radius, lenia.radius}), [&](Point offset) {
            if (const double d = std::hypot(offset.x, offset.y) / lenia.radius; d < kernel.reach) {
                const double q = static_cast<double>(kernel.rings.size()) * d / kernel.reach;
                const double weight = core(kernel.core, std::fmod(q, 1)) * kernel.rings[static_cast<std::size_t>(q)];
                const Point seen{wrapped(cell.x + offset.x, size.width), wrapped(cell.y + offset.y, size.height)};
                sum += weight * levels[source][whole(size).offset_of(seen)] / 255;
                weights += weight;
            }
        });
        return sum / weights;
    }

    /// Not yet rounded.
    [[nodiscard]] double next_level(int channel, Point cell) const {
        double sum = 0;
        double says = 0;
        for (const Lenia::Kernel& kernel : lenia.kernels) {
            if (!kernel.route || kernel.route->target == channel) {
                sum +=
                    kernel.weight * growth(kernel, mean(kernel, kernel.route ? kernel.route->source : channel, cell));
                says += kernel.weight;
            }
        }
        return 255 * std::clamp(levels[channel][whole(size).offset_of(cell)] / 255.0 + sum / (lenia.slowness * says),
                                0.0, 1.0);
    }

    Lenia lenia;
    Size size;
    PerChannel<std::vector<std::uint8_t>> levels;
};

} // namespace

TEST_CASE("a step of Lenia is within one level of the formula in doubles") {
    // Each has sums on the steepest part of its growth.
    const std::string settings =
        GENERATE("size=20x18 rule=Lenia", "size=20x18 rule=Lenia/R13,T1/m0.148,s0.002",
                 "size=20x18 rule=Lenia/R9,T1,gn2/m0.14,s0.01,b1/2,1,1/12,kn2",
                 "size=20x18 rule=Lenia/R4,T4,gn3/m0.15,s0.01,kn4", "size=3x2 rule=Lenia/R100,T1/m0.12,s0.05",
                 "size=20x18 rule=Lenia/R8,T2/m0.14,s0.02,r0.6,kn3+m0.16,s0.01,h3,c01+m0.15,s0.03,h0.5,c20");
    INFO(settings);
    ReferenceEngine engine(world_of(settings));
    Formula formula{*engine.world().rules[0].as<Lenia>(), engine.world().size};
    const Box all = whole(formula.size);
    Dice dice(5);
    for (int channel = 0; channel < channel_count; ++channel) {
        formula.levels[channel].resize(all.size.cells());
        std::ranges::generate(formula.levels[channel], [&] { return dice.between(0, 76); });
        engine.write_cells(channel, all, formula.levels[channel]);
    }
    engine.advance(1);
    double worst = 0;
    int risen = 0;
    for (int channel = 0; channel < channel_count; ++channel) {
        const std::vector<std::uint8_t> next = cells_of(engine, channel);
        for_each_cell(all, [&](Point cell) {
            worst = std::max(worst, std::abs(next[all.offset_of(cell)] - formula.next_level(channel, cell)));
            risen += next[all.offset_of(cell)] > formula.levels[channel][all.offset_of(cell)] ? 1 : 0;
        });
    }
    CHECK(worst < 1);
    CHECK(risen > 0);
}

TEST_CASE("Lenia with one step to a generation and sharp edges is Conway's Life") {
    ReferenceEngine engine(world_of("size=9x9 density=0 rule=Lenia/R2,T1,gn3/m0.35,s0.07,kn4"));
    engine.place_cells(0, {{1, 1}, {3, 3}}, std::vector<std::uint8_t>{0, 255, 0, 0, 0, 255, 255, 255, 255});
    const std::vector<std::uint8_t> glider = cells_of(engine, 0);
    engine.advance(4);
    CHECK(cells_of(engine, 0) != glider);
    engine.advance(4 * 8);
    CHECK(cells_of(engine, 0) == glider);
}

TEST_CASE("a Lenia cell's trail is an afterglow, which under transition stops where the level does") {
    // A lone cell loses 51 levels in a generation.
    const auto trail_after = [](const std::string& mode, int generations) {
        ReferenceEngine engine(world_of("size=30x30 density=0 rule=Lenia/R13,T5/m0.15,s0.015 v0=0.125 trail=" + mode));
        engine.place_cells(0, {{}, {1, 1}}, std::vector<std::uint8_t>{255});
        engine.advance(generations);
        return trails_of(engine, 0)[0];
    };
    CHECK(trail_after("state", 0) == 1);
    CHECK(trail_after("state", 7) == 0.125F);
    CHECK(trail_after("state", 9) == 0);
    CHECK(trail_after("transition", 9) == 0.375F);
}

TEST_CASE("a level that has just been placed shows as that very color byte") {
    for (int level = 0; level <= full_level; ++level) {
        CHECK(color_byte(brightness(level, full_level)) == level);
    }
}
