#include "simulation/opengl/opengl_backends.hpp"
#include "support/debug_context.hpp"
#include "support/sparse.hpp"
#include "support/worlds.hpp"
#include "system/gl/ledger.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

class PlaneAsleep : public DebugContext {
public:
    /// Holds the pools of both tuned engines to pages alone. Returns the cpu engine's updates over those of the pages.
    double conform(const std::string& settings, const std::function<void(Engine&)>& script) const {
        INFO(settings);
        const World world = world_of("edges=infinite trail=off " + settings);
        const auto expected = make_engine(world, {.kind = EngineKind::cpu, .sleep = false}, nullptr);
        script(*expected);
        CHECK(expected->population() != Population{});
        double share = 0;
        for (const EngineKind kind : {EngineKind::gpu, EngineKind::cpu}) {
            INFO("on " << to_string(kind));
            const auto engine = make_engine(world, {.kind = kind, .threads = 2, .fuse = 6}, &device());
            script(*engine);
            for (int channel = 0; channel < channel_count; ++channel) {
                CHECK((map_of(engine->read_tree(channel)) == map_of(expected->read_tree(channel))));
            }
            share = engine->share_stepped() / expected->share_stepped();
        }
        return share;
    }
};

void place_pentomino(Engine& engine, int channel, Point at) {
    engine.place_cells(channel, {at, {3, 3}}, std::array<std::uint8_t, 9>{0, 1, 1, 1, 1, 0, 0, 1, 0});
}

} // namespace

TEST_CASE_METHOD(PlaneAsleep, "ash sleeps on the plane, between runs of any length, until an edit or a rule wakes it") {
    const auto script = [](Engine& engine) {
        for (const int generations : {700, 1, 1, 2, 33, 500}) {
            engine.advance(generations);
        }
        place_pentomino(engine, 0, {-1, 127});
        engine.advance(301);
        World world = engine.world();
        world.rules = world_of("rule=B3/S23 green-rule=B3/S2").rules;
        engine.change(world);
        engine.advance(77);
    };
    CHECK(conform("size=500x300 density=0.05", script) < 0.5);
}

TEST_CASE_METHOD(PlaneAsleep, "a plane that is all asleep keeps its phase") {
    const auto script = [](Engine& engine) {
        for (const Index place : {-1, 900}) {
            engine.place_cells(0, {{place, place}, {3, 1}}, std::array<std::uint8_t, 3>{1, 1, 1});
        }
        for (const int generations : {300, 1, 1001, 4, 1}) {
            engine.advance(generations);
        }
    };
    CHECK(conform("density=0", script) < 0.5);
}

TEST_CASE_METHOD(PlaneAsleep, "pools follow ships of more states, growth at the speed of light, and cells far apart") {
    conform("size=30 rule=/2/3", [](Engine& engine) { engine.advance(301); });
    // It outgrows the first table on the device before that is looked at.
    conform("density=0 rule=B1/S", [](Engine& engine) {
        engine.place_cells(0, {{0, 0}, {1, 1}}, std::array<std::uint8_t, 1>{1});
        engine.advance(1024);
    });
    conform("density=0", [](Engine& engine) {
        place_pentomino(engine, 0, {-5'000'000'000, 31});
        place_pentomino(engine, 0, {77, -900'000});
        place_pentomino(engine, 1, {3'000'000'000, -3'000'000'000});
        engine.advance(301);
    });
}

TEST_CASE_METHOD(DebugContext, "the plane stays on the device for a whole run") {
    const auto engine =
        make_engine(world_of("edges=infinite trail=off size=200"), {.kind = EngineKind::gpu, .fuse = 6}, &device());
    engine->advance(1);
    gl::Ledger ledger;
    engine->advance(10);
    const int reads_of_short_run = ledger.take().reads;
    engine->advance(1000);
    CHECK(ledger.take().reads == reads_of_short_run);
}
