#include "editor/workbench.hpp"
#include "simulator/checksum.hpp"

using namespace chromalife;
using namespace chromalife::test;
using namespace chromalife::editor;

TEST_CASE_METHOD(Workbench, "the brush is round and solid, in the chosen channels, and Shift erases") {
    controller.toolbox.channels = {true, false, true};
    drag({202, 202}, {202, 202});
    CHECK(engine().population() == Population{21, 0, 21});
    CHECK(trails_of(engine(), 0)[50 * 100 + 52] == 0.3F);
    controller.toolbox.brush_size = 3;
    drag({202, 202}, {202, 202}, {true, true});
    CHECK(engine().population() == Population{12, 0, 12});
    CHECK(trails_of(engine(), 0)[50 * 100 + 50] == 0);
}

TEST_CASE_METHOD(Workbench, "a fast stroke has no gaps, even where it leaves the world") {
    controller.toolbox.brush_size = 1;
    drag({-50, 30}, {900, 333});
    const std::vector<Point> cells = live_cells(engine());
    for (Index x = 0; x < 100; ++x) {
        CHECK(std::ranges::count(cells, x, &Point::x) > 0);
    }
}

TEST_CASE_METHOD(Workbench, "undo takes back an edit and what came of it, and redo brings it back") {
    const std::string empty = checksum(engine());
    drag({40, 40}, {300, 200});
    press("N");
    const std::string evolved = checksum(engine());
    press("Delete");
    CHECK(checksum(engine()) == empty);
    press("Ctrl+Z");
    CHECK(checksum(engine()) == evolved);
    press("Ctrl+Z");
    CHECK((checksum(engine()) == empty && engine().generation() == 0));
    press("Ctrl+Y");
    CHECK((checksum(engine()) == evolved && engine().generation() == 1));
}

