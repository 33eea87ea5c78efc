#include "app/window/studio.hpp"
#include "core/world/world.hpp"

#include <lo/lo.h>

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Desk, "OSC changes the picture, and the changes are saved as keyframes") {
    const std::string port = std::to_string(20'000 + draw_seed() % 10'000);
    const std::unique_ptr<std::remove_pointer_t<lo_address>, decltype(&lo_address_free)> address(
        lo_address_new("127.0.0.1", port.c_str()), lo_address_free);
    run("chromalife run --size 100x90 --seed 2 --frame 800x720 --rule B36/S23 --palette ember -n 1 -o expected.png");
    open_with_labels("--size 100x90 --seed 2 --frame 800x720 --paused --osc " + port);
    click("Live");
    click("Record keyframes");
    xdotool("mousemove 0 0 key Tab");
    lo_send(address.get(), "/chromalife/rule", "s", "HighLife");
    lo_send(address.get(), "/chromalife/palette", "s", "ember");
    lo_send(address.get(), "/chromalife/nonsense", "i", 1);
    lo_send(address.get(), "/chromalife/do/step", "");
    CHECK(shows(pixels_of("expected.png")));
    xdotool("key q");
    CHECK(logs("dropped 1 of 4 messages"));
    run("chromalife run chromalife-take.toml --duration 60 --fps 1 --frame 800x720 -o taken.png");
    CHECK((pixels_of("taken.png") == pixels_of("expected.png")));
}

TEST_CASE_METHOD(Studio, "MIDI controls are learned and kept, and the show outlasts an unplugged controller") {
    plug_in();
    CHECK_THAT(attempt("chromalife --midi nosuch").err,
               mentions("no MIDI input is called 'nosuch'") && mentions("Knobs"));
    open_with_labels("--size 64 --frame 800x720 --paused --midi knobs");
    const auto has_bound = [&](const char* text) {
        return [this, text] { return read("../settings/chromalife/midi.toml").find(text) != std::string::npos; };
    };
    click("Step", 3);
    CHECK(sends({0x90, 36, 100}, has_bound("action = 'step'")));
    click_beside("Speed", "", 3);
    CHECK(sends({0xb0, 7, 1}, has_bound("setting = 'speed'")));
    xdotool("key q");
    REQUIRE(eventually([&] { return read("../status") == "0\n"; }));

    open("--size 64 --frame 320x180 --paused --midi knobs --no-ui");
    port.reset();
    CHECK(logs("is gone"));
    plug_in();
    CHECK(logs("is back"));
    CHECK(sends({0x90, 36, 100}, [&] { return xdotool("getwindowname $w").find("gen 0 ") == std::string::npos; }));
}

TEST_CASE_METHOD(Desk, "a second window shows as much as the first, without the panel, and can be closed") {
    run("chromalife run --size 100x75 --seed 2 --zoom 2 --frame 640x360 -n 3 -o expected.png");
    open("--size 100x75 --seed 2 --zoom 4 --frame 800x720 -n 3 --output-monitor 0 --engine gpu");
    const std::string second = "$(xdotool search --name '^chromalife output')";
    run(fmt::format("xdotool windowsize --sync {0} 640 360 windowraise {0}", second));
    CHECK(eventually([&] {
        run(fmt::format("import -window {} PNG24:seen.png", second));
        return pixels_of("seen.png") == pixels_of("expected.png");
    }));
    run(fmt::format("xdotool windowactivate --sync {} key n alt+F4", second));
    CHECK(title_shows("gen 4 "));
    CHECK(eventually([&] { return attempt("xdotool search --name '^chromalife output'").out.empty(); }));
    CHECK_THAT(attempt("chromalife --output-monitor 7").err, mentions("--output-monitor: there is no monitor 7"));
}

TEST_CASE_METHOD(Desk,
                 "live frames are the picture alone, and neither a stalled reader nor a lost one stops the show") {
    const std::string scene = "--size 100x75 --seed 2 --frame 400x300";
    run(fmt::format("chromalife run {} -n 0 -o - >expected.ppm; mkfifo pipe", scene));
    const bool stalls = GENERATE(false, true);
    run(fmt::format("(head -c $((3 * $(stat -c %s expected.ppm))) >seen; sleep {}) <pipe >/dev/null 2>&1 &",
                    stalls ? 20 : 0));
    open(scene + " --paused --engine gpu -o - 1>pipe");
    CHECK(
        eventually([&] { return read("seen") == read("expected.ppm") + read("expected.ppm") + read("expected.ppm"); }));
    CHECK((stalls || logs("nothing reads the frames")));
    xdotool("key n");
    CHECK(title_shows("gen 1 "));
    xdotool("key q");
    CHECK(eventually([&] { return read("../status") == "0\n"; }));
}
