#include "cli/check/difference.hpp"
#include "core/world/extent.hpp"
#include "core/world/rule_string.hpp"
#include "engine/conformance/contenders.hpp"
#include "engine/plane/plane_engine.hpp"
#include "formats/checkpoint.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/simulator/copy_world.hpp"
#include "support/random_trees.hpp"
#include "support/worlds.hpp"

#include "core/world/support.hpp"
#include "support/programs.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

template <typename Value, typename Owner>
std::vector<Value> values_in(Engine& engine, void (Owner::*read)(int, const Box&, std::span<Value>), int channel,
                             const Box& box) {
    std::vector<Value> values(box.size.cells());
    (engine.*read)(channel, box, values);
    return values;
}

/// Compares a box of one engine with one of the same size in another.
void check_same_in(Engine& engine, const Box& box, Engine& expected, const Box& its_box) {
    for (int channel = 0; channel < channel_count; ++channel) {
        INFO("in channel " << channel);
        CHECK((values_in(engine, &Engine::read_cells, channel, box) ==
               values_in(expected, &Engine::read_cells, channel, its_box)));
        if (engine.world().has_trails()) {
            CHECK((values_in(engine, &Engine::read_trails, channel, box) ==
                   values_in(expected, &Engine::read_trails, channel, its_box)));
        }
    }
    CHECK(engine.population() == expected.population());
    CHECK(engine.inexact_trails() == 0);
}

void check_same(Engine& engine, Engine& expected) {
    REQUIRE(engine.bounds() == expected.bounds());
    const Box box = surroundings(expected.world(), expected.bounds(), 40);
    check_same_in(engine, box, expected, box);
}

std::string checkpoint_of(Engine& engine) {
    std::string bytes;
    io::write_checkpoint(engine, "", false, [&](std::string_view some) { bytes += some; });
    return bytes;
}

void resume(Engine& engine, const World& stored, std::string checkpoint) {
    io::Input input("the checkpoint", std::move(checkpoint));
    engine.set_generation(io::read_checkpoint_header(input).generation);
    const io::TrailGaps gaps = io::read_checkpoint_state(input, stored, &engine);
    CHECK(gaps.guesses == 0);
}

constexpr std::string_view gosper_gun =
    "........................o$......................o.o$............oo......oo............oo$"
    "...........o...o....oo............oo$oo........o.....o...oo$oo........o...o.oo....o.o$"
    "..........o.....o.......o$...........o...o$............oo";

void put(Engine& engine, int channel, Point origin, std::string_view rows) {
    Point at = origin;
    for (const char symbol : rows) {
        if (symbol == 'o') {
            engine.place_cells(channel, {at, {1, 1}}, std::array<std::uint8_t, 1>{1});
        }
        at = symbol == '$' ? Point{origin.x, at.y + 1} : Point{at.x + 1, at.y};
    }
}

class Plane : public DebugContext {
public:
    [[nodiscard]] static std::vector<EngineOptions> ways_to_run(const World& world) {
        std::vector<EngineOptions> ways{{.kind = EngineKind::cpu, .tile = 128, .threads = 2},
                                        {.kind = EngineKind::cpu, .keep_trails = KeepTrails::all},
                                        {.kind = EngineKind::gpu, .fuse = 2}};
        if (suits(world, Way::hashlife)) {
            ways.push_back({.kind = EngineKind::hashlife});
        }
        return ways;
    }

    [[nodiscard]] std::unique_ptr<Engine> start(const World& world, const EngineOptions& options) const {
        return make_engine(world, options, &device());
    }

    /// Holds every engine to the reference on the same unbounded world.
    void conform(const std::string& settings, const Contenders::Script& script) const {
        INFO(settings);
        conform(world_of(settings), script);
    }

