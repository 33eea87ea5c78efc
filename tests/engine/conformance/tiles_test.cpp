#include "engine/conformance/contenders.hpp"
#include "support/random_rules.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

Box random_box(Dice& dice, Size world) {
    const auto side = [&](Index length) {
        const Index first = dice.between(0, static_cast<int>(length) - 1);
        return std::pair{first, Index{dice.between(1, static_cast<int>(length - first))}};
    };
    const auto [x, width] = side(world.width);
    const auto [y, height] = side(world.height);
    const auto [z, depth] = side(world.depth);
    return {{x, y, z}, {width, height, depth}};
}

} // namespace

TEST_CASE_METHOD(Contenders, "seams, corners and partial last tiles conform") {
    for (const char* size : {"256x256", "257x257", "300x129"}) {
        for (const char* edges : {"wrap", "dead"}) {
            conform(fmt::format("size={} edges={}", size, edges), 11, {.batch = 4, .tile = 128});
        }
    }
}

TEST_CASE_METHOD(Contenders, "a glider crosses a tile corner unchanged") {
    const auto fly = [](Engine& engine) {
        sketch(engine, 0, {123, 123}, ".o$..o$ooo");
        engine.advance(32);
        CHECK(live_cells(engine) == std::vector<Point>{{132, 131}, {133, 132}, {131, 133}, {132, 133}, {133, 133}});
    };
    conform("size=140x140 density=0", fly, {.tile = 128, .mixed = Mixed::some_channel});
}

TEST_CASE_METHOD(Contenders, "worlds longer than any texture conform", "[compute]") {
    conform("size=70001x9", 3);
    conform("size=9x70001", 3);
    conform("size=70001x9 edges=dead trail=off", 2, {.tile = 128});
    conform("size=9x70001 edges=dead trail=transition", 2, {.tile = 128});
}

TEST_CASE_METHOD(Contenders, "a world large enough for several threads and cache blocks conforms") {
    conform("size=4100x130 trail=off green-rule=345/2/4", 34);
}

TEST_CASE_METHOD(Contenders, "reading part of a world midway gives the right values and changes nothing") {
    const std::string settings =
        GENERATE("size=390x270 v1=0.05", "size=131x9x21 rule=4-7/6-8/10/M soup=uniform density=0.2");
    std::vector<std::vector<float>> first_readings;
    const auto peek = [&](Engine& engine) {
        Dice dice(3);
        std::vector<std::vector<float>> readings;
        for (int i = 0; i < 12; ++i) {
            engine.advance(dice.between(1, 3));
            const Box box = random_box(dice, engine.world().size);
            std::vector<std::uint8_t> states(box.size.cells());
            engine.read_cells(i % 3, box, states);
            readings.emplace_back(states.begin(), states.end());
            engine.read_trails(i % 3, box, readings.emplace_back(states.size()));
        }
        first_readings = first_readings.empty() ? readings : first_readings;
        CHECK((readings == first_readings));
    };
    conform(settings, peek, {.batch = 7, .tile = 128});
}

TEST_CASE_METHOD(Contenders, "writing boxes midway conforms") {
    const std::string settings =
        GENERATE("size=300x200 trail=transition", "size=300x150 rule=345/2/256", "size=131x9x21 rule=4/4/5/M");
    const auto edit = [](Engine& engine) {
        Dice dice(4);
        for (int i = 0; i < 9; ++i) {
            engine.advance(2);
            const Box box = i == 0 ? whole(engine.world().size) : random_box(dice, engine.world().size);
            std::vector<std::uint8_t> states(box.size.cells());
            for (std::uint8_t& state : states) {
                state =
                    static_cast<std::uint8_t>(dice.between(0, dice.one_in(4) ? engine.world().most_states() - 1 : 1));
            }
            i % 2 == 0 ? engine.place_cells(i % 3, box, states) : engine.write_cells(i % 3, box, states);
        }
        engine.advance(2);
    };
    conform(settings, edit, {.tile = 128});
}
