#include "engine/cells/packed/packed_engine.hpp"
#include "engine/conformance/contenders.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "support/stencils.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Contenders, "masks and emitters conform in every family, across tiles, and when they are replaced") {
    const std::string settings =
        GENERATE("size=150x133 rain=300", "size=131x140 trail=transition red-rule=345/2/4 blue-rule=WireWorld",
                 "size=135x40 rule=Lenia/R5,T4/m0.25,s0.05");
    INFO(settings);
    const auto script = [&](Engine& engine) {
        engine.advance(4);
        engine.change(with_random_stencils(engine.world(), 2));
        engine.advance(3);
        // As when a camera is closed, and opened again.
        World bare = engine.world();
        bare.stencils = {};
        engine.change(bare);
        engine.advance(2);
        engine.change(with_random_stencils(bare, 3));
        engine.advance(2);
    };
    conform(with_random_stencils(world_of(settings)), script, {.batch = 3, .tile = 128});
}

TEST_CASE_METHOD(DebugContext, "trails that are leapt over or rebuilt follow a mask and an emitter") {
    const World world = with_random_stencils(world_of("size=300x140 v1=0.9 v0=0.4"));
    const auto expected = make_engine(world, {.kind = EngineKind::cpu, .may_leap = false}, nullptr);
    expected->advance(200);
    for (const EngineOptions& options :
         {EngineOptions{.kind = EngineKind::gpu}, EngineOptions{.kind = EngineKind::cpu},
          EngineOptions{.kind = EngineKind::cpu, .tile = 128, .keep_trails = KeepTrails::view}}) {
        EngineRegistry engines(backends_on(&device()));
        engines.most_trails_in_view = 1;
        const auto engine = engines.make_engine(world, options);
        force_leaps(*engine, 16);
        engine->advance(200);
        CHECK_THAT(first_difference(*engine, *expected), is_empty());
    }
}
