#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/spread/team.hpp"
#include "support/programs.hpp"
#include "support/stencils.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

using Script = std::function<void(Engine&)>;

/// In strides that end inside rounds and on their ends.
void advance_unevenly(Engine& engine) {
    for (const int generations : {1, 2, 5, 8, 3}) {
        engine.advance(generations);
    }
}

class Spreading : public DebugContext {
public:
    /// Plays the script on the reference and on a spread world, and compares the ends.
    Method conform(const World& world, int processes, EngineKind kind, const Script& script = advance_unevenly,
                   bool leaps = false) {
        INFO(spread::text_of(world).substr(0, 400) << "in " << processes << " processes on " << to_string(kind));
        const auto expected = make_engine(world, {.kind = EngineKind::reference}, nullptr);
        script(*expected);
        const EngineRegistry engines(leaps ? leaping(backends_on(&device())) : backends_on(&device()));
        Team team(processes, {}, leaps);
        const auto engine = team.spread(world, {.kind = kind, .tile = tile, .fuse = 1}, engines);
        script(*engine);
        CHECK(expected->population() != Population{});
        CHECK(engine->population() == expected->population());
        CHECK_THAT(check::first_color_difference(*engine, *expected), is_empty());
        CHECK_THAT(first_difference(*engine, *expected), is_empty());
        share_stepped = engine->share_stepped();
        return engine->method();
    }

    std::optional<Index> tile;
    /// Of the last world.
    double share_stepped = 1;
    OpenGlBackends context{device()};
};

} // namespace

TEST_CASE_METHOD(Spreading, "one to five processes make the cells and trails of one, in parts of uneven sizes") {
    const int processes = GENERATE(1, 2, 3, 4, 5);
    const std::string edges = GENERATE("wrap", "dead");
    for (const int height : {3, 47, 1291}) { // With fewer layers than processes, without rims, and with.
        conform(world_of(fmt::format("size=133x{} edges={} rain=2000", height, edges)), processes, EngineKind::cpu);
    }
}

TEST_CASE_METHOD(Spreading, "every family of rules can be spread") {
    const EngineKind kind = GENERATE(EngineKind::cpu, EngineKind::gpu);
    for (const char* const settings :
         {"size=70x401 soup=patchy red-rule=345/2/4 green-rule=B2-a/S12 blue-rule=B0123/S01", "size=40x9 trail=off",
          "size=40x803 edges=dead density=0.5 rule=R2,C3,S8-13,B10-12", "size=40x401 rule=WireWorld rain=3000",
          "size=40x401 trail=transition red-rule=MNCA/1,g1/a0-1=0,a4-8=0,a3=1,b4-8=0",
          "size=30x701 rain=900 rule=Lenia/R5,T4/m0.25,s0.05", "size=30x11 edges=dead rule=Lenia/R5,T4/m0.25,s0.05",
          "size=9x7x401 soup=uniform density=0.3 rain=900 rule=3D4..9/5..7",
          "size=20x19x17 edges=dead soup=center:9 rule=3D4..9/5..7"}) {
        conform(world_of(settings), 3, kind);
    }
}

TEST_CASE_METHOD(Spreading, "a rim may lie across two bands") {
    tile = 128;
    conform(world_of("size=140x508 red-rule=345/2/4"), 2, EngineKind::gpu); // Slabs of 260 rows, and halos of 3.
}

TEST_CASE_METHOD(Spreading, "the plain engines can be spread too") {
    conform(world_of("size=40x401 rain=3000"), 3, GENERATE(EngineKind::reference, EngineKind::textbook));
}

TEST_CASE_METHOD(Spreading, "a radius may be wider than a part, and than the world") {
    const std::string rule = "rule=R9,C0,M1,S100-230,B120-190 density=0.5 rain=9000";
    conform(world_of("size=60x23 " + rule), 5, EngineKind::cpu);
    conform(world_of("size=60x23 edges=dead " + rule), 5, EngineKind::cpu);
    conform(world_of("size=60x7 " + rule), 2, EngineKind::gpu);
}

TEST_CASE_METHOD(Spreading, "masks, emitters and repeated rain fall where they do on one process") {
    const EngineKind kind = GENERATE(EngineKind::cpu, EngineKind::gpu);
    conform(with_random_stencils(world_of("size=300x401 rain=900 symmetry=quad")), 3, kind);
    conform(with_random_stencils(world_of("size=50x40 rule=Lenia/R5,T4/m0.25,s0.05")), 2, kind);
}

