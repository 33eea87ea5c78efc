#include "app/window/desk.hpp"

#include <regex>

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Desk, "the window's pixels equal the PNG's, on each engine and on OpenGL 3.3") {
    const std::string engine = GENERATE("gpu", "cpu", "textbook", "reference", "auto");
    const std::string scene = "--size 100x75 --seed 2 --zoom 4 -n 9";
    run(fmt::format("chromalife run {} --engine reference -o expected.png", scene));
    open(fmt::format("{} --no-ui --engine {}", scene, engine == "auto" ? "gpu" : engine),
         engine == "auto" ? "MESA_GL_VERSION_OVERRIDE=3.3" : "");
    CHECK(title_shows(fmt::format("gen 9 - B3/S23 - {} - paused", engine == "auto" ? "gpu" : engine)));
    CHECK(shows(pixels_of("expected.png")));
}

TEST_CASE_METHOD(Desk, "a zoomed-out world and a volume look as they do headless") {
    const std::string scene = GENERATE("--size 2500x900 --seed 2 --frame 400x300 -n 3",
                                       "--rule 4/4/5/M --size 32 --seed 2 --frame 400x300 -n 9");
    run(fmt::format("chromalife run {} --engine cpu -o expected.png", scene));
    open(scene + " --no-ui --engine gpu");
    CHECK(shows(pixels_of("expected.png")));
}

TEST_CASE_METHOD(Desk, "fullscreen toggles, and the window comes back to its place") {
    open("--size 64 --frame 420x310 --paused");
    xdotool("windowmove --sync $w 137 93");
    const std::string before = geometry();
    for (const auto& [enter, leave] : {std::pair{"F11", "F11"}, {"alt+Return", "Escape"}}) {
        xdotool(fmt::format("key {}", enter));
        CHECK(eventually([&] { return is_fullscreen() && geometry().find("Width: 1280") != std::string::npos; }));
        xdotool(fmt::format("key {}", leave));
        CHECK(eventually([&] { return !is_fullscreen() && geometry() == before; }));
    }
    xdotool("key Escape n");
    CHECK(title_shows("gen 1 "));
    xdotool("key q");
    CHECK(eventually([&] { return read("../status") == "0\n"; }));
}

TEST_CASE_METHOD(Desk, "in fullscreen a soup covers the screen, and the panel comes only with the pointer") {
    run("chromalife run --size 64 --seed 2 -n 5 --frame 1280x800 --fit cover -o cover.png");
    open("--size 64 --seed 2 -n 5 --engine gpu");
    const std::vector<Rgb> cover = pixels_of("cover.png");
    xdotool("key F11");
    CHECK(shows(cover));
    int x = 0;
    CHECK(eventually([&] {
        xdotool(fmt::format("mousemove {} 300", ++x));
        return pixels() != cover;
    }));
    CHECK(shows(cover));
}

TEST_CASE_METHOD(Desk, "the window answers in the middle of a generation") {
    // A generation takes hours, so nothing here can have waited for one.
    open("--size 4096 --rule R100,C0,M1,S10000..20000,B10000..15000,NM --engine reference");
    xdotool("key F11");
    CHECK(eventually([&] { return is_fullscreen(); }));
    xdotool("key space");
    CHECK(title_shows("gen 0 "));
    CHECK(title_shows("paused"));
}

TEST_CASE_METHOD(Desk, "the title tells the true speed") {
    open("--size 64 --speed 5");
    CHECK(title_shows(" gen/s"));
}

TEST_CASE_METHOD(Desk, "it can start fullscreen with a cell for each pixel, and follows a resize") {
    run("chromalife run --size 1280x800 --seed 2 -n 0 -o full.png; chromalife run full.png --frame 320x200 -n 0 -o "
        "small.png");
    open("--fullscreen --monitor 0 --size screen --seed 2 --paused --no-ui");
    CHECK(shows(pixels_of("full.png")));
    xdotool("key F11");
    CHECK(eventually([&] { return !is_fullscreen(); }));
    xdotool("windowsize --sync $w 320 200");
    CHECK(shows(pixels_of("small.png")));
    CHECK_THAT(refused("chromalife --monitor 7"), mentions("no monitor 7"));
}

TEST_CASE_METHOD(Desk, "painting, undoing, pasting and copying work through the real mouse and clipboard") {
    open("--size 100x75 --density 0 --zoom 4 --paused --no-ui");
    xdotool("mousemove --window $w 42 42 mousedown 1 mousemove --window $w 82 42 mouseup 1");
    CHECK(lights_up(16 * (21 + 10 * 5)));
    xdotool("key ctrl+z");
    CHECK(lights_up(0));
    run("printf 'bo$2bo$3o!' | xclip -selection clipboard >/dev/null 2>&1");
    xdotool("key ctrl+v");
    CHECK(lights_up(16 * 5));
    xdotool("key ctrl+c");
    CHECK(eventually([&] { return attempt("xclip -o -selection clipboard").out.ends_with("\nbo$2bo$3o!\n"); }));
    xdotool("key q");
    CHECK(eventually([&] { return read("../status") == "0\n"; }));
    CHECK_THAT(run("chromalife run $(ls -t ../state/chromalife/*.clife | head -1) -n 0"), mentions(" 5 red"));
}

