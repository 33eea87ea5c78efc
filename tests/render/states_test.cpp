#include "core/rules/rule_tree.hpp"
#include "render/stage.hpp"

#include <fmt/format.h>

#include <random>

using namespace chromalife;
using namespace chromalife::test;

namespace {

void put(Simulator& simulator, Point cell, PerChannel<std::uint8_t> states) {
    for (int channel = 0; channel < channel_count; ++channel) {
        simulator.engine_for_editing().place_cells(channel, {cell, {1, 1}}, {&states[channel], 1});
    }
}

/// Any state of each channel's rule, in a third of the cells.
void scatter_states(Simulator& simulator) {
    std::mt19937 random(1);
    const Box box = whole(simulator.world().size);
    for (int channel = 0; channel < channel_count; ++channel) {
        std::vector<std::uint8_t> states(box.size.cells());
        std::ranges::generate(states, [&] {
            return static_cast<std::uint8_t>(random() % 3 == 0 ? random() % simulator.world().rules[channel].states
                                                               : 0);
        });
        simulator.engine_for_editing().place_cells(channel, box, states);
    }
}

Rgb color_of(const Simulator& simulator, int state) {
    return simulator.world().rules[0].table()->colors.at(state);
}

} // namespace

TEST_CASE_METHOD(Stage, "a table's states show in its colors, and channels that differ in their mean") {
    Simulator simulator = start("size=5x1 density=0 rule=WireWorld");
    put(simulator, {1, 0}, {3, 3, 3});
    put(simulator, {2, 0}, {0, 1, 0});
    put(simulator, {3, 0}, {1, 0, 3});
    Rgb mean{};
    std::ranges::transform(color_of(simulator, 1), color_of(simulator, 3), mean.begin(),
                           [](int a, int b) { return static_cast<std::uint8_t>((a + b + 1) / 2); });
    const Rgb empty = color_of(simulator, 0);
    const std::vector expected{empty, color_of(simulator, 3), color_of(simulator, 1), mean, empty};
    CHECK(Picture(simulator, simulator.view()).pixels == expected);
    CHECK(Picture(simulator, view_of("palette=states frame=5x1")).pixels == expected);
    CHECK(Picture(simulator, view_of("palette=states:blue")).pixels ==
          std::vector{empty, color_of(simulator, 3), empty, color_of(simulator, 3), empty});
    CHECK(Picture(simulator, view_of("palette=states frame=30x30 zoom=0.7")).at(0, 0) == empty);
}

TEST_CASE_METHOD(Stage, "without a table, the states are each channel's own light, which fades as a cell dies") {
    Simulator simulator = start("size=3x1 density=0 rule=/2/4");
    put(simulator, {0, 0}, {1, 1, 1});
    put(simulator, {1, 0}, {2, 0, 3});
    CHECK(Picture(simulator, view_of("palette=states")).pixels == std::vector<Rgb>{{255, 255, 255}, {160, 0, 80}, {}});
}

TEST_CASE_METHOD(Stage, "the default palette follows the rule, and a chosen one stays") {
    Simulator simulator = start("size=9", {EngineKind::cpu});
    const auto palette_under = [&](const char* rule) {
        simulator.set("rule", rule);
        return to_string(simulator.view().palette);
    };
    CHECK(palette_under("WireWorld") == "states");
    CHECK(palette_under("B3/S23") == to_string(Palette{}));
    simulator.set("palette", "neon");
    CHECK(palette_under("WireWorld") == to_string(parse_palette("neon")));
    CHECK(to_string(parse_palette("states").showing_only(1)) == "states:green");
}

TEST_CASE_METHOD(Stage, "the device and the host draw the same states, at any zoom") {
    const std::string world = GENERATE("size=389x271 rule=WireWorld", "size=389x271 rule=QuadLife green-rule=/2/256");
    Simulator host = start(world, {EngineKind::cpu});
    Simulator device = start(world, {EngineKind::gpu, 5, 128});
    for (Simulator* simulator : {&host, &device}) {
        scatter_states(*simulator);
        simulator->advance(1);
    }
    for (const char* view : {"frame=389x271", "frame=60x60 zoom=2.5 center=300,130", "frame=97x70 zoom=0.25",
                             "frame=9x9 zoom=0.11 center=250,140", "frame=3x2", "frame=30x30 zoom=1 center=9000,0"}) {
        INFO(world << ' ' << view);
        const View states = view_of(fmt::format("palette=states {}", view));
        CHECK(Picture(device, states).share_unlike({host, states}) == 0);
    }
}

TEST_CASE_METHOD(Stage, "on the plane, a wire keeps its color from afar, and never vanishes") {
    Simulator simulator =
        start("edges=infinite density=0 rule=WireWorld", {GENERATE(EngineKind::cpu, EngineKind::hashlife)});
    for (Index x = -200; x < 200; ++x) {
        put(simulator, {x, -3}, {3, 3, 3});
    }
    const auto has_pixel = [&](const char* zoom, auto is_wanted) {
        const Picture picture(simulator, view_of(fmt::format("palette=states frame=64x64 center=0,0 zoom={}", zoom)));
        CHECK(picture.at(0, 0) == color_of(simulator, 0));
        return std::ranges::any_of(picture.pixels, is_wanted);
    };
    // From afar, pixels lie a row off from the blocks, and take in a little of the next one.
    const auto is_of_wire = [&](Rgb pixel) {
        return std::ranges::equal(pixel, color_of(simulator, 3),
                                  [](int a, int b) { return std::abs(a - b) <= b / 10; });
    };
    for (const char* zoom : {"2", "0.125", "0.015625"}) {
        CHECK(has_pixel(zoom, is_of_wire));
    }
    CHECK(has_pixel("1e-9", [&](Rgb pixel) { return pixel != color_of(simulator, 0); }));
}
