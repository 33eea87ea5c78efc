#include "simulation/opengl/opengl_backends.hpp"
#include "support/debug_context.hpp"
#include "support/programs.hpp"
#include "support/worlds.hpp"
#include "system/gl/intercept.hpp"
#include "system/gl/program.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(DebugContext, "new rates and more rain compile nothing, and a new rule does") {
    World world = world_of("size=64 rain=2000");
    const auto engine = make_engine(world, {.kind = GENERATE(EngineKind::gpu, EngineKind::textbook)}, &device());
    const auto go_on = [&] {
        engine->change(world);
        engine->advance(1);
        engine->finish();
    };
    go_on();
    const gl::Intercept<&glad_glLinkProgram> links;
    for (const double share : {0.5, 0.7}) {
        world.v1 = static_cast<float>(share);
        world.v0 = static_cast<float>(share / 10);
        world.rain = 1000 * share;
        go_on();
    }
    CHECK(links.calls == 0);
    world.rules = world_of("rule=B2/S3H").rules;
    go_on();
    CHECK(links.calls > 0);
}

TEST_CASE_METHOD(DebugContext, "a generation has one barrier, however many bands and rules there are") {
    const auto engine = make_engine(world_of("size=128x384 trail=off green-rule=B36/S23"),
                                    {.kind = EngineKind::gpu, .tile = 128, .fuse = 1}, &device());
    engine->advance(1);
    const gl::Intercept<&glad_glMemoryBarrier> barriers;
    const gl::Intercept<&glad_glDispatchCompute> dispatches;
    const gl::Intercept<&glad_glGetUniformLocation> lookups;
    engine->advance(5);
    CHECK(barriers.calls == 5);
    CHECK(dispatches.calls == 5 * 3 * 3);
    CHECK(lookups.calls == 0);
}

TEST_CASE_METHOD(DebugContext, "fusing divides the dispatches, and leftover generations go singly") {
    const auto engine = make_engine(world_of("size=128 trail=off"), {.kind = EngineKind::gpu, .fuse = 4}, &device());
    const gl::Intercept<&glad_glDispatchCompute> dispatches;
    engine->advance(22);
    CHECK(dispatches.calls == 5 + 2);
}

TEST_CASE_METHOD(DebugContext, "Bosco's rule takes at most 50 dispatches a generation at 16384 squared") {
    gl::Intercept<&glad_glDispatchCompute> dispatches([](GLuint, GLuint, GLuint) {});
    const auto engine = make_engine(world_of("size=16384 trail=off rule=5,34,45,34,58"), {EngineKind::gpu}, &device());
    dispatches.calls = 0;
    engine->advance(1);
    CHECK(dispatches.calls > 0);
    CHECK(dispatches.calls <= 50);
}

TEST_CASE_METHOD(DebugContext, "a uniform that is misspelled is an error, and one that is unused is not") {
    gl::Program program({"fold.comp", {{"SINGLE", ""}}});
    CHECK_THROWS_WITH(program.use().set("v2", 1.0F), mentions("v2"));
    CHECK_THROWS_WITH(program.use().set("newest", 1), mentions("newest"));
    CHECK_NOTHROW(program.use().set("newest_slot", 1));
}

TEST_CASE_METHOD(DebugContext, "a uniform goes to the driver only when its value changes") {
    gl::Program program({"fold.comp", {}});
    const gl::Intercept<&glad_glUniform1f> uploads;
    program.use().set("v1", 0.5F).set("v1", 0.5F).set("v0", 0.5F).set("v1", 0.25F).set("v1", 0.5F);
    CHECK(uploads.calls == 4);
}

TEST_CASE_METHOD(DebugContext, "moving a parameter compiles nothing") {
    World world =
        world_of(std::string("size=64 rule=") + as_word(GENERATE(as<std::string_view>(), spirals_program,
                                                                 "rule a; levels 9; param threshold = 1 in 1..8; "
                                                                 "next = sum(moore(1), own) / threshold % 9;")));
    const auto engine = make_engine(world, {.kind = EngineKind::gpu}, &device());
    engine->advance(1);
    engine->finish();
    const gl::Intercept<&glad_glLinkProgram> links;
    for (const int threshold : {2, 8}) {
        world.parameters = {{"threshold", threshold}};
        engine->change(world);
        engine->advance(1);
        engine->finish();
    }
    CHECK(links.calls == 0);
}
