#include "app/window/studio.hpp"
#include "targets/jack_tone.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// With a camera that is a file named lens. An ffmpeg of our own takes the filter that is written in it for its
/// picture.
class Booth : public Desk {
public:
    Booth() {
        run("mkdir ../bin");
        write("../bin/ffmpeg", R"(#!/bin/bash
arguments=("$@")
for i in "${!arguments[@]}"; do
    if [[ ${arguments[i]} == v4l2 ]]; then
        picture=$(cat "${arguments[i + 2]}")
        [[ $picture == busy ]] && { echo "[video4linux2,v4l2 @ 0x1] ioctl(VIDIOC_STREAMON): Device or resource busy" >&2; exit 1; }
        arguments[i]=lavfi arguments[i + 2]="color=s=1280x720:r=5,$picture,realtime"
    fi
done
echo $$ >../camera
PATH=${PATH#*:} exec ffmpeg "${arguments[@]}"
)");
        run("chmod +x ../bin/ffmpeg");
    }

    const std::string with_camera = "PATH=$PWD/../bin:$PATH";
    const std::string camera = "camera:" + path("lens").string();
};

/// Every cell that its mask leaves is alive and white.
constexpr std::string_view white_world =
    "--size 64x36 --frame 64x36 --no-ui --rule B012345678/S012345678 --v1 1 --v0 1 --kiosk ";

} // namespace

TEST_CASE_METHOD(Studio, "a tone through JACK brightens the picture, and the show outlasts its going") {
    std::optional<targets::JackTone> tone(std::in_place);
    CHECK_THAT(run("chromalife info"), mentions("sound input:     Tone"));
    CHECK_THAT(refused("chromalife --seed 1 --engine cpu --listen nosuch"),
               mentions("--listen: no free sound input") && mentions("'Tone'"));
    write("gray.toml", "size = 16\ndensity = 1\nseed = 1\npalette = '404040,000000,000000,000000'\n");
    open("gray.toml --frame 64x64 --no-ui --paused --listen tone");
    const auto brightness = [&] { return pixels().at(32 * 64 + 32)[0]; };
    REQUIRE(eventually([&] { return brightness() > 0; }));
    const int quiet = brightness();
    tone->is_on = true;
    CHECK(eventually([&] { return brightness() > 1.25 * quiet; }));
    tone.reset();
    CHECK(logs("the sound input Tone is gone"));
    CHECK(eventually([&] { return brightness() == quiet; }));
    tone.emplace().is_on = true;
    CHECK(logs("is back"));
    CHECK(eventually([&] { return brightness() > 1.25 * quiet; }));
    run("kill $(cat ../jackd)");
    CHECK(eventually([&] { return brightness() == quiet; }));
    xdotool("key q");
    CHECK(eventually([&] { return read("../status") == "0\n"; }));
}

TEST_CASE_METHOD(Studio, "the panel opens a sound input and binds a setting to it") {
    const targets::JackTone tone;
    open_with_labels("--size 64 --frame 800x720 --paused");
    click("Live");
    click_beside("Listen");
    click("Tone");
    click_beside("Bind");
    click("zoom");
    CHECK(eventually(
        [&] { return read("../settings/chromalife/pulses.toml").find("setting = \"zoom\"") != std::string::npos; }));
}

TEST_CASE_METHOD(Booth, "a camera is a mirror for a mask, and the show outlasts its going") {
    CHECK_THAT(refused("chromalife --seed 1 --engine cpu --mask " + camera), mentions("no camera is called"));
    write("lens", "busy");
    CHECK_THAT(refused(with_camera + " chromalife --seed 1 --engine cpu --mask " + camera),
               mentions("cannot open the camera") && mentions("busy"));
    write("lens", "drawbox=w=320:c=white:t=fill");
    open(fmt::format("{} --mask {}", white_world, camera), with_camera);
    CHECK(lights_up(Index{16} * 36));
    CHECK(pixels().back() == Rgb{255, 255, 255});
    run("rm lens; kill $(cat ../camera)");
    CHECK(logs("the camera is gone"));
    write("lens", "drawbox=w=640:c=white:t=fill");
    CHECK(logs("the camera is back"));
    CHECK(lights_up(Index{32} * 36));
    xdotool("key ctrl+q");
    CHECK(eventually([&] { return read("../status") == "0\n"; }));
    CHECK(attempt("kill -0 $(cat ../camera)").status != 0);
}

TEST_CASE_METHOD(Desk, "frames on standard input are a mask, and the last one stays") {
    run("for width in 32 8; do convert -size ${width}x18 xc:white -background black -extent 32x18 -depth 8 ppm:-; done "
        ">two.ppm");
    open(fmt::format("{} --mask - --invert <two.ppm", white_world));
    CHECK(logs("standard input has ended"));
    CHECK(lights_up(Index{48} * 36));
}