TEST_CASE_METHOD(Spreading, "a leap goes on while halos arrive") {
    const EngineKind kind = GENERATE(EngineKind::cpu, EngineKind::gpu);
    const auto leap = [](Engine& engine) {
        engine.advance(101);
        engine.advance(62);
    };
    for (const char* const size : {"size=40x30", "size=40x701 rain=900 red-rule=345/2/4"}) {
        const World world = world_of(fmt::format("{} v1=0.9 v0=0.4", size));
        CHECK(conform(world, 2, kind, leap, true).leapt > 50);
    }
    CHECK(conform(world_of("size=40x701 v0=0"), 2, kind, leap, true).leapt == 0);
}

TEST_CASE_METHOD(Spreading, "a glider from another process wakes ash") {
    const auto script = [](Engine& engine) {
        sketch(engine, 0, {60, 358}, "oo$oo");
        sketch(engine, 0, {30, 328}, ".o$..o$ooo");
        sketch(engine, 1, {9, 349}, "ooo");
        engine.advance(125);
        CHECK(engine.population()[0] != 9);
    };
    conform(world_of("size=100x700 density=0 v1=0.9 v0=0.4"), 2, GENERATE(EngineKind::cpu, EngineKind::gpu), script,
            true);
    CHECK(share_stepped < 0.8);
}

TEST_CASE_METHOD(Spreading, "a spread world can be edited, changed and restarted in the middle of a round") {
    const World world = world_of("size=50x1100");
    conform(world, 2, EngineKind::cpu, [&](Engine& engine) {
        engine.advance(3);
        sketch(engine, 0, {5, 548}, "ooooo$o.o.o$ooooo$oo");
        engine.advance(2);
        engine.change(world_of("size=50x1100 v1=0.1 rain=3000"));
        engine.advance(2);
        engine.change(world_of("size=50x1100 v0=0.3 rain=3000 rule=B36/S23"));
        engine.set_generation(1000);
        engine.advance(13);
    });
    conform(world, 2, EngineKind::cpu, [&](Engine& engine) {
        engine.advance(3);
        engine.restart(world_of("size=50x1100 seed=7 density=0.2"));
        engine.advance(9);
    });
}

TEST_CASE_METHOD(Spreading, "halos take a bit a cell") {
    const Method method = conform(world_of("size=256x1024"), 2, EngineKind::cpu, [](Engine& one) { one.advance(80); });
    // Each of two parts sends 8 rows each way, of three channels, before ten rounds and after the last.
    CHECK(method.halo_bytes == 2 * 2 * 8 * 3 * (256.0 / 8) * 11 / 80);
}

TEST_CASE_METHOD(Spreading, "what cannot be spread is refused by name, and the processes can go on") {
    Team team(2, {.most_bytes = 200 << 20});
    const auto refused = [&](const std::string& settings, const EngineOptions& options = {.kind = EngineKind::cpu}) {
        return refusal([&] { return team.spread(world_of(settings), options, context); });
    };
    CHECK_THAT(refused("edges=klein"), mentions("not for twisted or shifted edges (--edges klein)"));
    CHECK_THAT(refused("edges=infinite"), mentions("not for an infinite side"));
    CHECK_THAT(refused("", {.kind = EngineKind::hashlife}), mentions("hashlife"));
    CHECK_THAT(refused("", {.kind = EngineKind::cpu, .keep_trails = KeepTrails::view}), mentions("--keep-trails"));
    CHECK_THAT(refused("size=8192"), mentions("a part of 8192x4160 needs") && mentions("--trail off"));
    CHECK(refused("size=8192 trail=off") == "(accepted)");
}

TEST_CASE_METHOD(Spreading, "a spread program knows where and when it is, and takes a parameter's change") {
    const EngineKind kind = GENERATE(EngineKind::cpu, EngineKind::gpu);
    for (const char* head : {"states 5", "levels 99"}) {
        const std::string rule = as_word(
            fmt::format("rule a; {}; param p = 0 in 0..1; "
                        "next = (own[1, -2] + ahead[0, 1] + y + height + map + generation + random(3) + p) % states;",
                        head));
        for (const char* shape : {"size=40x701", "size=40x11 edges=dead"}) {
            World world = with_random_map(world_of(fmt::format("{} rule={}", shape, rule)));
            conform(world, 3, kind, [world](Engine& engine) {
                World changed = world;
                changed.parameters = {{"p", 1}};
                advance_unevenly(engine);
                engine.change(changed);
                engine.advance(3);
            });
        }
    }
}
