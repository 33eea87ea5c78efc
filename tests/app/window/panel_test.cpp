#include "app/window/desk.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Desk, "a preset is picked from its picture, changed, kept under a name, and there the next day") {
    open_with_labels("--frame 800x720 --engine cpu --paused");
    click("bubbles");
    CHECK(title_shows("R5,C16"));
    click("Look");
    click_beside("V0 (fade)");
    enter("0.25");
    click("Scenes");
    click("A name for this look");
    enter("mine");
    REQUIRE(logs("presets/mine.toml"));
    write("../settings/chromalife/presets/mine.toml", read("../settings/chromalife/presets/mine.toml") + "# Mine.\n");
    click("A name for this look");
    enter("mine");
    xdotool("key n");
    REQUIRE(title_shows("gen 1 "));
    CHECK_THAT(read("../settings/chromalife/presets/mine.toml"), mentions("# Mine."));
    click("Replace it");
    CHECK(eventually([&] { return !read("../settings/chromalife/presets/mine.toml").ends_with("# Mine.\n"); }));
    CHECK_THAT(read("../settings/chromalife/presets/mine.toml"), mentions("v0 = 0.25"));
    xdotool("key q");
    REQUIRE(eventually([&] { return read("../status") == "0\n"; }));

    open_with_labels("--frame 800x720 --engine cpu --paused");
    click("mine");
    CHECK(title_shows("R5,C16"));
    xdotool("key Next");
    CHECK(title_shows("mixed rules"));
}

TEST_CASE_METHOD(Desk, "a drawing in a new world is under Recent after a crash") {
    open_with_labels("--frame 800x720 --size 64 --engine cpu");
    click("New");
    REQUIRE(title_shows("gen 0 - B3/S23 - cpu - paused"));
    xdotool("key n n n mousemove --window $w 100 100 click 1");
    REQUIRE(eventually([&] { return attempt("ls ../state/chromalife/*.png").status == 0; }));
    run("kill -KILL $(cat ../pid); while xdotool search --name '^chromalife'; do sleep 0.05; done");

    open_with_labels("--frame 800x720 --size 64 --engine cpu --paused");
    click_below("Recent");
    CHECK(title_shows("gen 3 "));
    xdotool("key w");
    CHECK(logs("dies at generation 4"));
}

TEST_CASE_METHOD(Desk, "a rule is found by clicks alone, with a way back") {
    open_with_labels("--frame 800x720 --size 64 --engine cpu --paused");
    click("Rule");
    click_beside("Born", "6");
    CHECK(title_shows("B36/S23 "));
    CHECK(eventually([&] {
        click_below("Pick one to run it, and to breed more like it");
        return xdotool("getwindowname $w").find("B36/S23 ") == std::string::npos;
    }));
    click_last("Back");
    CHECK(title_shows("B36/S23 "));
}

TEST_CASE_METHOD(Desk, "a pattern is opened, drawn in, run both ways, identified and saved through the window") {
    write("a glider.rle", "bo$2bo$3o!");
    open_with_labels("--frame 800x720 --size 64 --paused");
    click("Open");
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
    click("Save");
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

TEST_CASE_METHOD(Desk, "a program is edited in the Rule tab and in its file, and runs on past a mistake") {
    write("a.ca", "rule first; param pace = 1 in 0..9; next = self;");
    open_with_labels("a.ca --frame 800x720 --size 64 --engine cpu");
    write("a.ca", "rule second; param pace = 1 in 0..9; next = slef;");
    CHECK(logs("a.ca:1:45"));
    write("a.ca", "rule second; param pace = 1 in 0..9; next = self;");
    CHECK(title_shows("second"));
    click("Rule");
    click_below("pace");
    xdotool("key ctrl+a");
    xdotool("type 'rule third; next = 0;'");
    xdotool("key Escape");
    click("Run");
    CHECK(title_shows("third"));
}

TEST_CASE_METHOD(Desk, "the census lists objects, and a click selects one") {
    write("two.rle", "2o$2o9$3o!");
    open_with_labels("two.rle --frame 800x900 --engine cpu --paused");
    click("Of red");
    click("1 blinker");
    xdotool("key w");
    CHECK(logs("oscillator of period 2 from generation 0: 3 cells"));
}

TEST_CASE_METHOD(Desk, "a slow click counts once, also while the world keeps the window busy") {
    open_with_labels("--preset tiger --frame 800x720 --engine cpu --speed max");
    point_at("Screenshot");
    constexpr int clicks = 10;
    for (int made = 0; made < clicks; ++made) {
        xdotool("mousedown 1 sleep 0.15 mouseup 1 sleep 0.4");
    }
    xdotool("key q");
    REQUIRE(eventually([&] { return read("../status") == "0\n"; }));
    CHECK(run("ls *.png | wc -l") == fmt::format("{}\n", clicks));
}

TEST_CASE_METHOD(Desk, "what is typed into a field counts without Enter, and not after Escape") {
    open_with_labels("--frame 800x900 --size 64 --engine cpu --paused");
    click("Live");
    click("print");
    click("7680x4320");
    xdotool("type 70x50");
    xdotool("key Escape");
    click("7680x4320");
    xdotool("type 140x100");
    click("Render");
    CHECK(eventually([&] { return attempt("identify -format %wx%h chromalife*.png").out == "140x100"; }));
}

TEST_CASE_METHOD(Desk, "the variations on offer are those of the program as it was last saved") {
    const std::string body = "param most = 3 in 2..5; int n = count(moore(1), own, 1); "
                             "next = n == 3 || (self && n >= 2 && n <= most) || random(9999) < most;";
    const std::string invitation = "Pick one to run it, and to breed more like it";
    write("a.ca", "rule first; " + body);
    open_with_labels("a.ca --frame 800x1000 --size 64 --engine cpu --paused");
    click("Rule");
    point_at(invitation);
    write("a.ca", "rule second; " + body);
    REQUIRE(title_shows("second"));
    // A pick sets the world going.
    REQUIRE(eventually([&] {
        click_below(invitation);
        return xdotool("getwindowname $w").find("paused") == std::string::npos;
    }));
    CHECK_THAT(xdotool("getwindowname $w"), mentions("second"));
}
