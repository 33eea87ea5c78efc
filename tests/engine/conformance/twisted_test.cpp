#include "core/world/rule_string.hpp"
#include "engine/conformance/contenders.hpp"
#include "support/random_rules.hpp"
#include "support/random_trees.hpp"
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

TEST_CASE_METHOD(Contenders, "tables conform on every twist: fused, as a circuit, walked, and with marks") {
    Dice dice(30);
    const PerChannel<Rule> small{random_tree(dice, 4, 9, 2), parse_rule("LifeHistory"),
                                 random_tree(dice, 11, 9, 12, true)};
    for (int kind = 0; kind < twisted_kinds; ++kind) {
        INFO(kind);
        World world =
            world_of("edges=" + twisted_grid(kind, std::array{128, 97, 129, 160}[kind % 4], kind < 2 ? 131 : 9, -70));
        world.rules = small;
        conform(world,
                [](Engine& engine) {
                    scatter_states(engine, whole(engine.world().size));
                    engine.advance(3);
                },
                {.tile = 128});
    }
}

TEST_CASE_METHOD(Contenders,
                 "wide rules and MNCA conform across every seam, also where the world is smaller than they") {
    std::string odd = "2001";
    for (int count = 2003; count < 2500; count += 2) {
        odd += fmt::format(",{}", count);
    }
    for (const char* edges : {"klein", "klein:y", "klein:x+1", "klein:y+1", "wrap:x+37", "wrap:y-5"}) {
        conform(fmt::format("size=130x132 density=0.5 edges={} red-rule=R2,C3,S1,3,5,7,9,11,13,15,B1,3,5,7,9,11,13,15 "
                            "green-rule=MNCA/1-3,r2-4,b1/a14-20=1,a0-12=0,b30-60=0,c3=1 blue-rule=B1357/S02468",
                            edges),
                3, {.tile = 128});
        conform(fmt::format("size=14x6 density=0.5 edges={} rule=R70,C0,M1,S0..9999,B9900..19881,NM", edges), 1,
                {.mixed = Mixed::not_needed});
        conform(fmt::format("size=64x40 density=0.5 edges={} rule=R33,C2,S{},B{}", edges, odd, odd), 1);
    }
    for (const char* edges : {"cross", "sphere"}) {
        conform(fmt::format("size=131 edges={} rule=MNCA/1,g1/a1=1,a3=1,a2=0,b2=1,b4=0", edges), 3, {.tile = 128});
        CHECK_THROWS_WITH(world_of(fmt::format("size=40 edges={} rule=R2,C2,S6-11,B8-10", edges)),
                          mentions("only one cell out"));
    }
}

TEST_CASE_METHOD(Contenders, "Lenia conforms across every seam") {
    for (const char* edges : {"klein", "klein:y", "klein:x+1", "klein:y+1", "wrap:x+37", "wrap:y-5"}) {
        conform(
            fmt::format("size=134x130 soup=uniform edges={} rule=Lenia/R5,T4/m0.25,s0.05+m0.3,s0.08,r0.6,c01", edges),
            2, {.tile = 128});
        conform(fmt::format("size=6x4 soup=uniform density=0.6 edges={} rule=Lenia/R20,T50/m0.3,s0.1,kn3", edges), 2);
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
