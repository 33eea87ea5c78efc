#include "core/world/rule_string.hpp"
#include "engine/cells/reference/reference_engine.hpp"
#include "engine/conformance/contenders.hpp"
#include "support/random_rules.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// Lives on the odd totals around the expected one, so that a count that is off by one shows.
std::string parity_rule(int radius, char shape, int expected) {
    std::string counts;
    const int reach = std::min(expected / 2, 3000);
    for (int count = (expected - reach) | 1; count < expected + reach; count += 2) {
        counts += fmt::format("{}{}", counts.empty() ? "" : ",", count);
    }
    return fmt::format("R{},C2,S{},B{},N{}", radius, counts, counts, shape);
}

} // namespace

TEST_CASE_METHOD(Contenders, "random mixes of the 2D families conform") {
    Dice dice(5);
    for (int i = 0; i < 15; ++i) {
        std::string settings =
            fmt::format("seed={} density=0.3 edges={} size={}", i, edges_names[i % 2], dice.between(5, 200));
        settings += fmt::format("x{}", i % 5 == 0 ? 131 : dice.between(3, 40));
        for (int channel = 0; channel < channel_count; ++channel) {
            const int states = std::array{2, 2, 3, 4, 5, 9, 256}[dice.between(0, 6)];
            settings += fmt::format(" {}-rule={}", channel_names[channel],
                                    random_rule(dice, all_families[(i + 2 * channel) % 5], states, true));
        }
        conform(settings, 7, {.tile = 128, .mixed = Mixed::some_channel});
    }
}

TEST_CASE_METHOD(Contenders, "every named shape conforms") {
    for (const char shape : std::string_view("MNC2+X*#BDHA3")) {
        const int expected = Neighborhood{*shape_of_letter(shape), 6, {}}.size() / 2;
        conform(fmt::format("size=70x45 density=0.5 rule={}", parity_rule(6, shape, expected)), 3);
    }
}

TEST_CASE_METHOD(Contenders, "a cell goes through all 256 states") {
    const char* const settings = "size=33x9 rule=/2/256 red-rule=R2,C256,S,B3 blue-rule=/2/129";
    conform(settings, 127);
    conform(settings, 254, {.mixed = Mixed::some_channel});
    conform(settings, 260, {.mixed = Mixed::some_channel});
}

TEST_CASE_METHOD(Contenders, "a radius wider than a tile conforms") {
    for (const char* edges : {"wrap", "dead"}) {
        conform(fmt::format("size=150x270 density=0.5 edges={} rule={}", edges, parity_rule(140, '+', 220)), 2,
                {.tile = 128});
    }
}

TEST_CASE_METHOD(Contenders, "a radius wider than the torus conforms") {
    for (const Size size : {Size{1, 1}, {3, 2}, {11, 7}, {37, 5}}) {
        conform(fmt::format("size={} density=0.5 rule={} blue-rule={}", to_string(size, 2), parity_rule(20, 'M', 840),
                            parity_rule(33, 'C', 1750)),
                2, {.mixed = size.cells() > 6 ? Mixed::every_channel : Mixed::not_needed});
    }
}

TEST_CASE_METHOD(Contenders, "radius 500 conforms, although llvmpipe stops a loop at 65535 turns") {
    const auto changes_some_cells = [](Engine& engine) {
        engine.advance(1);
        for (const std::int64_t population : engine.population()) {
            CHECK(population > 0);
            CHECK(population < engine.world().size.cells());
        }
    };
    std::string settings = "size=9x8 density=0.25";
    const Population soup = ReferenceEngine(world_of(settings)).population();
    for (int channel = 0; channel < channel_count; ++channel) {
        const Shape shape = std::array{Shape::box, Shape::circle, Shape::diamond}[channel];
        const auto expected = static_cast<int>(Neighborhood{shape, 500, {}}.size() * soup[channel] / 72);
        settings += fmt::format(" {}-rule={}", channel_names[channel], parity_rule(500, shape_letter(shape), expected));
    }
    conform(settings, changes_some_cells);
}

TEST_CASE_METHOD(Contenders, "a wide rule conforms across patches and column blocks") {
    conform("size=4200x9 density=0.5 rule=R2,C2,S8-13,B10-12", 2);
    conform("size=9x4200 density=0.5 rule=R2,C2,S8-13,B10-12 blue-rule=R5,C3,S20-45,B30-40,NN", 2, {.tile = 8192});
}

TEST_CASE_METHOD(Contenders, "rules, edges and rates can change while a world runs", "[compute]") {
    const auto retune = [](Engine& engine) {
        engine.advance(5);
        World world = engine.world();
        world.rules[1] = parse_rule("R3,C2,S9-20,B11-15");
        world.rules[2] = parse_rule("B2-a/S12");
        world.v1 = 0.11F;
        engine.change(world);
        engine.advance(5);
        world.edges = Edges::dead;
        world.trail = TrailMode::transition;
        engine.change(world);
        engine.advance(5);
    };
    conform("size=150x140 red-rule=345/2/4", retune, {.tile = 128});
}

TEST_CASE_METHOD(Contenders, "rules of radius 1, edges, rates and rain can change while trails lag behind") {
    conform("size=150x40 rule=B3-q/S23", [](Engine& engine) {
        for (const char* change : {"rule=B2-a/S12 v0=0.1", "edges=klein rain=900", "edges=dead trail=transition", ""}) {
            engine.advance(3);
            engine.change(world_of(std::string("size=150x40 ") + change));
        }
        engine.advance(3);
    });
}
