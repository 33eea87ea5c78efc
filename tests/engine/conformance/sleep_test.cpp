#include "cli/check/difference.hpp"
#include "engine/cells/packed/packed_engine.hpp"
#include "engine/conformance/contenders.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "support/stencils.hpp"
#include "support/worlds.hpp"
#include "system/gl/ledger.hpp"

#include <fmt/format.h>
#include <hwy/highway.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

class Sleeping : public DebugContext {
public:
    /// Plays the script without sleep, which the other tests hold to the reference, and with it on each tuned engine.
    /// Returns the largest share of the updates that one of them made.
    double conform(const World& world, const Contenders::Script& script) {
        const auto expected = make_engine(world, {.kind = EngineKind::cpu, .sleep = false, .may_leap = false}, nullptr);
        script(*expected);
        CHECK(expected->population() != Population{});
        CHECK(expected->share_stepped() == 1);

        gl::Device posing = device();
        posing.is_software = !options.tile;
        double share = 0;
        for (const EngineKind kind : kinds) {
            INFO("on " << to_string(kind));
            options.kind = kind;
            const auto engine = make_engine(world, options, &posing);
            if (is_forced) {
                force_sleep(*engine);
            }
            script(*engine);
            CHECK_THAT(check::first_color_difference(*engine, *expected), is_empty());
            CHECK_THAT(first_difference(*engine, *expected), is_empty());
            CHECK(engine->population() == expected->population());
            share = std::max(share, engine->share_stepped());
        }
        return share;
    }
    double conform(const std::string& settings, const Contenders::Script& script) {
        INFO(settings);
        return conform(world_of(settings), script);
    }
    /// In runs of odd and even lengths.
    double conform(const std::string& settings, int generations) {
        return conform(settings, [=](Engine& engine) {
            for (const int run : {generations / 2, 1, 2, 7, generations - generations / 2 - 10}) {
                engine.advance(run);
            }
        });
    }

    std::vector<EngineKind> kinds{EngineKind::cpu, EngineKind::gpu};
    EngineOptions options{.threads = 2, .fuse = 6, .may_leap = false};
    bool is_forced = true;
};

/// Its ash comes soon, with a few places that stay busy.
constexpr std::string_view thin_soup = "density=0.04 v1=0.9 v0=0.4";
/// A glider towards each corner, from the top left to the bottom right.
constexpr std::array gliders{"ooo$o..$.o.", "ooo$..o$.o.", ".o.$o..$ooo", ".o.$..o$ooo"};
constexpr std::string_view r_pentomino = ".oo$oo.$.o.";

} // namespace

TEST_CASE_METHOD(Sleeping, "sleep changes no cell or trail, at odd sizes and generations and on every kind of edge") {
    const auto with_gliders_at_edges = [](Engine& engine) {
        const Size size = engine.world().size;
        engine.advance(60);
        sketch(engine, 0, {9, 9}, gliders[0]);
        sketch(engine, 0, {size.width - 12, size.height - 12}, gliders[3]);
        sketch(engine, 1, {size.width - 9, 100}, gliders[1]);
        sketch(engine, 1, {200, size.height - 9}, gliders[2]);
        sketch(engine, 2, {7, 130}, gliders[2]);
        sketch(engine, 2, {300, 7}, gliders[1]);
        engine.advance(281);
    };
    for (const char* shape : {"size=512x256", "size=515x259", "size=515x259 edges=dead"}) {
        CHECK(conform(fmt::format("{} {}", thin_soup, shape), with_gliders_at_edges) < 0.8);
    }
    for (const char* shape : {"size=515x259 edges=klein", "size=515x259 edges=klein:y", "size=515x259 edges=cross",
                              "size=515x259 edges=wrap:x+77", "size=389 edges=sphere"}) {
        CHECK(conform(fmt::format("{} {}", thin_soup, shape), with_gliders_at_edges) < 0.9);
    }
    conform("size=13x5 rain=9000", 41);
    conform("size=33x700 density=0.2 edges=dead", 41);
}

