#include "app/editor/workbench.hpp"
#include "simulation/simulator/checksum.hpp"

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
    CHECK(checksum(engine()) == empty);
    CHECK(engine().generation() == 0);
    press("Ctrl+Y");
    CHECK(checksum(engine()) == evolved);
    CHECK(engine().generation() == 1);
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
    CHECK(checksum(engine()) == before);
    CHECK(simulator.settings() == settings);
    press("Q");
    CHECK(run("ls *.clife") == "cut.clife\n");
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

TEST_CASE_METHOD(Workbench, "Esc after a selection returns to the tool that was in use") {
    const auto [key, tool] = GENERATE(std::pair{"F2", Tool::pencil}, std::pair{"F3", Tool::brush});
    press(key);
    press("F4");
    drag({36, 36}, {47, 47});
    press("Esc");
    CHECK(controller.toolbox.tool() == tool);
}

TEST_CASE_METHOD(Workbench, "a new empty world waits for the pencil, under any rule") {
    const std::string preset = GENERATE("article", "rain", "445", "mitosis", "kaleidoscope");
    session.open({.preset = preset});
    const PerChannel<Rule> rules = simulator.world().rules;
    player.set_paused(false);
    said.clear();
    press("Ctrl+N");
    controller.settle_view();
    CHECK(said.empty());
    CHECK(player.is_paused());
    CHECK(simulator.world().rules == rules);
    CHECK(engine().population() == Population{});
    drag({200, 200}, {220, 200});
    CHECK(engine().population()[0] > 0);
}

TEST_CASE_METHOD(Workbench, "a warning about a file from the command line shows in the window") {
    write("two.rle", "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n");
    Simulator other(resolve({.file = path("two.rle")}), {}, context);
    const EditSession other_session(other, messages, path(), {});
    REQUIRE(messages.shown().size() == 1);
    CHECK_THAT(messages.shown().front().text, mentions("two.rle"));
}

TEST_CASE_METHOD(Workbench, "inventing or mutating a rule starts a soup under it, at the world's scale") {
    press("I");
    const Rule invented = simulator.world().rules[0];
    CHECK(invented != Rule{});
    CHECK(invented.family() == RuleFamily::life_like);
    CHECK(engine().population()[0] > 1000);

    session.set("rule", "R5,C0,M1,S34..58,B34..45,NM");
    session.set("scale", "3");
    const Rule stated = simulator.world().rules[0];
    press("M");
    CHECK(simulator.world().rules[0] != stated);
    CHECK(simulator.world().radius() == stated.radius());
}
