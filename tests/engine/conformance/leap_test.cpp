#include "cli/check/difference.hpp"
#include "engine/cells/packed/packed_engine.hpp"
#include "engine/conformance/contenders.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "support/worlds.hpp"

#include <hwy/highway.h>

#include <set>

using namespace chromalife;
using namespace chromalife::test;

namespace {

struct LeapOptions {
    EngineOptions engine;
    /// For force_leaps().
    std::optional<int> window{};
};

class Leaping : public DebugContext {
public:
    /// Plays the script on the reference and on each tuned engine, and compares the ends. Returns the generations
    /// that they leapt, on which they must agree too.
    std::int64_t conform(const std::string& settings, LeapOptions options, const Contenders::Script& script) const {
        INFO(settings);
        const World world = world_of(settings);
        const auto expected = make_engine(world, {.kind = EngineKind::reference}, nullptr);
        script(*expected);
        std::set<std::int64_t> leapt;
        const auto compare = [&](EngineKind kind, const gl::Device* on) {
            INFO("on " << to_string(kind));
            options.engine.kind = kind;
            const auto engine = make_engine(world, options.engine, on);
            if (options.window) {
                force_leaps(*engine, *options.window);
            }
            script(*engine);
            CHECK_THAT(check::first_color_difference(*engine, *expected), is_empty());
            CHECK_THAT(first_difference(*engine, *expected), is_empty());
            leapt.insert(engine->method().leapt);
        };
        gl::Device posing = device();
        posing.is_software = !options.engine.tile;
        compare(EngineKind::gpu, &posing);
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            compare(EngineKind::cpu, nullptr);
        }
        hwy::SetSupportedTargetsForTest(0);
        CHECK(leapt.size() == 1);
        return *leapt.begin();
    }

    std::int64_t conform(const std::string& settings, const LeapOptions& options, int generations) const {
        return conform(settings, options, [=](Engine& engine) { engine.advance(generations); });
    }
};

} // namespace

TEST_CASE_METHOD(Leaping, "a leap changes no cell or trail, whatever the rule, the edges and the storage") {
    const LeapOptions in_tiles{{.batch = 5, .tile = 128, .fuse = 3}, 12};
    const LeapOptions whole{{.fuse = 1}, 12};
    CHECK(conform("size=140x133 v1=0.9 v0=0.4", in_tiles, 110) > 50);
    CHECK(conform("size=70x20 v1=0.9 v0=0.4 edges=dead rain=3000", whole, 110) > 50);
    CHECK(conform("size=140x133 v1=0.9 v0=0.4 red-rule=MNCA/1,g1/a0-1=0,a4-8=0,a3=1,b4-8=0", in_tiles, 70) > 30);
    CHECK(conform("size=140x133 v1=0.9 v0=0.4 edges=klein:y", in_tiles, 110) > 50);
    CHECK(conform("size=40 v1=0.9 v0=0.4 edges=sphere rain=3000 red-rule=345/2/4", whole, 110) > 50);
    CHECK(conform("size=33x20 v1=1 v0=0.7 red-rule=345/2/4 green-rule=B2-a/S12 blue-rule=/2/25", whole, 110) > 50);
    CHECK(conform("size=40x30 v1=1 v0=0.7 density=0.5 rule=R2,C3,S8-13,B10-12", whole, 70) > 30);
    CHECK(conform("size=20x9x7 v1=0.9 v0=0.4 soup=uniform density=0.3 rule=3D4..9/5..7", whole, 70) > 30);
}

TEST_CASE_METHOD(Leaping, "a long run leaps by itself, with slow rates too, and a short one does not") {
    const LeapOptions plain{{.fuse = 1}};
    CHECK(conform("size=48x24", plain, 2000) > 1500);
    CHECK(conform("size=24x16 v1=0.05 v0=0.01", plain, 5000) > 3000);
    CHECK(conform("size=48x24", plain, 300) == 0);
    CHECK(conform("size=48x24", {{.fuse = 1, .may_leap = false}}, 700) == 0);
}

TEST_CASE_METHOD(Leaping, "where trails do not forget, a leap falls back") {
    const LeapOptions eager{{.fuse = 1}, 8};
    CHECK(conform("size=40x20 v0=0", eager, 100) == 0);
    CHECK(conform("size=40x20 trail=transition", eager, 100) == 0);
    CHECK(conform("size=40x20 v1=0.004 v0=0.001", eager, 100) == 0);
}

TEST_CASE_METHOD(Leaping, "one blinker at equal rates, in the far corner of a world that forgets, stops a leap") {
    const bool has_blinker = GENERATE(false, true);
    const auto script = [=](Engine& engine) {
        sketch(engine, 0, {5, 5}, "oo$oo");
        sketch(engine, 2, {127, 128}, has_blinker ? "ooo" : "o.o");
        engine.advance(61);
    };
    const LeapOptions options{{.tile = 128, .fuse = 1}, 8};
    CHECK((conform("size=130 density=0 v1=0.25 v0=0.25", options, script) == 0) == has_blinker);
}

TEST_CASE_METHOD(Leaping, "looks, edits, changes and restarts end a leap wherever it is") {
    const auto script = [](Engine& engine) {
        World world = engine.world();
        engine.advance(40);
        engine.restart(world);
        engine.advance(50);
        static_cast<void>(trails_of(engine, 1));
        for (int i = 0; i < 45; ++i) {
            engine.advance(1);
            static_cast<void>(engine.population());
        }
        sketch(engine, 0, {3, 3}, ".oo$oo.$.o.");
        engine.advance(41);
        world.v0 = 0.5F;
        world.rules = world_of("rule=B36/S23").rules;
        engine.change(world);
        engine.advance(43);
        engine.set_generation(7);
        engine.advance(2);
    };
    CHECK(conform("size=50x30 v1=0.9 v0=0.4 rain=2000", {{.fuse = 1}, 10}, script) > 60);
}
