#include "app/window/desk.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Desk, "a preset is picked from its picture, changed, kept under a name, and there the next day") {
    open("--frame 800x720 --engine cpu --paused");
    click(80, 375);
    CHECK(title_shows("/2/3"));
    open_tab(2);
    click(275, 382);
    enter("0.25");
    open_tab(0);
    click(100, 220);
    enter("mine");
    REQUIRE(logs("presets/mine.toml"));
    write("../settings/chromalife/presets/mine.toml", read("../settings/chromalife/presets/mine.toml") + "# Mine.\n");
    click(100, 220);
    enter("mine");
    xdotool("key n");
    REQUIRE(title_shows("gen 1 "));
    CHECK_THAT(read("../settings/chromalife/presets/mine.toml"), mentions("# Mine."));
    click(80, 266);
    CHECK(eventually([&] { return !read("../settings/chromalife/presets/mine.toml").ends_with("# Mine.\n"); }));
    CHECK_THAT(read("../settings/chromalife/presets/mine.toml"), mentions("v0 = 0.25"));
    xdotool("key q");
    REQUIRE(eventually([&] { return read("../status") == "0\n"; }));

    open("--frame 800x720 --engine cpu --paused");
    click(80, 290);
    CHECK(title_shows("/2/3"));
    xdotool("key Next");
    CHECK(title_shows("B3/S23"));
}

TEST_CASE_METHOD(Desk, "a drawing in a new world is under Recent after a crash") {
    open("--frame 800x720 --size 64 --engine cpu");
    click(28, 18);
    REQUIRE(title_shows("gen 0 - B3/S23 - cpu - paused"));
    xdotool("key n n n mousemove --window $w 100 100 click 1");
    REQUIRE(eventually([&] { return attempt("ls ../state/chromalife/*.png").status == 0; }));
    run("kill -KILL $(cat ../pid); while xdotool search --name '^chromalife'; do sleep 0.05; done");

    open("--frame 800x720 --size 64 --engine cpu --paused");
    click(80, 290);
    CHECK(title_shows("gen 3 "));
    xdotool("key w");
    CHECK(logs("dies at generation 1"));
}

TEST_CASE_METHOD(Desk, "a rule is found by clicks alone, with a way back") {
    open("--frame 800x720 --size 64 --engine cpu --paused");
    open_tab(1);
    click(247, 546);
    CHECK(title_shows("B36/S23 "));
    CHECK(eventually([&] {
        click(80, 245);
        return xdotool("getwindowname $w").find("B36/S23 ") == std::string::npos;
    }));
    click(55, 466);
    CHECK(title_shows("B36/S23 "));
}

TEST_CASE_METHOD(Desk, "a pattern is opened, drawn in, run both ways, identified and saved through the window") {
    write("a glider.rle", "bo$2bo$3o!");
    open("--frame 800x720 --size 64 --paused");
    click(78, 18);
    enter("nosuch.rle");
    CHECK(logs("nosuch.rle"));
    enter("a glider.rle");
    xdotool("key ctrl+g");
    enter("1e6");
    CHECK(title_shows("gen 1000000 - B3/S23 - hashlife - paused"));
    xdotool("key b");
    CHECK(title_shows("gen 999999 "));
    xdotool("key ctrl+r w");
    CHECK(logs("xq4_153"));
    xdotool("mousemove --window $w 100 100 click 1 key n n ctrl+r");
    CHECK(title_shows("gen 0 "));
    click(128, 18);
    enter("six.rle");
    REQUIRE(logs("six.rle"));
    CHECK_THAT(run("chromalife run six.rle -n 0 --engine cpu"), mentions(" 6 red"));
}

TEST_CASE_METHOD(Desk, "with the panel hidden no message crosses the picture") {
    const std::string scene = "--size 100x75 --seed 2 --frame 800x600";
    run(fmt::format("chromalife run {} -n 1 -o expected.png", scene));
    open(scene + " --paused");
    xdotool("mousemove 0 0 key Tab ctrl+z n");
    REQUIRE(title_shows("gen 1 "));
    // Messages fade in time, so this looks only once.
    CHECK((pixels() == pixels_of("expected.png")));
}

TEST_CASE_METHOD(Desk, "a kiosk ignores all input but Ctrl+Q") {
    run("chromalife run --size 100x75 --seed 2 --frame 400x300 -n 3 -o expected.png");
    open("--size 100x75 --seed 2 --frame 800x600 -n 3 --kiosk");
    REQUIRE(title_shows("gen 3 "));
    // It comes to the new size only after those.
    xdotool("key n Delete h q mousemove --window $w 99 99 click 1 windowsize --sync $w 400 300");
    CHECK(shows(pixels_of("expected.png")));
    xdotool("key ctrl+q");
    CHECK(eventually([&] { return read("../status") == "0\n"; }));
}
