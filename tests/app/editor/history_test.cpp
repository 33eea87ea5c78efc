#include "app/editor/workbench.hpp"
#include "simulation/simulator/checksum.hpp"

#include <fmt/format.h>

#include <random>

using namespace chromalife;
using namespace chromalife::test;
using namespace chromalife::editor;

namespace {

class Artist : public Workbench {
public:
    /// All that undo promises to restore.
    [[nodiscard]] std::string state() const {
        std::string text = fmt::format("generation {}, {}, {}\n", simulator.generation(), checksum(engine()),
                                       player.is_paused() ? "paused" : "playing");
        for (const SettingValue& value : describe(simulator.settings())) {
            text += fmt::format("{}={} ", value.setting->key, value.text);
        }
        return text;
    }
    void paste(const std::string& rle, Position pixel) {
        copied = rle;
        move_to(pixel);
        press("Ctrl+V");
    }
    void draw_circuit() {
        session.set("rule", "WireWorld");
        paste("x = 7, y = 3, rule = WireWorld\n.BA3C$C5.C$.5C!", {200, 200});
    }
};

constexpr const char* gun =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

} // namespace

TEST_CASE_METHOD(Artist, "a circuit outlives a rule that lacks its states") {
    draw_circuit();
    const std::string drawn = state();
    session.set("rule", "Life");
    CHECK(engine().population()[0] == 1);
    CHECK_THAT(said, mentions("are dead now; Ctrl+Z brings them back"));
    SECTION("by undo") {
        press("Ctrl+Z");
    }
    SECTION("by a restart, which then leaves the new rule out") {
        press("Ctrl+R");
    }
    SECTION("by the old rule and a restart") {
        session.set("rule", "WireWorld");
        press("Ctrl+R");
    }
    CHECK(state() == drawn);
}

TEST_CASE_METHOD(Artist, "try, run and undo returns to the gun on the plane") {
    copied = gun;
    press("Ctrl+Shift+O");
    simulator.use_engine(GENERATE(EngineKind::cpu, EngineKind::hashlife));
    controller.settle_view();
    go_to(10);
    const std::string before = state();
    drag({200, 200}, {230, 220});
    go_to(210);
    const std::string wreck = state();
    press("Ctrl+Z");
    CHECK(state() == before);
    press("Ctrl+Y");
    CHECK(state() == wreck);
}

TEST_CASE_METHOD(Artist, "undo takes back a rule, a size, a scene or a clearing, and then the stroke before it") {
    const std::string empty = state();
    drag({40, 40}, {90, 90});
    go_to(3);
    player.set_paused(false);
    const std::string painted = state();
    const std::function<void()> actions[] = {
        [&] { session.set("rule", "B2/S"); },
        [&] { session.set("rule", "4555"); },
        [&] { session.set("size", "40"); },
        [&] { session.set("palette", "ember"); },
        [&] { session.set("trail", "off"); },
        [&] { simulator.start_soup(settings_of("size=30 rule=B36/S23")); },
        [&] { controller.handle(FileDrop{data_path("samples/v1.clife")}); },
        [&] { press("Delete"); },
        [&] { press("Ctrl+N"); },
    };
    actions[GENERATE(range(0, 9))]();
    go_to(simulator.generation() + 4);
    const std::string later = state();
    press("Ctrl+Z");
    CHECK(state() == painted);
    press("Ctrl+Z");
    CHECK(state() == empty);
    press("Ctrl+Y");
    press("Ctrl+Y");
    CHECK(state() == later);
}

TEST_CASE_METHOD(Artist, "undo finds a painted world of every family again, from its start or from a bookmark") {
    const char* const world =
        GENERATE("size=16 rule=4555 slice=5", "size=64 rule=Lenia", "size=40 rule=R3,C3,M0,S9..20,B12..18,NM",
                 "size=40 edges=klein rain=900 symmetry=quad", "size=40 rule=LifeHistory edges=:T0,40");
    INFO(world);
    simulator.start_soup(settings_of(world));
    session.history.is_on_show = GENERATE(false, true);
    simulator.advance(3);
    drag({150, 150}, {250, 220});
    REQUIRE(simulator.now().log.edits() > 0);
    simulator.advance(3);
    session.history.bookmarks.record_stepping(1000);
    const std::string painted = state();
    session.open({.settings = {{"size", "20"}}});
    press("Ctrl+Z");
    CHECK(state() == painted);
}