    void conform(const World& world, const Contenders::Script& script) const {
        if (!gpu_runs(world)) {
            return;
        }
        const auto expected = start(world, {.kind = EngineKind::reference});
        script(*expected);
        CHECK(std::ranges::max(expected->population()) > 0);
        for (const EngineOptions& options : ways_to_run(world)) {
            if (is_second_driver() && options.kind != EngineKind::gpu) {
                continue;
            }
            INFO("on " << to_string(options.kind) << (options.keep_trails ? ", keeping all trails" : ""));
            const auto engine = start(world, options);
            script(*engine);
            check_same(*engine, *expected);
        }
    }

    /// The same for a soup, and holds that reference to one on a bounded world whose edges the soup never reaches.
    void conform(const std::string& settings, int generations) const {
        conform(settings, [=](Engine& engine) { engine.advance(generations); });
        INFO(settings);
        const World world = world_of(settings);
        const auto unbounded = start(world, {.kind = EngineKind::reference});
        const Box box = surroundings(world, whole(world.size), Index{generations} * world.radius() + 1);
        const auto bounded = start(without_soup(cut_out(world, box.size)), {.kind = EngineKind::reference});
        for (int channel = 0; channel < channel_count; ++channel) {
            bounded->place_cells(channel, whole(box.size), values_in(*unbounded, &Engine::read_cells, channel, box));
        }
        unbounded->advance(generations);
        bounded->advance(generations);
        check_same_in(*unbounded, box, *bounded, whole(box.size));
    }
};

} // namespace

TEST_CASE_METHOD(Plane, "on the plane every engine equals a large world with dead edges, in every family") {
    conform("edges=infinite size=40x30", 70);
    conform("edges=infinite size=30x20 trail=transition red-rule=345/2/4 green-rule=B2-a/S12 blue-rule=/2/25", 20);
    conform("edges=infinite size=20x30 trail=off red-rule=B2/S34H green-rule=B13/S012V blue-rule=B2/S", 20);
    conform("edges=infinite size=40x30 density=0.5 v0=0 rule=R2,C3,S8-13,B10-12", 20);
    conform("edges=infinite size=6x5 density=0.5 rule=R33,C2,S5-80,B10-60,NN", 1);
}

TEST_CASE_METHOD(Plane, "a world with one infinite side equals a long one") {
    conform("edges=wrap:infinite-x size=10x67", 35);
    conform("edges=wrap:infinite-y size=131x6", 35);
    conform("edges=dead:infinite-x size=20x9 red-rule=345/2/4", 35);
    conform("edges=dead:infinite-y size=70x6", 35);
    conform("edges=wrap:infinite-y size=3x12 density=0.5 rule=R2,C3,S8-13,B10-12", 3);
}

TEST_CASE_METHOD(Plane, "a wide soup is cut into pieces that join again") {
    const World world = world_of("edges=infinite size=2500x900 trail=off");
    const auto engine = start(world, {.kind = GENERATE(EngineKind::cpu, EngineKind::gpu), .fuse = 1});
    const Box box = widened(whole(world.size), {80, 80});
    const auto bounded = start(without_soup(cut_out(world, box.size)), {.kind = EngineKind::cpu});
    for (int channel = 0; channel < channel_count; ++channel) {
        bounded->place_cells(channel, whole(box.size), values_in(*engine, &Engine::read_cells, channel, box));
    }
    engine->advance(70);
    bounded->advance(70);
    check_same_in(*engine, box, *bounded, whole(box.size));
}

TEST_CASE_METHOD(Plane, "rain, edits and changes anywhere on the plane are part of its history") {
    conform("edges=infinite size=40x30 rain=3000 v1=0.9 v0=0.3", [](Engine& engine) { engine.advance(200); });
    conform("edges=infinite size=20 v1=0.9 v0=0.3", [](Engine& engine) {
        World world = engine.world();
        put(engine, 0, {-300, -257}, "ooo$o..$.o.");
        engine.advance(250);
        put(engine, 1, {255, -1}, ".oo$oo.$.o.");
        engine.advance(3);
        world.v0 = 0.2F;
        world.rules[1] = world_of("rule=B36/S23").rules[0];
        engine.change(world);
        engine.advance(2);
    });
}