TEST_CASE_METHOD(Workbench, "in a large world, undo keeps only the changed cells, within its limit") {
    session.set("density", "0.4");
    engine().advance(3);
    UndoHistory history(simulator, {20'000, 0, 0});
    std::vector<std::string> states;
    for (Index i = 0; i < 9; ++i) {
        states.push_back(checksum(engine()));
        history.begin();
        for (const std::uint8_t state : std::array<std::uint8_t, 2>{1, 0}) {
            history.change(1, {{9 * i + state, 20}, {15, 15}}, [=](Point) { return state; });
        }
        CHECK(history.bytes() <= 20'000);
    }
    const std::string last = checksum(engine());
    std::size_t undone = 0;
    while (history.undo()) {
        CHECK(checksum(engine()) == states[states.size() - ++undone]);
    }
    CHECK((undone > 1 && undone < 9));
    while (history.redo()) {
    }
    CHECK(checksum(engine()) == last);
    CHECK_FALSE(history.begin_replacing());
}

TEST_CASE_METHOD(Workbench, "a stamp turns and flips") {
    controller.toolbox.choose_stamp(classic_patterns()[0]);
    press("T");
    drag({42, 42}, {42, 42});
    CHECK(live_cells(engine()) == std::vector<Point>{{9, 9}, {9, 10}, {11, 10}, {9, 11}, {10, 11}});
    press("Delete");
    press("X");
    drag({42, 42}, {42, 42});
    CHECK(live_cells(engine()) == std::vector<Point>{{11, 9}, {9, 10}, {11, 10}, {10, 11}, {11, 11}});
}

TEST_CASE_METHOD(Workbench, "RLE is pasted at the cursor, and a selection is copied and cleared") {
    copied = "x = 3, y = 3\nbo$2bo$3o!";
    move_to({42, 42});
    press("Ctrl+V");
    move_to({9999, 9999});
    press("Ctrl+V");
    CHECK(live_cells(engine()).back() == Point{99, 99});
    drag({36, 36}, {47, 47}, {true, false, true});
    press("Ctrl+C");
    CHECK(copied == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    press("Delete");
    CHECK(engine().population() == Population{5, 5, 5});
}

TEST_CASE_METHOD(Workbench, "a bad paste, file, rule or size says why and leaves the world as it was") {
    session.set("density", "0.4");
    const std::string before = checksum(engine());
    const Settings settings = simulator.settings();
    for (const char* text : {"hello there", "x = 1, y = 1\nC!", "x = 200, y = 1\n200o!"}) {
        copied = text;
        press("Ctrl+V");
    }
    write("cut.clife", read_file(data_path("samples/v1.clife")).substr(0, 500));
    controller.handle(FileDrop{path("cut.clife")});
    messages.attempt([&] { session.set("rule", "B9"); });
    messages.attempt([&] { session.set("size", "1000000"); });
    CHECK_THAT(said, mentions("holds no pattern") && mentions("state 3") && mentions("does not fit") &&
                         mentions("cut short") && mentions("character 2") && mentions("is free"));
    CHECK((checksum(engine()) == before && simulator.settings() == settings));
    press("Q");
    CHECK(run("ls *.clife") == "cut.clife\n");
}

TEST_CASE_METHOD(Workbench, "unsaved edits are saved before they would be lost") {
    drag({40, 40}, {90, 90});
    const Population painted = engine().population();
    SECTION("by quitting") {
        press("Q");
        CHECK(controller.has_quit());
    }
    SECTION("by a new size, even one that is set past the editor") {
        simulator.set("size", "50");
    }
    SECTION("by opening a file") {
        controller.handle(FileDrop{data_path("cases/wrap-odd-rectangle.rle")});
        CHECK(simulator.world().size == Size{13, 7});
    }
    CHECK_THAT(said, mentions("chromalife-unsaved-000000.clife"));
    const Simulator rescued(resolve({.file = path("chromalife-unsaved-000000.clife")}), {EngineKind::cpu}, context);
    CHECK(rescued.engine().population() == painted);
}

TEST_CASE_METHOD(Workbench, "edits that restarts replaced are saved on quitting, once each, unless they were cleared") {
    drag({40, 40}, {90, 90});
    press("N");
    const std::string painted = checksum(engine());
    press("R");
    SECTION("after more restarts") {
        press("R");
        press("Ctrl+R");
    }
    SECTION("after undoing") {
        press("Ctrl+Z");
    }
    SECTION("after clearing later ones") {
        drag({140, 40}, {190, 90});
        press("Delete");
    }
    CHECK(run("ls").empty());
    press("Q");
    CHECK(run("ls") == "chromalife-unsaved-000001.clife\n");
    const Simulator rescued(resolve({.file = path("chromalife-unsaved-000001.clife")}), {EngineKind::cpu}, context);
    CHECK(checksum(rescued.engine()) == painted);
}

TEST_CASE_METHOD(Workbench, "changed settings are saved on quitting, unless a file has taken over") {
    session.set("speed", "5");
    SECTION("the speed alone does not count") {}
    SECTION("a checkpoint") {
        session.set("v1", "0.5");
        press("Ctrl+S");
    }
    SECTION("neither") {
        session.set("palette", "ember");
        session.set("v1", "0.5");
        press("R");
        press("Q");
        CHECK(resolve({.file = path("chromalife-unsaved-000000.toml")}).settings == simulator.settings());
        run("rm *");
    }
    press("Q");
    CHECK_THAT(run("ls"), !mentions("unsaved"));
}

TEST_CASE_METHOD(Workbench, "pasting a pattern that is made for another rule says so") {
    for (const char* text : {"3o!", "x = 3, y = 1, rule = 23/3\n3o!"}) {
        copied = text;
        press("Ctrl+V");
    }
    CHECK(said.empty());
    copied = "x = 3, y = 1, rule = B36/S23\n3o!";
    press("Ctrl+V");
    CHECK_THAT(said, mentions("made for B36/S23, and runs under B3/S23"));
    copied = "x = 3, y = 1, rule = NoSuchRule\n3o!";
    press("Ctrl+V");
    CHECK_THAT(said, mentions("not under its own rule"));
}

TEST_CASE_METHOD(Workbench, "if edits cannot be saved, it says so and takes a second quit") {
    drag({40, 40}, {90, 90});
    std::filesystem::remove(path());
    press("Q");
    CHECK_FALSE(controller.has_quit());
    CHECK_THAT(said, mentions("cannot write") && mentions("quit again"));
    drag({140, 40}, {190, 90});
    press("Q");
    CHECK_FALSE(controller.has_quit());
    press("Q");
    CHECK(controller.has_quit());
}

TEST_CASE_METHOD(Workbench, "a new soup over unsaved edits says so, and undoing it brings the old start back too") {
    controller.handle(FileDrop{data_path("cases/across-workgroups.rle")});
    const std::string start = checksum(engine());
    const World world = simulator.world();
    drag({40, 40}, {90, 90});
    press("R");
    CHECK_THAT(said, mentions("Ctrl+Z brings them back"));
    press("Ctrl+Z");
    CHECK(simulator.world() == world);
    press("Ctrl+R");
    CHECK(checksum(engine()) == start);
}

TEST_CASE_METHOD(Workbench, "undo outlives a new rule, but not one with other states") {
    drag({40, 40}, {90, 90});
    session.set("rule", "B36/S23");
    press("Ctrl+Z");
    CHECK(engine().population() == Population{});
    press("Ctrl+Y");
    session.set("rule", "23/3/4");
    press("Ctrl+Z");
    CHECK((engine().population()[0] > 0 && messages.shown().back().text == "Nothing to undo"));
}

TEST_CASE_METHOD(Workbench, "inventing or mutating a rule starts a soup under it, at the world's scale") {
    press("I");
    const Rule invented = simulator.world().rules[0];
    CHECK((invented != Rule{} && invented.family() == RuleFamily::life_like));
    CHECK(engine().population()[0] > 1000);

    session.set("rule", "R5,C0,M1,S34..58,B34..45,NM");
    session.set("scale", "3");
    const Rule stated = simulator.world().rules[0];
    press("M");
    CHECK(simulator.world().rules[0] != stated);
    CHECK(simulator.world().radius() == stated.radius());
}
