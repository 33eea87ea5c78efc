#include "app/editor/workbench.hpp"
#include "simulation/simulator/checksum.hpp"

#include <map>

using namespace chromalife;
using namespace chromalife::test;
using namespace chromalife::editor;

namespace {

class Traveler : public Workbench {
public:
    /// Steps, and notes what each generation was as it was left.
    void walk(int generations) {
        for (int step = 0; step < generations; ++step) {
            seen[simulator.generation()] = checksum(engine());
            press("N");
        }
    }
    [[nodiscard]] bool is_as_it_was() const { return checksum(engine()) == seen.at(simulator.generation()); }

    std::map<std::int64_t, std::string> seen;
};

} // namespace

TEST_CASE_METHOD(Traveler, "stepping back gives each generation's own cells and trails, through changes of the world") {
    const auto [world, engine_kind] =
        GENERATE(std::pair{"size=100 rain=300", EngineKind::cpu}, std::pair{"size=100", EngineKind::gpu},
                 std::pair{"size=40 edges=infinite", EngineKind::cpu},
                 std::pair{"size=40 edges=infinite", EngineKind::hashlife});
    simulator.start_soup(settings_of(world));
    simulator.use_engine(engine_kind);
    walk(15);
    session.set("v0", "0.2");
    walk(10);
    session.set("rule", engine_kind == EngineKind::hashlife ? "B36/S23" : "23/3/4");
    walk(10);
    for (int generation = 34; generation >= 0; --generation) {
        press("B");
        await_replay();
        REQUIRE(simulator.generation() == generation);
        CHECK(is_as_it_was());
    }
    CHECK(simulator.world().v0 == 0.04F);
    CHECK(simulator.world().rules[0] == Rule{});
    go_to(20);
    CHECK(simulator.world().v0 == 0.04F);
}

TEST_CASE_METHOD(Traveler,
                 "going back works without bookmarks, from the scene's start, and leaves a scene that replays") {
    session.set("density", "0.4");
    simulator.advance(7);
    session.set("v1", "0.9");
    simulator.advance(5);
    seen[12] = checksum(engine());
    simulator.advance(30);
    go_to(12);
    CHECK(is_as_it_was());
    press("S");
    Simulator replayed(resolve({.file = path("chromalife-000012.png")}), {EngineKind::cpu}, context);
    replayed.replay();
    CHECK(checksum(replayed.engine()) == seen[12]);
}

TEST_CASE_METHOD(Traveler, "a scene's own keyframes come again after going back") {
    write("scene.toml", "size = 50\nseed = 1\n[[keyframe]]\ngeneration = 9\nrule = 'B2/S'\nv0 = 0.5\n");
    controller.handle(FileDrop{path("scene.toml")});
    walk(21);
    go_to(3);
    CHECK(is_as_it_was());
    go_to(20);
    CHECK(is_as_it_was());
}

TEST_CASE_METHOD(Traveler, "going back keeps an edit that came before, and one that came after can be had again") {
    session.set("density", "0.4");
    walk(5);
    drag({40, 40}, {300, 200});
    walk(6);
    go_to(5);
    CHECK(is_as_it_was());
    go_to(4);
    CHECK(is_as_it_was());
    press("Ctrl+Z");
    CHECK(simulator.generation() == 5);
    CHECK(is_as_it_was());
    press("B");
    CHECK(simulator.generation() == 4);
    CHECK(is_as_it_was());
}

TEST_CASE_METHOD(Traveler, "bookmarks stay within their memory") {
    session.set("size", "2000");
    Bookmarks bookmarks(simulator);
    for (int turn = 0; turn < 6; ++turn) {
        simulator.advance(1);
        bookmarks.record_stepping(1000);
        bookmarks.offer(Bookmarks::Pace::step);
    }
    CHECK(bookmarks.bytes() <= Bookmarks::most_bytes);
    CHECK(bookmarks.bytes() > Bookmarks::most_bytes / 2);
}

TEST_CASE_METHOD(Traveler, "Ctrl+R returns to the pattern as it was drawn, under the present settings") {
    drag({40, 40}, {300, 200});
    walk(20);
    session.set("v0", "0.5");
    for (int turn = 0; turn < 2; ++turn) {
        press("Ctrl+R");
        CHECK(simulator.generation() == 0);
        CHECK(is_as_it_was());
        CHECK(simulator.world().v0 == 0.5F);
    }
    walk(3);
    copied = "3o!";
    press("Ctrl+V");
    walk(3);
    player.set_paused(false);
    press("Ctrl+R");
    CHECK(simulator.generation() == 3);
    CHECK(is_as_it_was());
    CHECK(player.is_paused());
    press("Ctrl+R");
    CHECK(simulator.generation() == 0);
    CHECK(is_as_it_was());
    CHECK(engine().population() != Population{});
}

TEST_CASE_METHOD(Traveler, "under HashLife the speeds are powers of two, and so are the steps of a frame") {
    copied = "bo$2bo$3o!";
    press("Ctrl+Shift+O");
    simulator.use_engine(EngineKind::hashlife);
    for (int power = 5; power <= 12; ++power) {
        press("+");
        CHECK(simulator.view().speed == 1 << power);
    }
    go_to(std::int64_t{1} << 40);
    press("Space");
    for (int frame = 0; frame < 20; ++frame) {
        player.update(0.0173);
        CHECK(simulator.generation() % 64 == 0);
    }
    CHECK(simulator.generation() > std::int64_t{1} << 40);
}
