#include "cli/check/difference.hpp"
#include "engine/conformance/contenders.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/simulator/copy_world.hpp"
#include "support/programs.hpp"
#include "support/random_rules.hpp"
#include "support/stencils.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

#include <numeric>

using namespace chromalife;
using namespace chromalife::test;

namespace {

class InView : public DebugContext {
public:
    /// Its patches are as small as they can be, and it stores one row of them.
    [[nodiscard]] std::unique_ptr<Engine> in_view(const World& world, EngineKind kind) const {
        EngineRegistry engines(backends_on(&device()));
        engines.most_trails_in_view = 1;
        return engines.make_engine(world, {.kind = kind, .tile = 128, .fuse = 1, .keep_trails = KeepTrails::view});
    }

    /// It is held to the reference by other tests, and is fast enough for worlds that are wider than a halo.
    [[nodiscard]] static std::unique_ptr<Engine> keeping_all(const World& world) {
        return make_engine(world, {.kind = EngineKind::cpu, .may_leap = false}, nullptr);
    }

    void conform(const std::string& settings, const Contenders::Script& script,
                 std::vector<EngineKind> kinds = {EngineKind::cpu, EngineKind::gpu}) const {
        const World world = world_of(settings);
        std::erase_if(kinds,
                      [&](EngineKind kind) { return kind == EngineKind::cpu ? is_second_driver() : !gpu_runs(world); });
        if (kinds.empty()) {
            return;
        }
        INFO(settings);
        const auto expected = world.size.cells() < 10'000 ? make_engine(world, {.kind = EngineKind::reference}, nullptr)
                                                          : keeping_all(world);
        script(*expected);
        CHECK(std::ranges::min(expected->population()) > 0);
        for (const EngineKind kind : kinds) {
            INFO("on " << to_string(kind));
            const auto engine = in_view(world, kind);
            script(*engine);
            CHECK_THAT(check::first_color_difference(*engine, *expected), is_empty());
            CHECK_THAT(first_difference(*engine, *expected), is_empty());
            CHECK(engine->inexact_trails() == 0);
        }
    }

    void conform(const std::string& settings, int generations) const {
        conform(settings, [=](Engine& engine) { engine.advance(generations); });
    }
};

std::vector<float> trails_in(Engine& engine, int channel, const Box& box) {
    std::vector<float> trails(box.size.cells());
    engine.read_trails(channel, box, trails);
    return trails;
}

Index count_unequal_trails(Engine& one, Engine& other) {
    Index count = 0;
    for (int channel = 0; channel < channel_count; ++channel) {
        const std::vector<float> trails = trails_of(one, channel);
        count += std::inner_product(trails.begin(), trails.end(), trails_of(other, channel).begin(), Index{0},
                                    std::plus(), std::not_equal_to());
    }
    return count;
}

} // namespace

TEST_CASE_METHOD(InView, "rebuilt trails are exact, whatever the rule, the edges and the size") {
    const int generations = GENERATE(0, 7, 250);
    conform("size=70x20 v1=0.9 v0=0.4", generations);
    conform("size=3500x140 v1=0.9 v0=0.4", generations);
    conform("size=901x777 v1=0.9 v0=0.4 edges=dead rain=300", generations);
    conform("size=700x650 v1=1 v0=0.7 red-rule=345/2/4 green-rule=B2-a/S12 blue-rule=/2/25 rain=100", generations);
    conform("size=150x900 v1=1 v0=0.7 density=0.5 rule=R2,C3,S8-13,B10-12", generations);
}

TEST_CASE_METHOD(InView, "rebuilt trails are exact on every twist, under rules that are not symmetric") {
    // The CPU makes these trails whichever engine has the cells, so one twist on the other is enough.
    for (int kind = 0; kind < twisted_kinds; ++kind) {
        conform(fmt::format("v1=1 v0=0.7 rain=100 red-rule=B2/S34H green-rule=Langtons-Ant blue-rule=B2/S13H edges={}",
                            twisted_grid(kind, 801, 400, 333)),
                [](Engine& engine) { engine.advance(20); }, {kind == 2 ? EngineKind::gpu : EngineKind::cpu});
    }
    conform("size=802x500 v1=1 v0=0.7 density=0.5 edges=klein:x+1 rule=R2,C3,S8-13,B10-12", 20);
    conform("size=30x20 v1=1 v0=0.7 edges=klein:y rule=B2/S34H", 250);
}

TEST_CASE_METHOD(InView, "rebuilt trails are exact where channels count each other, also if they did not at first",
                 "[compute]") {
    constexpr const char* coupled =
        "red-rule=MNCA/1,g1-2/a0-1=0,a4-8=0,a3=1,b12-20=0 blue-rule=MNCA/1,r1/a0-1=0,a4-8=0,a3=1,b5-8=0";
    conform(fmt::format("size=700x520 v1=1 v0=0.7 rain=100 edges={} {}", GENERATE("wrap", "klein"), coupled), 30);
    conform("size=600x300 v1=1 v0=0.7", [=](Engine& engine) {
        engine.advance(5);
        engine.change(world_of(fmt::format("size=600x300 v1=1 v0=0.7 {}", coupled)));
        engine.advance(5);
    });
}