TEST_CASE_METHOD(Artist, "a drawing moves into a world of another size where it fits") {
    paste("3o!", {202, 202});
    session.set("size", "200x50");
    CHECK(live_cells(engine()) == std::vector<Point>{{99, 25}, {100, 25}, {101, 25}});
    session.set("size", "2");
    CHECK(engine().population() == Population{});
    CHECK_THAT(messages.shown().back().text, mentions("Ctrl+Z brings it back"));
}

TEST_CASE_METHOD(Artist, "a saved world holds its drawing, whatever it started from") {
    run("chromalife run --size 100 --seed 1 -n 5 -o soup.clife; convert -size 100x100 plasma: picture.png; "
        "chromalife run picture.png -n 3 -o untold.clife");
    session.open({.file = path(GENERATE("soup.clife", "picture.png", "untold.clife"))});
    go_to(9);
    drag({40, 40}, {90, 90});
    press("B");
    drag({40, 40}, {300, 200});
    const std::string drawn = checksum(engine());
    go_to(30);
    const std::string ash = checksum(engine());
    session.save_as(path("saved.clife"), frame(), 0);
    session.save_as(path("saved.toml"), frame(), 0);
    run("rm soup.clife picture.png untold.clife");
    CHECK_THAT(run("chromalife run saved.toml --skip 0 -n 0 -o start.clife; chromalife info saved.toml"),
               mentions("edits"));
    for (const char* name : {"saved.clife", "saved.toml"}) {
        session.open({.file = path(name)});
        go_to(30);
        CHECK(checksum(engine()) == ash);
        press("Ctrl+R");
        CHECK(simulator.generation() == 8);
        CHECK(checksum(engine()) == drawn);
    }
}

TEST_CASE_METHOD(Artist, "the picture of a painted world replays on every engine, and refuses what it cannot suit") {
    draw_circuit();
    go_to(4);
    session.set("rule", "B36/S23");
    drag({40, 40}, {300, 200});
    go_to(9);
    press("S");
    for (const char* kind : {"gpu", "cpu", "reference"}) {
        CHECK_THAT(run(fmt::format("chromalife run chromalife-000009.png -n 0 --json --checksum --engine {}", kind)),
                   mentions(checksum(engine())));
    }
    CHECK_THAT(refused("chromalife run chromalife-000009.png -n 0 --size 20"), mentions("does not fit"));
    CHECK_THAT(refused("chromalife run chromalife-000009.png -n 0 --rule Life"), mentions("has state 3"));
}

TEST_CASE_METHOD(Artist, "undo passes a glide that the user cut short") {
    write("glide.toml", "size = 60\nseed = 1\n[[keyframe]]\ngeneration = 40\nv1 = 0.9\nv0 = 0.3\n");
    session.open({.file = path("glide.toml")});
    session.history.is_on_show = true; // So that no bookmark hides the replay.
    simulator.advance(5);
    drag({40, 40}, {300, 200});
    simulator.advance(5);
    session.set("v1", "0.1");
    simulator.advance(5);
    const std::string before = state();
    press("R");
    press("Ctrl+Z");
    CHECK(state() == before);
}

TEST_CASE_METHOD(Artist, "undo refuses a start whose file has changed, and goes on past it") {
    const std::string first = state();
    run("convert -size 50x50 plasma: picture.png");
    session.open({.file = path("picture.png")});
    press("R");
    run("convert -size 50x50 xc:red picture.png; touch -d tomorrow picture.png");
    press("Ctrl+Z");
    CHECK_THAT(said, mentions("has changed since"));
    press("Ctrl+Z");
    CHECK(state() == first);
}

TEST_CASE_METHOD(Artist, "the last strokes are undone without making a generation again") {
    session.set("density", "0.4");
    session.history.is_on_show = true;
    simulator.advance(50);
    const std::string before = state();
    drag({40, 40}, {300, 200});
    REQUIRE(session.history.undo());
    CHECK(state() == before);
}

