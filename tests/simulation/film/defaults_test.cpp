#include "simulation/film/studio.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

int count_of(const std::string& frame, std::string_view color) {
    int count = 0;
    for (std::size_t at = 0; at < frame.size(); at += 3) {
        count += frame.compare(at, 3, color) == 0 ? 1 : 0;
    }
    return count;
}

constexpr std::string_view white = "\xff\xff\xff";

} // namespace

TEST_CASE_METHOD(Studio, "a pattern's picture is fitted and highlighted, unless a zoom or a frame is given") {
    const std::string fitted = frames("xq4_153 -n 0")[0];
    CHECK(fitted.size() == std::size_t{3} * 1280 * 720);
    CHECK(count_of(fitted, white) == 5 * 16 * 16);
    CHECK(count_of(frames("xq4_153 -n 0 --highlight 0")[0], white) == 0);
    CHECK(frames("xq4_153 -n 0 --zoom 1")[0].size() == std::size_t{3} * 3 * 3);

    run(command("xq4_153 -n 0 -o a.png -o a.clife") + " && " + command("xq4_153 -n 0 --highlight 0 -o dim.toml"));
    CHECK(frames("a.png -n 400 --every 400")[0] == fitted);
    CHECK(frames("a.clife -n 0")[0] == fitted);
    CHECK(count_of(frames("dim.toml -n 0")[0], white) == 0);
}

TEST_CASE_METHOD(Studio, "a film of a pattern holds still, and backs away before the pattern leaves it") {
    const std::vector<std::string> blinking = frames("xp2_7 -n 40 --every 1 --trail off");
    CHECK(blinking[0] == blinking[40]);
    CHECK(count_of(blinking[1], white) == 3 * 16 * 16);
    for (const std::string& frame : frames("xq4_153 -n 600 --every 20 --trail off")) {
        CHECK(count_of(frame, white) >= 5 * 2 * 2);
    }
    for (const char* zoom : {"", "--zoom 4"}) {
        run(command(fmt::format("xq4_153 -n 2 {} -o a.mp4", zoom)));
        CHECK(probe("a.mp4", "width,height") == "1280,720");
    }
}

TEST_CASE_METHOD(Studio, "a 4:2:0 video has four pixels a cell where they fit") {
    run(command("--size 64x36 -n 1 -o a.mp4 -o a.mkv") + " && " + command("--size 1922x8 -n 1 -o wide.mp4") + " && " +
        command("--size 64x36 -n 1 --zoom 1 -o one.mp4"));
    CHECK(probe("a.mp4", "width,height") == "128,72");
    CHECK(probe("a.mkv", "width,height") == "64,36");
    CHECK(probe("one.mp4", "width,height") == "64,36");
    CHECK(probe("wide.mp4", "width,height") == "1922,8");
}

TEST_CASE_METHOD(Studio, "every codec gives a flat color back") {
    const std::string codec = GENERATE("h264", "h264-444", "prores", "ffv1");
    run(command("--size 64 --density 0 --palette ff0000,00ff00,0000ff,00c040 -n 1 -o a.mov --codec " + codec));
    const std::string pixel = run("ffmpeg -v error -i a.mov -frames:v 1 -f rawvideo -pix_fmt rgb24 -").substr(0, 3);
    CHECK(mean_difference(pixel, std::string("\0\xc0\x40", 3)) <= 2);
}

TEST_CASE_METHOD(Studio, "a written scene keeps its skip, and so is the same film") {
    const std::vector<std::string> film = frames("--size 24 --seed 1 --skip 30 -n 3 -o a.toml");
    CHECK((frames("a.toml -n 3") == film));
}

TEST_CASE_METHOD(Studio, "another frame shows a scene's shot") {
    const std::string world = "size = '32x16'\nseed = 1\nspeed = 0\n";
    for (const char* view : {"frame = '64x32'\nzoom = 4\n", "frame = '64x32'\n[[keyframe]]\ntime = 0.5\nzoom = 4\n",
                             "zoom = 2\n[[keyframe]]\ntime = 0.5\nzoom = 4\n"}) {
        INFO(view);
        write("a.toml", world + view);
        const std::string large = "--duration 1 --fps 2 --frame 256x128";
        CHECK(mean_difference(frames("a.toml " + large)[1], frames("a.toml --zoom 16 " + large)[1]) < 0.5);
        CHECK(mean_difference(frames("a.toml --zoom-frame 256x128 " + large)[1],
                              frames("a.toml --zoom 4 " + large)[1]) < 0.5);
    }
}

TEST_CASE_METHOD(Studio, "a pause between two generations shows the one that has been made") {
    write("a.toml", "size = 24\nseed = 1\nspeed = 1\n[[keyframe]]\ntime = 1.6\nease = 'step'\nspeed = 0\n");
    CHECK(mean_difference(frames("a.toml --duration 3 --fps 2").back(), frames("--size 24 --seed 1 -n 1").back()) <
          0.1);
}

TEST_CASE_METHOD(Studio, "a picture that is held has its own colors, and then the palette's") {
    run("convert -size 16x16 xc:'#e07020' logo.png");
    const std::string start = "--image logo.png --seed 1 --palette paper --gradient fire --hold 1 --duration 3 --fps 2";
    const std::vector<std::string> film = frames(start + " -o a.toml");
    CHECK(count_of(film[0], "\xe0\x70\x20") == 256);
    CHECK(film[1] == film[0]);
    CHECK((film.back() == frames("--image logo.png --seed 1 --palette paper --gradient fire -n 45 --every 45").back()));
    CHECK((frames("a.toml --duration 3 --fps 2") == film));
}
