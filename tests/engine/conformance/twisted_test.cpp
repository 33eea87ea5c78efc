#include "core/world/rule_string.hpp"
#include "engine/conformance/contenders.hpp"
#include "support/random_rules.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

// Under the rule B1357/S02468 a cell that is read wrongly always shows.

TEST_CASE_METHOD(Contenders, "every twist and shift conforms, however a row ends") {
    for (int kind = 0; kind < twisted_kinds; ++kind) {
        for (const int width : {63, 64, 65, 127, 128, 129, 256}) {
            conform(fmt::format("trail=off rule=B1357/S02468{}", twisted_grid(kind, width, 9, width - 70)), 4);
        }
    }
    conform("trail=off rule=B1357/S02468:K1100*+1,5", 4);
}

TEST_CASE_METHOD(Contenders, "twisted worlds conform where a cell is its own neighbor") {
    for (int kind = 0; kind < twisted_kinds; ++kind) {
        for (const auto& [width, height] : {std::pair{1, 1}, {1, 7}, {2, 2}, {3, 1}}) {
            conform(fmt::format("trail=off density=0.6 rule=B1357/S02468{}", twisted_grid(kind, width, height, 1)), 3,
                    {.mixed = Mixed::not_needed});
        }
    }
}

TEST_CASE_METHOD(Contenders, "a twist joins distant bands, under random rules with dying states and rain") {
    Dice dice(16);
    for (int kind = 0; kind < twisted_kinds; ++kind) {
        const std::string grid = twisted_grid(kind, dice.between(129, 150), 257 + kind % 3, dice.between(-128, -100));
        std::string settings = fmt::format("seed={} rain=300 edges={} red-rule=B1357/S02468", kind, grid);
        settings += " green-rule=" + random_rule(dice, Family::life_like, 3 + kind, true);
        settings += " blue-rule=" + random_rule(dice, kind % 2 == 0 ? Family::map : Family::isotropic, 2 + kind % 3);
        conform(settings, 5, {.batch = 3, .tile = 128, .mixed = Mixed::some_channel});
    }
}

TEST_CASE_METHOD(Contenders, "a twisted world is not fused, whatever is asked") {
    conform("size=200x40 edges=cross trail=off", 9, {.fuse = 4});
}

TEST_CASE_METHOD(Contenders, "edges and rules can change while a twisted world runs") {
    const auto rejoin = [](Engine& engine) {
        World world = engine.world();
        for (const char* edges : {"sphere", "wrap:y-3", "klein", "dead"}) {
            engine.advance(3);
            world.edges = parse_edges(edges);
            world.rules[1] = parse_rule(world.edges == Edges::klein ? "B2-a/S12" : "B3/S23");
            engine.change(world);
        }
        engine.advance(3);
    };
    conform("size=140 edges=cross", rejoin, {.tile = 128});
}
