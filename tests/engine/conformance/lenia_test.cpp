#include "engine/conformance/contenders.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "support/random_rules.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

constexpr const char* small_lenia = "rule=Lenia/R5,T4/m0.25,s0.05";
constexpr const char* coupled_lenia =
    "rule=Lenia/R6,T3,gn2/m0.2,s0.05,b1,1/3+m0.3,s0.08,r0.6,h2,c01+m0.2,s0.1,kn3,c12+m0.25,s0.06,b0,1,kn2,c20";

void place_blot(Engine& engine, int channel, const Box& box, unsigned seed) {
    Dice dice(seed);
    std::vector<std::uint8_t> levels(box.size.cells());
    std::ranges::generate(levels, [&] { return dice.between(0, 150); });
    engine.place_cells(channel, box, levels);
}

} // namespace

TEST_CASE_METHOD(Contenders, "Lenia conforms across seams, corners and partial last tiles") {
    for (const char* edges : {"wrap", "dead"}) {
        conform(fmt::format("size=130x133 edges={} {}", edges, small_lenia), 4, {.tile = 128});
        conform(fmt::format("size=259x21 edges={} trail=off {}", edges, coupled_lenia), 4, {.tile = 128});
    }
    conform("size=70x66 rule=Lenia trail=transition soup=uniform", 3);
    conform("size=64x33 red-rule=Lenia green-rule=Lenia/R2,T1,gn3/m0.35,s0.07,kn4 blue-rule=Lenia/R8,T9/m0.2,s0.04,c02 "
            "soup=uniform",
            3);
}

TEST_CASE_METHOD(Contenders, "Lenia conforms at its widest, and on a torus smaller than its kernel") {
    for (const char* world : {"size=1x1", "size=3x7", "size=131x2", "size=3x129 edges=dead"}) {
        conform(fmt::format("{} soup=uniform density=0.6 rule=Lenia/R100,T50/m0.3,s0.1,kn3", world), 2,
                {.tile = 128, .mixed = Mixed::not_needed});
    }
    std::string crowded = "size=2x1 density=1 rule=Lenia/R100,T3/m0.3,s0.3,kn4";
    for (int kernel = 1; kernel < 24; ++kernel) {
        crowded += fmt::format("+m0.{},s0.3,c{}0", 30 + kernel, kernel % 3);
    }
    conform(crowded, 1, {.mixed = Mixed::not_needed});
    conform("size=9x5 rule=Lenia/R1,T5/m0.5,s0.2,kn4 soup=uniform", 2);
}

TEST_CASE_METHOD(Contenders, "skipping Lenia's empty blocks changes no cell and no afterglow") {
    const std::string rule = GENERATE(small_lenia, coupled_lenia);
    const auto come_and_go = [](Engine& engine) {
        engine.advance(2);
        for (int channel = 0; channel < channel_count; ++channel) {
            place_blot(engine, channel, {{118, 0}, {10, 9}}, 1); // The same in each, and bound to spread over a seam.
        }
        place_blot(engine, 2, {{30, 50}, {2, 2}}, 2); // It dies, and leaves its afterglow.
        place_blot(engine, 1, {{189, 55}, {9, 9}}, 3);
        engine.advance(9);
        World fading = engine.world();
        fading.v0 = 0.0625F;
        engine.change(fading);
        engine.advance(4);
    };
    conform(fmt::format("size=198x70 density=0 v0=0 {}", rule), come_and_go,
            {.tile = 128, .mixed = Mixed::some_channel});
}

TEST_CASE_METHOD(Contenders, "Lenia conforms under rain, and where empty space comes alive") {
    conform(fmt::format("size=150x70 density=0 rain=150 {}", coupled_lenia), 8, {.tile = 128});
    conform(fmt::format("size=133x20 rain=900 trail=off edges=dead {}", small_lenia), 5, {.tile = 128});
    conform("size=200x40 soup=center:9 rule=Lenia/R4,T10/m0.02,s0.05", 4, {.mixed = Mixed::not_needed});
}

TEST_CASE_METHOD(Contenders, "Lenia conforms through new rules, new edges and a restart") {
    const auto change = [](Engine& engine) {
        engine.advance(2);
        engine.restart(world_of(fmt::format("size=140x40 seed=2 soup=center:30 {}", small_lenia)));
        engine.advance(2);
        engine.change(world_of("size=140x40 rule=Lenia/R22,T10/m0.1,s0.03"));
        engine.advance(1);
        engine.change(world_of(fmt::format("size=140x40 edges=dead trail=transition {}", coupled_lenia)));
        engine.advance(2);
    };
    conform(fmt::format("size=140x40 {}", coupled_lenia), change, {.tile = 128});
}

TEST_CASE_METHOD(Contenders, "Lenia's colors conform at every zoom") {
    const World world = world_of(fmt::format("size=141x131 trail={} {}", GENERATE("state", "off"), small_lenia));
    const auto expected = make_engine(world, {.kind = EngineKind::reference}, nullptr);
    expected->advance(2);
    for (const EngineKind kind : {EngineKind::gpu, EngineKind::cpu}) {
        const auto engine = make_engine(world, {.kind = kind, .tile = 128}, &device());
        engine->advance(2);
        CHECK_THAT(check::first_color_difference(*engine, *expected), is_empty());
    }
}
