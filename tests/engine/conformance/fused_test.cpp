#include "cli/check/check.hpp"
#include "engine/cells/gpu/step.hpp"
#include "engine/conformance/contenders.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "support/random_rules.hpp"
#include "support/random_trees.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Contenders, "every depth conforms, over generations that it does not divide") {
    for (int depth = 2; depth <= max_fuse; ++depth) {
        conform(fmt::format("size=256x41 trail={}", trail_mode_names[depth % 3]), 2 * depth + 1, {.fuse = depth});
    }
}

TEST_CASE_METHOD(Contenders, "a halo is right for every way in which a row can end, with both edges") {
    // Under a rule of parity, a wrong cell spreads at the speed of light and is never overgrown.
    for (const int width :
         {3, 5, 15, 16, 17, 31, 32, 33, 111, 112, 113, 127, 128, 129, 143, 144, 145, 255, 257, 271, 272, 400}) {
        for (const char* edges : {"wrap", "dead"}) {
            conform(fmt::format("size={}x21 edges={} trail=off rule=B1357/S02468", width, edges), 17, {.fuse = 16});
        }
    }
}

TEST_CASE_METHOD(Contenders, "worlds narrower and lower than the halo conform") {
    for (const char* size : {"1x1", "2x1", "1x2", "2x2", "1x40", "2x40", "40x1", "40x2", "7x3", "9x15"}) {
        for (const char* edges : {"wrap", "dead"}) {
            conform(fmt::format("size={} edges={} density=0.6 rule=B0135/S0247", size, edges), 19,
                    {.fuse = 8, .mixed = Mixed::not_needed});
        }
    }
}

TEST_CASE_METHOD(Contenders, "fused generations cross bands, also where the last is lower than the depth") {
    for (const char* size : {"200x256", "200x257", "200x259", "200x393"}) {
        for (const char* rest : {"edges=wrap", "edges=dead trail=off"}) {
            conform(fmt::format("size={} {}", size, rest), 19, {.tile = 128, .fuse = 8});
        }
    }
}

TEST_CASE_METHOD(Contenders, "fused generations fill a ring of any length") {
    for (const int batch : {1, 3, 4, 5, 11, 32}) {
        conform("size=128x30 trail=transition v1=0.07", 75, {.batch = batch, .fuse = 4});
    }
}

TEST_CASE_METHOD(Contenders, "random rules of radius 1 conform when fused, a different one in each channel") {
    Dice dice(7);
    for (int i = 0; i < 3; ++i) {
        std::string settings =
            fmt::format("seed={} size=150x33 edges={} trail={}", i, edges_names[i % 2], trail_mode_names[i]);
        for (int channel = 0; channel < channel_count; ++channel) {
            settings += fmt::format(" {}-rule={}", channel_names[channel],
                                    random_rule(dice, all_families[(i + channel) % 3], 2, true));
        }
        conform(settings, 7, {.fuse = 2 + i});
    }
}

TEST_CASE_METHOD(Contenders, "dying states and small tables conform when fused, at every kind of edge") {
    for (const char* size : {"3x9", "17x21", "128x21", "129x21", "144x261"}) {
        for (const char* rest : {"edges=wrap trail=off", "edges=dead trail=transition"}) {
            conform(
                fmt::format("size={} {} density=0.4 red-rule=/2/3 green-rule=WireWorld blue-rule=345/2/5", size, rest),
                11, {.tile = 128, .fuse = 4, .mixed = Mixed::some_channel});
        }
    }
    conform("size=150x33 red-rule=23/3/200 green-rule=B2-a/S12/4 blue-rule=12/2/3H", 7, {.fuse = 2});
}

TEST_CASE_METHOD(Contenders, "random small tables conform when fused, from cells in every state") {
    Dice dice(11);
    for (int i = 0; i < 6; ++i) {
        World world = world_of(fmt::format("size={}x140 edges={} trail=off", 125 + 2 * i, edges_names[i % 2]));
        const int state_count = 2 + i % 4;
        world.rules.fill(random_tree(dice, state_count, state_count < 4 ? 9 : 3, 2));
        REQUIRE(gpu::is_small_table(world.rules[0]));
        const auto script = [](Engine& engine) {
            const Box all = whole(engine.world().size);
            Dice cells(3);
            std::vector<std::uint8_t> states(all.size.cells());
            for (int channel = 0; channel < channel_count; ++channel) {
                std::ranges::generate(states, [&] { return cells.between(0, engine.world().rules[0].states - 1); });
                engine.write_cells(channel, all, states);
            }
            engine.advance(5);
        };
        conform(world, script, {.tile = 128, .fuse = 4, .mixed = Mixed::not_needed});
    }
}

TEST_CASE_METHOD(Contenders, "a channel that cannot be fused keeps the others in step") {
    conform("size=150x33 trail=off green-rule=Langtons-Ant", 9, {.fuse = 4});
    conform("size=150x33 trail=off density=0.5 blue-rule=R2,C2,S8-13,B10-12", 9, {.fuse = 4});
    conform("size=150x33 rain=500", 9, {.fuse = 4});
}

TEST_CASE_METHOD(Contenders, "an engine fuses as deep as it is told to, where it can") {
    const auto depth = [&](const char* settings, const EngineOptions& options) {
        return make_engine(world_of(settings), options, &device())->method().fuse;
    };
    CHECK(depth("size=64", {.kind = EngineKind::gpu, .fuse = 11}) == 11);
    CHECK(depth("size=64", {.kind = EngineKind::gpu, .batch = 3, .fuse = 11}) == 3);
    CHECK(depth("size=64x261", {.kind = EngineKind::gpu, .tile = 128, .fuse = 11}) == 5);
    CHECK(depth("size=64 rule=B2-a/S12", {.kind = EngineKind::gpu, .fuse = 11}) == 2);
    CHECK(depth("size=64 red-rule=/2/3", {.kind = EngineKind::gpu, .fuse = 11}) == 4);
    CHECK(depth("size=64 rule=WireWorld", {.kind = EngineKind::gpu, .fuse = 11}) == 4);
    CHECK(depth("size=64 rule=/2/256", {.kind = EngineKind::gpu, .fuse = 11}) == 2);
    CHECK(depth("size=64 rule=Langtons-Ant", {.kind = EngineKind::gpu, .fuse = 11}) == 1);
}

TEST_CASE_METHOD(Contenders, "a world that is tuned as it runs ends as the reference does", "[uniforms]") {
    const World world = world_of(GENERATE("size=130x40", "size=128x40 trail=off"));
    const auto tuned = make_engine(world, {.kind = EngineKind::gpu, .tunes_at_once = true}, &device());
    REQUIRE(tuned->method().is_tuning);
    while (tuned->method().is_tuning) {
        tuned->advance(9);
    }
    const auto expected = make_engine(world, {.kind = EngineKind::reference}, nullptr);
    expected->advance(tuned->generation());
    CHECK(expected->population()[0] > 0);
    CHECK_THAT(first_difference(*tuned, *expected), is_empty());
}

TEST_CASE_METHOD(Contenders, "the cases that check runs only on real GPUs pass too") {
    for (const check::Case& one : check::cases(false)) {
        if (one.flags.find("--fuse") != std::string::npos) {
            INFO(one.command());
            CHECK_THAT(check::find_fault(one, &device()), is_empty());
        }
    }
}
