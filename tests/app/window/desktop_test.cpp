#include "app/window/desk.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// All white, and it stays so.
constexpr std::string_view white = "--size 32x18 --density 1 --rule B/S012345678 --seed 1 --v1 1 ";

/// With a second chromalife beside the desk's own.
class Desktop : public Desk {
public:
    void start_second(const std::string& arguments, const std::string& environment = "") const {
        run(fmt::format(
            "(set +e; {} timeout 200 chromalife {} {} --fps 5 >../second 2>&1 & echo $! >../second-pid; wait $!; "
            "echo $? >../second-status) &",
            environment, white, arguments));
    }
    /// Or the next test could take its window for its own.
    void end_second() const {
        run("kill $(cat ../second-pid)");
        CHECK(eventually([&] { return exists("../second-status"); }));
    }
};

} // namespace

TEST_CASE_METHOD(Desk, "a screensaver fills the screen, and ends with status 0 at a key or a move of the mouse") {
    const std::string input = GENERATE("key a", "mousemove_relative 30 30");
    open(fmt::format("{} --screensaver --fps 5", white));
    CHECK(eventually([&] { return is_fullscreen(); }));
    REQUIRE(title_shows("gen/s"));
    CHECK(!exists("../status"));
    xdotool("mousemove_relative 1 1");
    xdotool(input);
    CHECK(eventually([&] { return read("../status") == "0\n"; }));
}

TEST_CASE_METHOD(Desktop, "under XScreenSaver it draws in the window that it is given, at that window's size") {
    open("--size 32 --density 0 --frame 120x90 --no-ui --paused");
    start_second("--screensaver", fmt::format("XSCREENSAVER_WINDOW={:#x}", std::stoul(xdotool("getactivewindow"))));
    CHECK(lights_up(Index{120} * 90));
    xdotool("windowsize $w 200 100");
    CHECK(lights_up(Index{200} * 100));
    end_second();
    CHECK_THAT(refused("chromalife --screensaver --window-id 0x7ffffff"), mentions("has no window 0x7ffffff"));
}

TEST_CASE_METHOD(Desktop, "a wallpaper covers the screen behind other windows, and takes no input") {
    open("--size 32 --density 0 --frame 120x90 --no-ui --paused");
    const std::string active = xdotool("getactivewindow");
    start_second("--wallpaper");
    const auto colors_at = [&](const std::string& place) {
        return run("import -window root -crop " + place + " -format '%k %[fx:mean]' info:");
    };
    const std::string screen = xdotool("getdisplaygeometry");
    CHECK(eventually([&] { return colors_at(fmt::format("{}x9+0+0", std::stoi(screen))) == "1 1"; }));
    CHECK(run("import -window root -gravity center -crop 9x9+0+0 -format '%[fx:mean]' info:") == "0");
    xdotool("mousemove 3 3 click 1");
    CHECK(xdotool("getactivewindow") == active);
    end_second();
}
