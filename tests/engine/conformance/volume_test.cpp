#include "engine/conformance/contenders.hpp"
#include "support/random_rules.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Contenders, "uneven volumes and sides of 1 and 2 conform") {
    for (const Size size :
         {Size{1, 1, 1}, {2, 2, 2}, {9, 7, 1}, {9, 1, 7}, {1, 9, 7}, {2, 5, 6}, {33, 2, 5}, {65, 5, 2}, {131, 7, 11}}) {
        const Mixed mixed =
            size.cells() > 63 ? Mixed::every_channel : (size.cells() > 8 ? Mixed::some_channel : Mixed::not_needed);
        for (const char* edges : {"wrap", "dead"}) {
            conform(fmt::format("size={} edges={} density=0.3 red-rule=3D4..9,12/3,5..7,18 green-rule=1-3/1,3/4/N "
                                "blue-rule=3D2..5/3,4,6E",
                                to_string(size, 3), edges),
                    4, {.mixed = mixed});
        }
    }
}

TEST_CASE_METHOD(Contenders, "a volume that wraps between two groups conforms") {
    conform("size=128x5x6 density=0.25 rule=3D4..7/5,6", 4);
    conform("size=384x5x6 density=0.25 rule=3D4..7/5,6", 4);
}

TEST_CASE_METHOD(Contenders, "random 3D rules conform") {
    Dice dice(6);
    for (int i = 0; i < 6; ++i) {
        std::string settings = fmt::format("size=21x13x17 density=0.{} edges={}", 2 + i, edges_names[i % 2]);
        for (const std::string_view channel : channel_names) {
            const int states = std::array{2, 2, 3, 10}[dice.between(0, 3)];
            settings += fmt::format(" {}-rule={}", channel, random_rule(dice, Family::volume, states, true));
        }
        conform(settings, 6);
    }
}

TEST_CASE_METHOD(Contenders, "rules that live at high counts conform, with few ranges and with many") {
    for (const char* density : {"0.05", "0.5", "0.95"}) {
        conform(fmt::format("size=21x13x17 density={} red-rule=3D13..26/13,14,17..19 green-rule=3D0,25/0,26 "
                            "blue-rule=3D0,2,15,24/1,14,16,26",
                            density),
                3, {.mixed = Mixed::some_channel});
    }
}

TEST_CASE_METHOD(Contenders, "a volume conforms across tile seams") {
    for (const char* edges : {"wrap", "dead"}) {
        conform(fmt::format("size=130x3x259 edges={} density=0.25 rule=3D4..7/5,6 blue-rule=3D1..3/2C", edges), 5,
                {.batch = 3, .tile = 128});
    }
    conform("size=5x1100x19 density=0.25 rule=3D4..7/5,6 trail=off", 3);
}

TEST_CASE_METHOD(Contenders, "both of Bays' gliders fly, across the wrap too") {
    struct Glider {
        const char* rule;
        const char* cells;
        Index direction;
    };
    const Glider glider =
        GENERATE(Glider{"3D4,5/5", ".o$.o/o.o$o/o.o$o/.o$.o", -1}, Glider{"3D5..7/6", ".o$..o$ooo/.o$..o$ooo", 1});
    const auto fly = [&](Engine& engine) {
        sketch(engine, 0, {4, 4, 7}, glider.cells);
        const std::vector<Point> start = live_cells(engine);
        REQUIRE(start.size() == 10);
        for (Index moves = 1; moves <= 12; ++moves) {
            engine.advance(4);
            std::vector<Point> back = live_cells(engine);
            for (Point& cell : back) {
                cell = {wrapped(cell.x - moves * glider.direction, 11), wrapped(cell.y - moves * glider.direction, 9),
                        cell.z};
            }
            CHECK(std::ranges::is_permutation(back, start));
        }
    };
    conform(fmt::format("size=11x9x8 density=0 rule={}", glider.rule), fly, {.mixed = Mixed::some_channel});
}