TEST_CASE_METHOD(Sleeping, "blocks sleep across tiles and bands, with every kind of trail") {
    options.tile = 128;
    options.batch = 5;
    for (const char* trails : {"trail=off", "trail=transition", "v1=0.25 v0=0.25", "v0=0", "v1=0.5 v0=0.03"}) {
        CHECK(conform(fmt::format("size=515x259 {} {}", thin_soup, trails), 401) < 0.8);
    }
}

TEST_CASE_METHOD(Sleeping, "blocks sleep under every family of rules") {
    CHECK(conform("size=515x259 density=0.01 v0=0.4 red-rule=345/2/4 green-rule=B2-a/S12 blue-rule=B36/S23", 151) < 1);
    CHECK(conform("size=515x259 soup=center:40 trail=off red-rule=WireWorld green-rule=B2/S34H blue-rule=/2/25", 71) <
          0.8);
    kinds = {EngineKind::cpu};
    CHECK(conform("size=515x259 soup=center:40 density=0.5 trail=off red-rule=R5,C0,M1,S34..58,B34..45,NM "
                  "green-rule=Langtons-Ant "
                  "blue-rule=MNCA/5-7,1-3/a20-21=1,a38-62=0,b6-10=0,b17-24=1",
                  15) < 0.8);
}