TEST_CASE_METHOD(Artist, "a stroke ends with its world") {
    move_to({40, 40});
    controller.handle(ButtonPress{true});
    press("Ctrl+N");
    move_to({50, 40});
    CHECK(engine().population() == Population{});
}

TEST_CASE_METHOD(Artist, "a canceled undo can be taken up again") {
    session.set("density", "0.4");
    session.history.is_on_show = true;
    simulator.advance(20);
    drag({40, 40}, {300, 200});
    simulator.advance(20);
    const std::string painted = state();
    press("R");
    REQUIRE(session.history.undo());
    simulator.replay(5);
    player.cancel_replay();
    press("Ctrl+Z");
    CHECK(state() == painted);
}

TEST_CASE_METHOD(Artist,
                 "undoing thousands of random actions passes through every earlier state, and redoing returns") {
    const auto [edges, kind, count] =
        GENERATE(std::tuple{"wrap", EngineKind::cpu, 2000}, std::tuple{"infinite", EngineKind::cpu, 1000},
                 std::tuple{"dead", EngineKind::gpu, 150});
    INFO(edges);
    std::mt19937 dice(29);
    const auto below = [&](int end) { return static_cast<int>(dice() % static_cast<unsigned>(end)); };
    const auto one_of = [&](std::initializer_list<const char*> texts) {
        return texts.begin()[below(static_cast<int>(texts.size()))];
    };
    const auto pixel = [&] { return Position{160.0 + below(65), 160.0 + below(65)}; };
    const auto new_scene = [&] {
        session.open({.settings = {{"size", "24"},
                                   {"edges", edges},
                                   {"zoom", "4"},
                                   {"center", "12,12"},
                                   {"v0", "0.25"},
                                   {"seed", std::to_string(below(1000))}}});
    };
    const auto stroke = [&] {
        controller.toolbox.choose(below(2) == 0 ? Tool::pencil : Tool::brush);
        controller.toolbox.channels = {true, below(2) == 0, below(2) == 0};
        move_to(pixel());
        controller.handle(ButtonPress{true, below(4) == 0});
        simulator.advance(below(2));
        move_to(pixel());
        controller.handle(ButtonRelease{true});
    };
    const std::function<void()> actions[] = {
        stroke,
        stroke,
        stroke,
        [&] { paste("bo$2bo$3o!", pixel()); },
        [&] {
            drag(pixel(), pixel(), {true, false, true});
            press(one_of({"T", "X", "Delete"}));
            press("Esc");
        },
        [&] {
            session.set("rule", kind == EngineKind::gpu ? one_of({"Life", "/2/3"})
                                                        : one_of({"Life", "B36/S23", "23/3/4", "WireWorld"}));
        },
        [&] { session.set(one_of({"v1", "v0"}), one_of({"0.2", "0.3", "0.5"})); },
        [&] { session.set("palette", one_of({"ember", "paper", "rgb"})); },
        [&] { session.set("trail", one_of({"state", "state", "off"})); },
        [&] { press("Ctrl+R"); },
        [&] { go_to(std::max<std::int64_t>(0, simulator.generation() - below(6))); },
        [&] { below(2) == 0 ? session.set("size", one_of({"20", "24", "30x24"})) : new_scene(); },
    };
    simulator.use_engine(kind);
    new_scene();

    // Some of those change nothing. The others are found by listening.
    std::vector<std::string> states;
    while (std::ssize(states) < count) {
        session.history.is_on_show = below(2) == 0;
        session.history.bookmarks.record_stepping(below(8) == 0 ? 1 : 0);
        simulator.advance(below(4));
        player.set_paused(below(2) == 0);
        std::string before = state();
        const std::size_t steps = session.history.steps();
        messages.attempt(actions[below(std::size(actions))]);
        REQUIRE(session.history.steps() <= steps + 1);
        if (session.history.steps() > steps) {
            states.push_back(std::move(before));
        }
    }
    const std::string last = state();
    for (std::size_t left = states.size(); left > 0; --left) {
        INFO("undoing to " << left - 1);
        press("Ctrl+Z");
        REQUIRE(state() == states[left - 1]);
    }
    states.push_back(last);
    for (std::size_t done = 1; done < states.size(); ++done) {
        INFO("redoing to " << done);
        press("Ctrl+Y");
        REQUIRE(state() == states[done]);
    }
}
