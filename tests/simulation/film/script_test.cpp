#include "simulation/film/studio.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/simulator/saving.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

class Scripted : public Studio {
public:
    [[nodiscard]] Simulator open(const std::string& name, std::vector<StatedSetting> flags = {}) {
        Simulator opened(resolve({.file = path(name), .settings = std::move(flags)}), {EngineKind::cpu}, context);
        opened.replay();
        return opened;
    }
    [[nodiscard]] Simulator start(const std::string& lines) {
        write("scene.toml", "size = '60x40'\nseed = 1\n" + lines);
        return open("scene.toml");
    }

    OpenGlBackends context;
};

/// The speed falls to a third over two seconds, which makes 40 generations.
constexpr const char* slowing =
    "skip = 5\n[[keyframe]]\ntime = 2\nspeed = 10\nv0 = 0.2\nrain = 900\nrule = 'B36/S23'\n"
    "bloom = 2\n[[keyframe]]\ngeneration = 30\nease = 'smooth'\nv1 = 0.9\npalette = 'paper'\n";

} // namespace

TEST_CASE("a clock adds up a speed that glides, and finds the time of a generation") {
    for (const auto& [ease, generations] :
         {std::pair{Ease::linear, 30}, {Ease::smooth, 30}, {Ease::in, 20}, {Ease::out, 40}, {Ease::step, 0}}) {
        Clock clock(0);
        CHECK((generations == 0 || std::abs(clock.time_to_glide_until(generations, 30, ease) - 2) < 1e-9));
        clock.glide_until(2, 30, ease);
        CHECK(std::abs(clock.generations_at(3) - (generations + 30)) < 1e-9);
        CHECK(std::abs(clock.generations_at(clock.time_of(7)) - 7) < 1e-9);
    }
}

TEST_CASE_METHOD(Scripted, "numbers, colors and zooms glide from their last stated value, and the rest switch") {
    Simulator simulator =
        start("speed = 10\nzoom = 2\n[[keyframe]]\ntime = 1\nv1 = 0.5\n[[keyframe]]\ntime = 2\nzoom = 8\n"
              "palette = '000000,00ff00,0000ff,202020'\nfilter = 'smooth'\nv1 = 0.75\nrule = '23/36'\n");
    simulator.advance(10);
    CHECK(std::abs(*simulator.view().zoom - 4) < 1e-9);
    CHECK(to_string(simulator.view().palette) == "800000,00ff00,0000ff,101010");
    simulator.advance(5);
    CHECK(simulator.world().v1 == 0.625F);
    CHECK(simulator.world().rules[0] == Rule{});
    CHECK(simulator.view().finish == Finish{});
    simulator.advance(5);
    CHECK(
        (simulator.world().v1 == 0.75F && simulator.world().rules[0] != Rule{} && simulator.view().finish != Finish{}));
    simulator.advance(1);
    simulator.view().zoom = 3;
    simulator.advance(1);
    CHECK(simulator.view().zoom == 3);
    CHECK(simulator.picture_frame(simulator.view()) == Frame{120, 80});
}

TEST_CASE_METHOD(Scripted,
                 "a scripted world goes on the same from its checkpoint, picture and scene, whenever they are saved") {
    Simulator whole_run = start(slowing);
    whole_run.advance(50);
    Simulator halfway = start(slowing);
    halfway.advance(GENERATE(0, 11, 33, 44));
    save_picture(halfway, View{}, path("a.png"));
    save_scene(halfway.scene(), path("a.toml"));
    save_checkpoint(halfway, path("a.clife"));
    static_cast<void>(halfway.engine_for_editing());
    save_checkpoint(halfway, path("edited.clife"));
    for (const std::string name : {"a.png", "a.toml", "a.clife", "edited.clife"}) {
        INFO(name);
        Simulator copy = open(name);
        const std::int64_t left = 55 - copy.generation();
        Simulator beside = start(slowing);
        beside.advance(copy.generation() + left / 4 - 5);
        copy.advance(left / 4);
        CHECK((name == "a.png" || copy.view() == beside.view()));
        copy.advance(left - left / 4);
        CHECK_THAT(first_difference(copy.engine(), whole_run.engine()), is_empty());
    }
}

TEST_CASE_METHOD(Scripted, "the cells of a scripted world depend on no frame rate or engine") {
    static_cast<void>(start(slowing));
    const std::string end = checksum("scene.toml -n 50 --engine reference");
    CHECK(checksum("scene.toml --duration 3 --fps 7 -o a.gif") == end);
    CHECK(checksum("scene.toml --duration 3 --engine gpu") == end);
}

TEST_CASE_METHOD(Scripted, "a user takes a setting over from a glide, and gets it back with the start") {
    Simulator simulator = start(slowing);
    simulator.advance(10);
    const float glided_rate = simulator.world().v1;
    simulator.back_to_start();
    simulator.replay();
    simulator.advance(10);
    CHECK(simulator.world().v1 == glided_rate);
    simulator.set("v1", "0.125");
    simulator.advance(3);
    CHECK(simulator.world().v1 == 0.125F);
    CHECK(!simulator.scene().start);
    CHECK(open("scene.toml", {{"v1", "0.125"}}).world().v1 == 0.125F);
}

TEST_CASE_METHOD(Scripted, "in the window time runs on while a scene holds its world still") {
    Simulator simulator =
        start("speed = 0\n[[keyframe]]\ntime = 1\nease = 'step'\nspeed = 4\n[[keyframe]]\ntime = 1\nbloom = 2\n");
    CHECK(simulator.let_time_pass(0.5));
    CHECK(simulator.view().finish.bloom == 1);
    CHECK(simulator.view().speed == 0);
    static_cast<void>(simulator.let_time_pass(9));
    CHECK(simulator.time() == 1.25);
    CHECK(simulator.view().speed == 4);
}

TEST_CASE_METHOD(Scripted, "each band of a sound track drives its own setting, the same on every run") {
    // A second each of 60 Hz, silence and 6 kHz.
    run("ffmpeg -v error -f lavfi -i \"aevalsrc='0.5*(lt(t,1)*sin(2*PI*60*t)+gt(t,2)*sin(2*PI*6000*t))':d=3\" "
        "song.wav");
    static_cast<void>(
        start("rule = 'B/S012345678'\ndensity = 0\nspeed = 10\n"
              "[[pulse]]\nband = 'bass'\nsetting = 'palette'\nquiet = 'rgb'\nloud = 'ffffff,ffffff,ffffff,808080'\n"
              "[[pulse]]\nband = 'treble'\nsetting = 'rain'\nquiet = 0\nloud = 5000\n"));
    const std::string film = "scene.toml --audio song.wav --duration 3 --fps 10";
    const std::vector<std::string> pulsing = frames(film + " -o a.mp4 -o end.png");
    CHECK(brightness(pulsing[5]) > 100);
    CHECK(brightness(pulsing[19]) < 2);
    CHECK(brightness(pulsing[29]) > 30);
    CHECK((frames(film) == pulsing));
    CHECK(probe("a.mp4", "codec_name,duration") == "h264,3.000000\naac,3.000000");

    const std::string end = checksum(film);
    run(command("scene.toml --audio song.wav --duration 2.4 -o a.clife; rm song.wav"));
    CHECK(checksum("a.clife -n 6") == end);
    CHECK(checksum("end.png -n 0") == end);
    CHECK_THAT(refused(command(film)), mentions("song.wav"));
    CHECK_THAT(refused(command("-n 1 --audio end.png")), mentions("no sound track"));
    CHECK_THAT(refused(command("-n 1 --audio scene.toml")), mentions("cannot read scene.toml as sound"));
}