TEST_CASE_METHOD(Plane, "equal channels share their trails until one is edited") {
    conform("edges=infinite density=0 blue-rule=B36/S23", [](Engine& engine) {
        CellTreeBuilder builder;
        builder.add({{-1, -1}, {3, 3}}, std::array<std::uint8_t, 9>{0, 1, 1, 1, 1, 0, 0, 1, 0});
        const auto tree = std::make_shared<const CellTree>(builder.finish());
        engine.unbounded()->go_to({0, {tree, tree, tree}});
        engine.advance(30);
        static_cast<void>(values_in(engine, &Engine::read_trails, 1, {{-9, -9}, {20, 20}}));
        put(engine, 1, {2, 2}, "ooo");
        engine.advance(5);
    });
}

TEST_CASE_METHOD(Plane, "empty space costs nothing, however much of it there is") {
    constexpr Index far = Index{1} << 40;
    const World world = world_of("edges=infinite density=0");
    const auto script = [](Engine& engine) {
        put(engine, 0, {-far, -far}, "ooo$o..$.o.");
        put(engine, 0, {far, far}, ".o.$..o$ooo");
        engine.advance(400);
    };
    const auto expected = start(world, {.kind = EngineKind::reference});
    script(*expected);
    CHECK(expected->bounds() == Box{{-far - 100, -far - 100}, {2 * far + 203, 2 * far + 203}});
    for (const EngineOptions& options : ways_to_run(world)) {
        INFO("on " << to_string(options.kind));
        const auto engine = start(world, options);
        script(*engine);
        const auto resumed = start(world, options);
        resume(*resumed, world, checkpoint_of(*engine));
        CHECK(resumed->bounds() == expected->bounds());
        for (const Index place : {-far - 120, far + 80}) {
            check_same_in(*resumed, {{place, place}, {40, 40}}, *expected, {{place, place}, {40, 40}});
        }
    }
}

TEST_CASE_METHOD(Plane, "a world goes from any engine to any other, directly or through a checkpoint") {
    const World world = world_of(fmt::format("edges=infinite size=30x20 red-rule=345/2/4 {}",
                                             GENERATE("v1=0.9 v0=0.3", "trail=transition", "trail=off")));
    const auto expected = start(world, {.kind = EngineKind::reference});
    auto engine = start(world, {.kind = EngineKind::reference});
    for (const EngineOptions& options : ways_to_run(world)) {
        for (const bool is_direct : {true, false}) {
            INFO("to " << to_string(options.kind) << (is_direct ? "" : " through a checkpoint"));
            expected->advance(9);
            engine->advance(9);
            auto next = start(without_soup(world), options);
            is_direct ? copy_world(*engine, *next) : resume(*next, world, checkpoint_of(*engine));
            engine = std::move(next);
            check_same(*engine, *expected);
        }
    }
}

TEST_CASE_METHOD(Plane, "a bounded world opens out onto the plane, and closes again only if no cell would be lost") {
    const auto bounded = start(world_of("size=40x30 edges=dead"), {.kind = EngineKind::cpu});
    bounded->advance(20);
    const auto opened = start(world_of("size=40x30 edges=infinite density=0"), {.kind = EngineKind::cpu});
    copy_world(*bounded, *opened);
    check_same_in(*opened, {{}, {40, 30}}, *bounded, {{}, {40, 30}});
    const auto closed = start(world_of("size=40x30 density=0"), {.kind = EngineKind::cpu});
    copy_world(*opened, *closed);
    CHECK_THAT(first_difference(*closed, *bounded), is_empty());
    opened->advance(20);
    CHECK_THAT(refusal([&] { copy_world(*opened, *closed); }), mentions("outside"));
}

