#include "engine/cells/packed/tree_circuit.hpp"
#include "engine/conformance/contenders.hpp"
#include "support/random_trees.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

Contenders::Script scattered_for(int generations) {
    return [=](Engine& engine) {
        const Size size = engine.world().size;
        scatter_states(engine, {{size.width / 2, 0}, {size.width - size.width / 2, size.height}});
        engine.advance(1);
        engine.advance(generations - 1);
    };
}

} // namespace

TEST_CASE_METHOD(Contenders, "small rule trees, which become circuits, conform") {
    Dice dice(1);
    World world = world_of("size=140x133 density=0.02 rain=300");
    world.rules = {random_tree(dice, 4, 9, 2), Rule{.states = 3}, random_tree(dice, 2, 5, 3, true)};
    REQUIRE(circuit_of(world.rules[0]));
    REQUIRE(circuit_of(world.rules[2]));
    conform(world, scattered_for(8), {.batch = 3, .tile = 128});
    world = world_of("size=67x9 edges=dead trail=off");
    world.rules.fill(random_tree(dice, 5, 3, 3, true));
    conform(world, scattered_for(5));
}

TEST_CASE_METHOD(Contenders, "large rule trees, which are walked, conform") {
    Dice dice(2);
    World world = world_of("size=140x133 density=0.01");
    world.rules = {Rule{}, random_tree(dice, 256, 5, 4), random_tree(dice, 11, 9, 12, true)};
    REQUIRE(!circuit_of(world.rules[1]));
    REQUIRE(!circuit_of(world.rules[2]));
    conform(world, scattered_for(6), {.tile = 128});
    world = world_of("size=600x3 edges=dead");
    world.rules.fill(random_tree(dice, 6, 9, 20));
    conform(world, scattered_for(4));
}

TEST_CASE_METHOD(Contenders, "History and Super conform, with their odd states in the trails") {
    conform("size=140x133 rain=300 red-rule=LifeHistory green-rule=B36/S23Super blue-rule=B2/S34HHistory",
            scattered_for(7), {.batch = 3, .tile = 128, .fuse = 2});
    conform("size=67x40 edges=dead trail=transition red-rule=LifeSuper green-rule=MNCA/1,r1/a0-1=0,a4-8=0,a3=1,b4-8=0",
            scattered_for(5));
}