TEST_CASE_METHOD(InView, "Lenia's rebuilt afterglow is exact, with rain, edits and a mask") {
    const std::string rule = "rule=Lenia/R4,T4/m0.25,s0.05+m0.3,s0.08,r0.6,c01";
    conform("size=90x70 v0=0.2 rain=300 edges=klein " + rule, 70);
    conform("size=600x200 soup=uniform rain=300 trail=transition " + rule, [](Engine& engine) {
        engine.advance(3);
        engine.place_cells(1, {{127, 127}, {2, 1}}, std::array<std::uint8_t, 2>{200, 90});
        engine.advance(3);
    });
    const World masked = with_random_stencils(world_of("size=300x60 soup=uniform " + rule));
    const auto expected = keeping_all(masked);
    const auto engine = in_view(masked, EngineKind::cpu);
    expected->advance(5);
    engine->advance(5);
    CHECK_THAT(first_difference(*engine, *expected), is_empty());
}

TEST_CASE_METHOD(InView, "at the article's rates a long run ends on exact trails") {
    conform("size=300x260", 1500);
}

TEST_CASE_METHOD(InView, "edits, rain and new rates or rules are replayed", "[compute]") {
    const int before = GENERATE(0, 3, 200);
    conform("size=600x520 v1=0.9 v0=0.2 rain=200", [=](Engine& engine) {
        World world = engine.world();
        engine.advance(before);
        sketch(engine, 0, {126, 126}, ".oo$oo.$.o.");
        sketch(engine, 1, {599, 519}, "ooo$o.o");
        engine.advance(5);
        engine.write_trails(2, {{250, 3}, {2, 1}}, std::array{0.123F, 1.0F});
        world.v0 = 0.11F;
        world.rain = 900;
        engine.change(world);
        engine.advance(2);
        world.rules = world_of("rule=R2,C2,S6-11,B8-10,NC").rules;
        world.seed = 5;
        engine.change(world);
        engine.advance(2);
    });
}

TEST_CASE_METHOD(InView, "a restart forgets the history") {
    conform("size=300x260 v1=0.9 v0=0.2", [](Engine& engine) {
        engine.advance(300);
        static_cast<void>(trails_of(engine, 0));
        World world = engine.world();
        world.seed = 9;
        engine.restart(world);
        engine.advance(3);
    });
}

TEST_CASE_METHOD(InView, "a world moves in and out with its trails, even ones that never forget") {
    const World world = world_of("size=300x260 trail=transition");
    const auto all = keeping_all(world);
    all->advance(500);
    const auto engine = in_view(without_soup(world), EngineKind::cpu);
    copy_world(*all, *engine);
    all->advance(20);
    engine->advance(20);
    const auto again = keeping_all(without_soup(world));
    copy_world(*engine, *again);
    CHECK_THAT(first_difference(*again, *all), is_empty());
    CHECK(engine->inexact_trails() == 0);
}

TEST_CASE_METHOD(InView, "every trail that is wrong is counted as inexact, and only once") {
    const World world = world_of(fmt::format("size=300x260 {}", GENERATE("trail=transition", "v0=0", "v1=0.1 v0=0.1")));
    const auto all = keeping_all(world);
    const auto engine = in_view(world, EngineKind::cpu);
    all->advance(1500);
    engine->advance(1500);
    const Index wrong = count_unequal_trails(*engine, *all);
    const std::int64_t counted = engine->inexact_trails();
    CHECK(wrong > 0);
    CHECK(counted >= wrong);
    CHECK(counted < channel_count * world.size.cells());
    CHECK(count_unequal_trails(*engine, *all) == wrong);
    CHECK(engine->inexact_trails() == counted);
    CHECK(cells_of(*engine, 0) == cells_of(*all, 0));
}

TEST_CASE_METHOD(InView, "trails that never forget stay exact for as long as they are looked at") {
    const World world = world_of("size=900x700 trail=transition");
    const Box view{{300, 140}, {100, 100}};
    const auto all = keeping_all(world);
    const auto engine = in_view(world, EngineKind::cpu);
    for (int look = 0; look < 12; ++look) {
        CHECK(trails_in(*engine, 1, view) == trails_in(*all, 1, view));
        all->advance(100);
        engine->advance(100);
    }
    CHECK(engine->inexact_trails() == 0);
}

TEST_CASE_METHOD(InView, "a volume and the plain engines refuse it by name") {
    CHECK_THROWS_WITH(in_view(world_of("size=20 rule=4555"), EngineKind::cpu), mentions("not for 3D rules"));
    CHECK_THROWS_WITH(in_view(world_of("size=20"), EngineKind::reference), mentions("--engine gpu or cpu"));
}

TEST_CASE_METHOD(InView, "the colors of cells without trails, which a far view shows, are the reference's") {
    const World world = world_of("size=701x300 trail=off density=0.5 red-rule=345/2/4");
    const auto expected = make_engine(world, {.kind = EngineKind::reference}, nullptr);
    const auto engine = make_engine(world, {.kind = GENERATE(EngineKind::cpu, EngineKind::gpu)}, &device());
    expected->advance(2);
    engine->advance(2);
    CHECK_THAT(check::first_color_difference(*engine, *expected), is_empty());
}

TEST_CASE_METHOD(InView, "rebuilt trails are exact under programs that read the place, the time and chance",
                 "[programs]") {
    for (const char* head : {"states 3", "levels 9"}) {
        const std::string rule = as_word(fmt::format("rule a; {}; param p = 0 in 0..1; next = (ahead[1, -1] + x / 3 + "
                                                     "y / 2 + generation + random(2) + p) % states;",
                                                     head));
        for (const char* edges : {"wrap", "klein"}) {
            const std::string settings = fmt::format("size=300x270 v1=1 v0=0.7 edges={} rule={}", edges, rule);
            conform(settings, [&](Engine& engine) {
                engine.advance(9);
                engine.change(world_of(settings + " set=p=1"));
                engine.advance(2);
            });
        }
    }
}