TEST_CASE_METHOD(Sleeping, "blocks are stepped alike with every instruction set") {
    kinds = {EngineKind::cpu};
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        CHECK(conform(fmt::format("size=300x200 {} green-rule=B36/S23", thin_soup), 201) < 0.8);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE_METHOD(Sleeping, "a glider wakes ash through each side and corner of a block") {
    const int way = GENERATE(0, 1, 2, 3);
    const Point heading{way % 2 == 0 ? -1 : 1, way < 2 ? -1 : 1};
    const auto script = [=](Engine& engine) {
        // Blocks of both engines meet at (256, 128). The channels cross at that corner, at a side and at a top.
        constexpr std::array<Point, 3> crossings{Point{256, 128}, Point{256, 144}, Point{272, 128}};
        for (int channel = 0; const Point crossing : crossings) {
            sketch(engine, channel, {crossing.x + 3 * heading.x - 1, crossing.y + 3 * heading.y - 1}, "oo$oo");
            sketch(engine, channel++, {crossing.x - 70 * heading.x - 1, crossing.y - 70 * heading.y - 1}, gliders[way]);
        }
        engine.advance(200);
        CHECK(engine.population() == Population{9, 9, 9});
        engine.advance(93);
        CHECK(std::ranges::count(engine.population(), 9) == 0);
        sketch(engine, 0, {5, 5}, "ooo");
    };
    CHECK(conform("size=512x256 density=0 v1=0.9 v0=0.4", script) < 0.4);
}

TEST_CASE_METHOD(Sleeping, "blocks wake ahead of growth at the speed of light") {
    const std::string trails = GENERATE("trail=off", "v0=0.4");
    const auto script = [](Engine& engine) {
        sketch(engine, 0, {7, 7}, "oo$oo");
        engine.advance(64);
        engine.change(world_of(
            fmt::format("size=512x256 density=0 rule=B1/S {}", engine.world().has_trails() ? "v0=0.4" : "trail=off")));
        for (int channel = 0; channel < channel_count; ++channel) {
            engine.advance(23);
            sketch(engine, channel, {250 + 7 * channel, 120 - 5 * channel}, "o");
        }
        engine.advance(90);
    };
    CHECK(conform("size=512x256 density=0 " + trails, script) < 0.8);
}

TEST_CASE_METHOD(Sleeping, "an edit, a change of rule or rates, and a restart wake what they touch") {
    const auto script = [](Engine& engine) {
        World world = engine.world();
        const auto then = [&](int generations) {
            engine.change(world);
            engine.advance(generations);
        };
        engine.advance(151);
        sketch(engine, 0, {127, 63}, r_pentomino);
        engine.advance(30);
        engine.write_cells(1, {{100, 40}, {200, 30}}, std::vector<std::uint8_t>(6000));
        engine.write_trails(2, {{380, 200}, {9, 9}}, std::vector<float>(81, 0.625F));
        engine.advance(1);
        CHECK(trails_of(engine, 2)[204 * 512 + 384] != 0.625F);
        world.rules = world_of("rule=B36/S23 green-rule=B3/S2").rules;
        then(100);
        world.v0 = 1;
        world.v1 = 0.3F;
        then(70);
        engine.restart(world);
        engine.advance(99);
    };
    CHECK(conform(fmt::format("size=512x256 {}", thin_soup), script) < 0.9);
}

TEST_CASE_METHOD(Sleeping, "an edit that repeats the generation before is not taken for period 2") {
    const int generations = GENERATE(1, 2, 7, 40);
    const auto script = [=](Engine& engine) {
        sketch(engine, 1, {9, 9}, "oo$oo");
        engine.advance(100);
        for (int stroke = 0; stroke < 3; ++stroke) {
            sketch(engine, 0, {255, 127}, "o");
            engine.advance(stroke < 2 ? 2 : generations);
        }
    };
    conform("size=512x256 density=0 v1=0.9 v0=0.4", script);
}

TEST_CASE_METHOD(Sleeping, "rain and stencils wake blocks") {
    CHECK(conform(fmt::format("size=512x256 {} rain=0.5", thin_soup), 301) < 0.9);
    const auto script = [](Engine& engine) {
        engine.advance(121);
        World world = with_random_stencils(engine.world());
        const auto emitter = std::exchange(world.stencils.emitter, nullptr);
        engine.change(world);
        engine.advance(90);
        world.stencils.emitter = emitter;
        engine.change(world);
        engine.advance(9);
    };
    CHECK(conform(fmt::format("size=512x256 {}", thin_soup), script) < 0.9);
}

TEST_CASE_METHOD(Sleeping, "period 3 stays awake, and period 2 does not") {
    const std::string pulsar = "..ooo...ooo$$o....o.o....o$o....o.o....o$o....o.o....o$..ooo...ooo$$"
                               "..ooo...ooo$o....o.o....o$o....o.o....o$o....o.o....o$$..ooo...ooo";
    const auto share_with = [&](const std::string& pattern) {
        return conform("size=512x256 density=0 trail=off", [&](Engine& engine) {
            sketch(engine, 0, {250, 122}, pattern);
            engine.advance(2003);
        });
    };
    CHECK(share_with(pulsar) > 2 * share_with("ooo"));
}

TEST_CASE_METHOD(Sleeping, "empty space that blinks or fills under B0 is right, and sleeps") {
    const std::string edges = GENERATE("wrap", "dead");
    CHECK(
        conform("size=515x259 soup=center:20 red-rule=B0123478/S34678 green-rule=B017/S01 blue-rule=B0123478/S01234678 "
                "v1=0.9 v0=0.4 edges=" +
                    edges,
                91) < 1);
}

TEST_CASE_METHOD(Sleeping, "a blank channel costs nothing and equal channels cost one, until they are written") {
    is_forced = false;
    const auto copy_red = [](Engine& engine, int channel) {
        engine.place_cells(channel, whole(engine.world().size), cells_of(engine, 0));
    };
    const auto clear = [](Engine& engine, int channel) {
        engine.place_cells(channel, whole(engine.world().size), std::vector<std::uint8_t>(150 * 70));
    };
    const auto script = [&](bool is_written) {
        return [&, is_written](Engine& engine) {
            copy_red(engine, 2);
            clear(engine, 1);
            engine.advance(41);
            if (is_written) {
                sketch(engine, 1, {20, 20}, r_pentomino);
                sketch(engine, 2, {90, 40}, r_pentomino);
                engine.advance(41);
            }
        };
    };
    for (const char* settings : {"size=150x70", "size=150x70 trail=off rule=345/2/4"}) {
        CHECK(conform(settings, script(false)) == 1.0 / 3);
        CHECK(conform(settings, script(true)) == 2.0 / 3);
    }
    CHECK(conform("size=150x70 green-rule=B0/S8 blue-rule=B36/S23", script(false)) == 1);
    CHECK(conform("size=150x70 rain=900", script(false)) == 1);
}

TEST_CASE_METHOD(Sleeping, "sleep works with leaps") {
    options.may_leap = true;
    const auto script = [](Engine& engine) {
        force_leaps(engine, 12);
        engine.advance(190);
        static_cast<void>(trails_of(engine, 0));
        sketch(engine, 1, {127, 63}, r_pentomino);
        engine.advance(171);
    };
    CHECK(conform(fmt::format("size=512x256 {}", thin_soup), script) < 0.9);
}

TEST_CASE_METHOD(Sleeping, "each channel changes between blocks and the dense kernel by itself") {
    is_forced = false;
    const auto script = [](Engine& engine) {
        for (int run = 0; run < 15; ++run) {
            engine.advance(100);
            engine.wait(); // Otherwise a driver may have all of it queued before the first count is ready.
        }
        const double settled = engine.share_stepped();
        engine.place_cells(0, whole({1024, 1024}), std::vector<std::uint8_t>(1 << 20));
        World world = engine.world();
        world.rules[2] = world_of("rule=B2/S").rules[0];
        engine.change(world);
        engine.advance(301);
        CHECK(engine.share_stepped() > 0.9 * settled);
    };
    CHECK(conform("size=1024 density=0.03 trail=off", script) < 0.85);
    CHECK(conform("size=1024 rule=B2/S trail=off", 1101) > 0.99);
}

TEST_CASE_METHOD(Sleeping, "random runs, looks and edits give the cells and trails of no sleep") {
    const unsigned seed = GENERATE(range(0U, 6U));
    INFO("seed " << seed);
    const auto script = [=](Engine& engine) {
        Dice dice(seed);
        const Size size = engine.world().size;
        for (int action = 0; action < 24; ++action) {
            engine.advance(dice.one_in(2) ? dice.between(1, 4) : dice.between(5, 70));
            const Point place{dice.between(0, int(size.width) - 1), dice.between(0, int(size.height) - 1)};
            if (dice.one_in(3)) {
                sketch(engine, dice.between(0, 2), place, dice.one_in(2) ? gliders[dice.between(0, 3)] : "oo$o");
            } else if (dice.one_in(2) && engine.world().has_trails()) {
                std::vector<float> trail(1);
                engine.read_trails(dice.between(0, 2), {place, {1, 1}}, trail);
            }
        }
    };
    options.tile = seed % 2 == 0 ? std::optional<Index>(128) : std::nullopt;
    options.batch = 5;
    const std::array shapes{"trail=off", "edges=dead", "trail=transition"};
    CHECK(conform(fmt::format("size=515x259 {} {}", thin_soup, shapes[seed % 3]), script) < 0.9);
}

TEST_CASE_METHOD(DebugContext, "the lists of blocks never leave the device") {
    const auto engine = make_engine(world_of("size=1024 density=0.03"),
                                    {.kind = EngineKind::gpu, .fuse = 6, .may_leap = false}, &device());
    force_sleep(*engine);
    const auto go_on = [&] {
        for (const int generations : {1, 1, 100, 7}) {
            engine->advance(generations);
            engine->complete_trails();
        }
    };
    go_on();
    gl::Ledger ledger;
    go_on();
    const gl::Costs costs = ledger.take();
    CHECK(costs.reads == 0);
    CHECK(costs.new_objects == 0);
    CHECK(engine->share_stepped() < 0.8);
}