TEST_CASE_METHOD(Desk, "the panel changes the rule, E switches engines, and V records without the panel") {
    open_with_labels("--size 100x75 --seed 2 --frame 800x720 --paused --engine gpu");
    click("Rule");
    const auto type_rule = [&](const char* shown, const char* rule) {
        click(shown);
        enter(rule);
    };
    type_rule("B3/S23", "B9");
    CHECK(eventually([&] { return read("../log").find("character 2") != std::string::npos; }));
    type_rule("B9", "23/36");
    CHECK(title_shows("gen 0 - B36/S23 - gpu"));
    xdotool("key n e");
    CHECK(title_shows("gen 1 - B36/S23 - cpu"));
    xdotool("key v");
    CHECK(title_shows("recording"));
    xdotool("key n n n v s");
    REQUIRE(eventually([&] { return exists("chromalife-000004.png"); }));
    CHECK(run("ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 chromalife-000001.mp4") == "4\n");
    run("chromalife run --size 100x75 --seed 2 --rule B36/S23 --frame 800x720 -n 4 -o expected.png");
    CHECK((pixels_of("chromalife-000004.png") == pixels_of("expected.png")));
    CHECK((pixels() != pixels_of("expected.png")));
    xdotool("key Tab");
    CHECK(shows(pixels_of("expected.png")));
}

TEST_CASE_METHOD(Desk, "input that piles up during one frame goes where it would have gone without the wait") {
    open_with_labels("--size 100x75 --seed 2 --frame 800x720 --paused");
    click("Rule");
    point_at("B3/S23");
    xdotool("key n");
    REQUIRE(title_shows("gen 1 "));
    run("kill -STOP $(cat ../pid)");
    xdotool("click 1 mousemove --window $w 300 400 type R2,C2,S5-9,B7-88");
    xdotool("key BackSpace Return n");
    run("kill -CONT $(cat ../pid)");
    CHECK(title_shows("gen 2 - R2,C0,M1,S6..10,B7..8,NM"));
    CHECK(run("ls").empty());
}

TEST_CASE_METHOD(Desk, "edits and a recording are saved when the display goes away") {
    open("--size 100x75 --density 0 --zoom 4 --paused --no-ui");
    xdotool("mousemove --window $w 42 42 mousedown 1 mousemove --window $w 82 42 mouseup 1 key v n n");
    REQUIRE(title_shows("gen 2 "));
    xdotool(GENERATE("windowkill $w", "sleep 2.5 windowclose $w")); // By then the window is idle.
    REQUIRE(eventually([&] { return !read("../status").empty(); }));
    CHECK_THAT(read("../log"), mentions("lost the display"));
    CHECK_THAT(run("chromalife run ../state/chromalife/*.clife -n 0"),
               mentions("generation 2:") && !mentions(" 0 red"));
    CHECK(run("ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 chromalife-000000.mp4") == "3\n");
}

TEST_CASE_METHOD(Desk, "a playlist moves on to the next preset, and shows that as it runs by itself") {
    const std::string options = "--frame 320x180 --engine cpu";
    open(fmt::format("--engine gpu --preset bosco --seed 1 --playlist 4 --paused --no-ui {}", options));
    // A paused playlist waits, so in short runs it cannot pass over the time between two fades.
    CHECK(eventually([&] {
        const std::string title = xdotool("key space sleep 0.4 key space sleep 0.2 getwindowname $w");
        std::smatch found;
        if (!std::regex_search(title, found, std::regex("gen ([1-9][0-9]*) - /2/3 - cpu - paused"))) {
            return false;
        }
        run(fmt::format("chromalife run --preset brians-brain {} -n {} -o expected.png", options, found.str(1)));
        return pixels() == pixels_of("expected.png");
    }));
}

TEST_CASE_METHOD(Desk, "the window outlives its monitor being switched off") {
    open("--size 64 --frame 320x180 --speed max --no-ui");
    for (int round = 0; round < 4; ++round) {
        run("xrandr --fb 1280x800 --output screen --off; sleep 0.2; xrandr --output screen --auto; sleep 0.2");
    }
    run("kill $(cat ../pid)");
    REQUIRE(eventually([&] { return !read("../status").empty(); }));
    CHECK(read("../status") == "143\n");
}
