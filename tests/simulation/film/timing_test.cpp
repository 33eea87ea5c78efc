#include "simulation/film/studio.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

constexpr const char* small_world = "--size 64x48 --seed 1 ";

std::string small(const std::string& arguments) {
    return small_world + arguments;
}

} // namespace

TEST_CASE_METHOD(Studio, "a duration gives its frames exactly, and ends on the same cells at any frame rate") {
    const std::string end = checksum(small("-n 28"));
    for (const auto& [fps, count] : {std::pair{"7", 8}, {"23.976", 26}, {"60", 66}}) {
        const std::string film = small(fmt::format("--duration 1.1 --speed 20 --skip 6 --fps {}", fps));
        CHECK(std::ssize(frames(film)) == count);
        CHECK(checksum(film + " -o a.gif --fps 7 -o 'f{generation}.png'") == end);
        CHECK(checksum(film) == end);
    }
    CHECK(run("ls f*.png | tr -d '\\n' | cut -c 1-22,78-") == "f000000.pngf000001.pngf000007.png\n");
}

TEST_CASE_METHOD(Studio, "a frame between two generations is a blend of them, and one on a generation is that") {
    const std::vector<std::string> generations = frames(small("--skip 5 -n 2"));
    const std::vector<std::string> slow =
        frames(small(fmt::format("--skip 5 --duration 2 --speed 1 --fps 4 --engine {}", GENERATE("cpu", "gpu"))));
    REQUIRE(generations.size() == 3);
    REQUIRE(slow.size() == 8);
    CHECK(slow[0] == generations[0]);
    CHECK(slow[4] == generations[1]);
    const double step = mean_difference(generations[1], generations[2]);
    for (std::size_t i = 4; i < 7; ++i) {
        CHECK(mean_difference(slow[i], slow[i + 1]) > step / 8);
        CHECK(mean_difference(slow[i], slow[i + 1]) < step / 2);
    }
}

TEST_CASE_METHOD(Studio, "a reversed film has the same frames from the last, as a stream, a video and a sequence") {
    std::vector<std::string> forward = frames(small("-n 9"));
    std::ranges::reverse(forward);
    CHECK((frames(small("-n 9 --reverse -o a.mkv -o 'f{generation}.png'")) == forward));
    CHECK((run("convert f000002.png rgb:-") == forward[2]));
    CHECK((run("ffmpeg -v error -i a.mkv -frames:v 1 -f rawvideo -pix_fmt rgb24 -") == forward[0]));
    CHECK(run("ls -A | grep -vc png") == "1\n");
}

TEST_CASE_METHOD(Studio, "a loop's join is no larger than the steps around it, and no step is a jump") {
    write("zoom.toml", "frame = '64x48'\n[[keyframe]]\ntime = 4\nzoom = 1.2\npalette = 'neon'\n");
    const std::string film = GENERATE("-n 90", "--duration 4 --speed 17.3 --skip 200 --v1 0.04",
                                      "zoom.toml --duration 4", "-n 60 --rule 345/2/4 --rain 500 --engine gpu");
    INFO(film);
    const std::vector<std::string> loop = frames(small(film + " --loop"));
    REQUIRE(loop.size() >= 60);
    std::vector<double> steps;
    for (std::size_t i = 1; i < loop.size(); ++i) {
        steps.push_back(mean_difference(loop[i - 1], loop[i]));
    }
    const double around = std::max({steps[0], steps[1], steps[2], steps.back(), steps[steps.size() - 2]});
    CHECK(mean_difference(loop.back(), loop[0]) < 1.15 * around);
    CHECK(std::ranges::max(steps) < mean_difference(loop[0], loop[loop.size() / 2]) / 2);
}

TEST_CASE_METHOD(Studio, "a loop ends on the very generation before its first, and leaves the world alone") {
    const std::vector<std::string> loop = frames(small("--skip 80 -n 40 --loop -o end.clife"));
    CHECK(loop.size() == 40);
    CHECK((loop.back() == frames(small("--skip 79 -n 0"))[0]));
    CHECK(checksum("end.clife -n 0") == checksum(small("-n 120")));
}

TEST_CASE_METHOD(Studio, "a held picture keeps its own colors, and a frozen world stays while the camera moves") {
    run("convert -size 8x8 xc:#c86432 PNG24:logo.png");
    const std::vector<std::string> held = frames("logo.png --seed 1 --hold 1 --duration 1.5 --fps 4");
    CHECK(held[0].substr(0, 3) == "\xc8\x64\x32");
    CHECK(held[4] == held[0]);
    CHECK(held[5] != held[0]);

    write("flight.toml", "rule = '4555'\nsize = 12\nseed = 1\nspeed = 0\nframe = '32x32'\n[[keyframe]]\ntime = "
                         "1\nlook-at = [2, 6, 6]\n");
    const std::vector<std::string> flight = frames("flight.toml --duration 1 --fps 2");
    CHECK(flight[1] != flight[0]);
    CHECK(flight[1] == frames("flight.toml -n 0 --look-at 4,6,6")[0]);
    CHECK(checksum("flight.toml --duration 1") == checksum("flight.toml -n 0"));
}

TEST_CASE_METHOD(Studio, "what a film cannot be is refused by name") {
    for (const auto& [arguments, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {"--duration 1 -n 5", "does not go with"},
             {"--duration 1 --speed max", "not 'max'"},
             {"--duration 0.001", "half a frame"},
             {"-n 9 --loop -o a.png", "needs a video"},
             {"-n 9 --reverse -o a.png", "needs a video"},
             {"-n 9 --reverse --until-stable -o a.mp4", "does not go with"},
             {"-n 9 --hold 1 -o a.mp4", "does not go with"},
             {"--duration 2 --hold 1 --loop -o a.mp4", "does not go with"},
             {"-n 9 --loop --edges infinite --frame 8x8 -o a.mp4", "bounded worlds"},
             {"-n 1 --bits 12", "'12'"},
             {"-n 1 --gradient fier", "not a gradient"},
             {"-n 1 --invert", "needs a picture"}}) {
        CHECK_THAT(refused(command(small(arguments))), mentions(message));
    }
}

TEST_CASE_METHOD(Studio, "pulses are refused where they would part from their sound") {
    run("ffmpeg -v error -f lavfi -i sine=100:d=1 tone.wav");
    write("beat.toml", "size = 16\nseed = 1\n[[pulse]]\nband = 'bass'\nsetting = 'v1'\nquiet = 0.1\nloud = 0.9\n");
    const std::string film = "beat.toml --audio tone.wav -o a.mkv ";
    CHECK_THAT(refused(command(film + "-n 9 --speed 10")), mentions("give a --duration"));
    CHECK_THAT(refused(command(film + "--duration 1 --reverse")), mentions("pulses around"));
    run(command(film + "-n 9 --speed 10 --fps 10"));
}

TEST_CASE_METHOD(Studio, "no keyframe changes the size of a video on the way") {
    const std::string keyframe = "size = 16\nseed = 1\n[[keyframe]]\ngeneration = 2\n";
    write("hexagons.toml", keyframe + "lattice = 'hexagonal'\n");
    run(command("hexagons.toml -n 4 -o a.mkv"));
    CHECK(probe("a.mkv", "width,height,nb_read_frames") == "16,16,5");
    write("plane.toml", keyframe + "edges = 'infinite'\n");
    run(command("plane.toml -n 4 -o b.mkv"));
    CHECK(probe("b.mkv", "width,height,nb_read_frames") == "16,16,5");
}