TEST_CASE_METHOD(Plane, "after a jump the trails are exact, in a checkpoint too") {
    const World world = world_of("edges=infinite density=0");
    const auto script = [](Engine& engine, std::int64_t generations) {
        put(engine, 0, {}, gosper_gun);
        engine.advance(generations);
    };
    // Near the gun, all repeats every 30 generations.
    const auto early = start(world, {.kind = EngineKind::reference});
    script(*early, 1000);
    const auto engine = start(world, {.kind = EngineKind::hashlife});
    script(*engine, 1'000'000'000);
    CHECK(engine->population()[0] == 166'666'713);
    const auto resumed = start(world, {.kind = EngineKind::hashlife});
    const std::string checkpoint = checkpoint_of(*engine);
    CHECK(checkpoint.size() < 100'000);
    resume(*resumed, world, checkpoint);
    const Box near{{-10, -10}, {120, 120}};
    for (Engine* const one : {engine.get(), resumed.get()}) {
        CHECK((values_in(*one, &Engine::read_trails, 0, near) == values_in(*early, &Engine::read_trails, 0, near)));
        CHECK(one->inexact_trails() == 0);
    }
    CHECK_THAT(refusal([&] { resume(*start(world, {.kind = EngineKind::reference}), world, checkpoint); }),
               mentions("--keep-trails view"));
}

TEST_CASE_METHOD(Plane, "trails that never forget are counted as guesses after a jump") {
    const auto engine = start(world_of("edges=infinite density=0 v0=0"), {.kind = EngineKind::hashlife});
    put(*engine, 0, {}, ".o.$..o$ooo");
    engine->advance(1'000'000);
    static_cast<void>(values_in(*engine, &Engine::read_trails, 0, {{}, {10, 10}}));
    CHECK(engine->inexact_trails() == 100);
}

TEST_CASE_METHOD(Plane, "a pattern that outgrows its memory or its coordinates stops whole") {
    const EngineKind kind = GENERATE(EngineKind::cpu, EngineKind::hashlife, EngineKind::reference);
    const World world = world_of("edges=infinite size=20 rule=B2/S trail=off");
    const auto engine = start(world, {.kind = kind, .most_bytes = (kind == EngineKind::reference ? 1 : 4) << 20});
    const auto grow = [&] {
        for (int turn = 0; turn < 1000; ++turn) {
            engine->advance(64);
        }
    };
    CHECK_THROWS_AS(grow(), Outgrown);
    const auto expected = start(world, {.kind = EngineKind::cpu});
    expected->advance(engine->generation());
    CHECK(engine->generation() > 0);
    CHECK(engine->population() == expected->population());

    const auto at_end = start(world_of("edges=infinite density=0 trail=off"), {.kind = kind});
    put(*at_end, 0, {max_coordinate - 200, 0}, ".o.$..o$ooo");
    CHECK_THROWS_AS(at_end->advance(1000), Outgrown);
    CHECK(at_end->population()[0] == 5);
}

TEST_CASE_METHOD(Plane, "what cannot run on the plane is refused by name") {
    CHECK_THAT(refusal([] { return world_of("edges=infinite rule=B03/S23"); }), mentions("B0"));
    CHECK_THAT(refusal([] { return world_of("edges=infinite rule=4555"); }), mentions("3D"));
    const auto refused = [&](const char* settings, const EngineOptions& options) {
        return refusal([&] { return start(world_of(settings), options); });
    };
    CHECK_THAT(refused("edges=infinite", {.kind = EngineKind::textbook}), mentions("--engine gpu"));
    CHECK_THAT(refused("size=20", {.kind = EngineKind::hashlife}), mentions("--edges infinite"));
    CHECK_THAT(refused("edges=:T0,20", {.kind = EngineKind::hashlife}), mentions("--engine gpu or cpu"));
    CHECK_THAT(refused("edges=infinite rain=5", {.kind = EngineKind::hashlife}), mentions("rain"));
    CHECK_THAT(refused("edges=infinite rule=R2,C2,S6-11,B8-10,NC", {.kind = EngineKind::hashlife}),
               mentions("not for a radius over 1"));
    CHECK_THAT(refused("edges=infinite size=1000000", {.kind = EngineKind::cpu}), mentions("--size"));
}

TEST_CASE_METHOD(Plane, "rule trees and multiple neighborhoods run on the plane") {
    Dice dice(3);
    World world = world_of("size=12 edges=infinite");
    world.rules = {random_tree(dice, 4, 9, 2), random_tree(dice, 40, 5, 6), parse_rule("MNCA/1/a0-1=0,a4-8=0,a3=1")};
    conform(world, [](Engine& engine) {
        scatter_states(engine, {{-9, -5}, {14, 9}});
        engine.advance(3);
        engine.advance(18);
    });
    conform("size=16 edges=infinite rule=MNCA/1-2,3/a0-3=0,a6-7=1,b7-16=0", 6);
}

TEST_CASE_METHOD(Plane, "channels that count each other run on the plane, and one spreads into another that is empty") {
    const std::string rules =
        "red-rule=B3/S23 green-rule=MNCA/1,r1-2/a0-8=0,b3-4=1 blue-rule=MNCA/1,g1/a0-1=0,a4-8=0,a3=1,b3=1";
    for (const char* edges : {"infinite", "wrap:infinite-x", "dead:infinite-y"}) {
        conform(fmt::format("size=40x30 edges={} {}", edges, rules), 35);
    }
    conform("density=0 edges=infinite " + rules, [](Engine& engine) {
        put(engine, 0, {-3, -3}, ".o$..o$ooo");
        engine.advance(40);
    });
}

TEST_CASE_METHOD(Plane, "Lenia runs on the plane, with its afterglow and rain") {
    conform("size=20x14 soup=uniform edges=infinite rule=Lenia/R5,T4/m0.25,s0.05", 14);
    conform(
        "size=20x14 soup=uniform edges=wrap:infinite-x trail=transition rule=Lenia/R3,T4/m0.25,s0.05,c00+m0.2,s0.1,c01",
        5);
    const World world = world_of("size=40x30 density=0 rain=2000 edges=infinite rule=Lenia/R3,T4/m0.25,s0.05");
    const auto expected = start(world, {.kind = EngineKind::reference});
    expected->advance(6);
    for (const KeepTrails kept : {KeepTrails::all, KeepTrails::view}) {
        const auto engine = start(world, {.kind = EngineKind::cpu, .keep_trails = kept});
        engine->advance(6);
        CHECK(engine->population()[0] > 0);
        check_same(*engine, *expected);
    }
}

TEST_CASE_METHOD(Plane, "programs that keep empty space run on the plane, and know where and when they are",
                 "[programs]") {
    conform("size=30x20 edges=infinite rule=" + as_word(life_program), 35);
    const std::string body = "param most = 3 in 0..9; if (sum(moore(1), own) + ahead[2, -1] > 0) "
                             "next = (x * 3 + y * 5 + generation + random(3) + most + width) % 3 ? 0 : 2;";
    const char* const edges = GENERATE("infinite", "wrap:infinite-x");
    for (const char* head : {"states 3", "levels 3"}) {
        const std::string settings =
            fmt::format("size=9 edges={} rule={}", edges, as_word(fmt::format("rule spores; {}; {}", head, body)));
        conform(settings, [&](Engine& engine) {
            put(engine, 1, {-700, 2}, "ooo$oo");
            engine.advance(19);
            engine.change(world_of(settings + " set=most=4"));
            engine.advance(2);
        });
    }
    CHECK_THAT(refusal([] { return world_of("edges=infinite rule=" + as_word("rule a; next = x == 9;")); }),
               mentions("may fill empty space"));
}
