#include "app/editor/workbench.hpp"
#include "app/show/take.hpp"
#include "simulation/simulator/checksum.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

class Performer : public Workbench {
public:
    Performer() { session.set("density", "0.4"); }

    /// In frames of a tenth of a second.
    void play(viewer::Take& take, int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            player.update(0.1);
            take.update(0.1);
        }
    }
};

} // namespace

TEST_CASE_METHOD(Performer, "a take renders to what was seen, at another size too") {
    go_to(50);
    press("Space");
    viewer::Take take(controller);
    play(take, 5);
    session.set("rule", "B36/S23");
    session.set("palette", "ember");
    for (int frame = 1; frame <= 8; ++frame) {
        session.set("v0", fmt::format("0.{}", frame));
        session.set("zoom", std::to_string(frame));
        play(take, 1);
    }
    session.set("speed", "10");
    play(take, 7);
    press("Space");
    play(take, 10);
    // 7 generations at 10 a second, a second's pause, and the rest at 30.
    CHECK(std::abs(take.seconds() - (1.7 + static_cast<double>(simulator.generation() - 57) / 30)) < 1e-9);
    take.save(path());
    press("S");
    CHECK_THAT(said, mentions("chromalife run chromalife-take.toml --duration"));

    const std::string seen = fmt::format("chromalife-{:06}.png", simulator.generation());
    run("chromalife run chromalife-take.toml --duration 3 --fps 10 --frame 400x400 --engine cpu -o same.png");
    run("chromalife run chromalife-take.toml --duration 3 --fps 10 --frame 800x800 --engine cpu -o large.png");
    run(fmt::format("convert large.png -sample 400x400 small.png; for one in same small; do compare -metric AE {} "
                    "$one.png null:; done",
                    seen));
}

TEST_CASE_METHOD(Performer, "a take with painting and several scenes renders with one command") {
    press("Space");
    viewer::Take take(controller);
    std::vector<std::string> seen;
    // Each part ends on a pause, in which a frame is certain to fall.
    const auto end_part = [&] {
        press("Space");
        play(take, 5);
        seen.push_back(fmt::format("seen-{}.png", seen.size()));
        session.save_as(path(seen.back()), frame(), 0);
        press("Space");
    };
    play(take, 3);
    drag({40, 40}, {90, 90});
    play(take, 3);
    end_part();
    session.open({.settings = {{"size", "50"}, {"rule", "B36/S23"}, {"palette", "ember"}}});
    play(take, 3);
    drag({140, 40}, {290, 90});
    play(take, 2);
    end_part();
    take.save(path());
    REQUIRE(run("ls *.toml") == "chromalife-take.part2.toml\nchromalife-take.toml\n");

    const std::string command = run("head -1 chromalife-take.toml | cut -c3- | tr -d '\\n'");
    run(command + " --frame 400x400 --fps 10 -o 'frame-{generation}.png'");
    const std::string frames = run("ls frame-*.png | wc -l");
    CHECK(std::stoi(frames) == std::lround(10 * std::stod(command.substr(command.find("--duration") + 10))));
    CHECK(run("ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 chromalife-take.mp4") == frames);
    const std::string rendered = run("identify -format '%#\\n' frame-*.png");
    for (const std::string& picture : seen) {
        CHECK_THAT(rendered, mentions(run("identify -format '%#' " + picture)));
    }
    CHECK_THAT(refused(command + " --loop"), mentions("several scenes"));
    CHECK_THAT(attempt("chromalife run chromalife-take.toml -n 1").err, mentions("goes on in chromalife-take.part2"));
}

TEST_CASE_METHOD(Performer, "a take of drawing on the plane renders") {
    press("Ctrl+N");
    controller.settle_view();
    viewer::Take take(controller);
    play(take, 2);
    drag({200, 200}, {230, 200});
    press("Space");
    play(take, 3);
    take.save(path());
    CHECK_THAT(run("chromalife run chromalife-take.toml --duration 0.5 --frame 64x64 -o a.mp4"), mentions(" 3 red"));
}

TEST_CASE_METHOD(Performer, "no take's command writes the video of another, or one that is there") {
    write("chromalife-take-2.mp4", "precious");
    press("Space");
    for (int number = 0; number < 2; ++number) {
        viewer::Take take(controller);
        play(take, 2);
        take.save(path());
    }
    CHECK(run("grep -oh -- '-o .*' *.toml | sort") == "-o chromalife-take-3.mp4\n-o chromalife-take.mp4\n");
}

TEST_CASE_METHOD(Performer, "a take is kept until it is saved") {
    press("Space");
    viewer::Take take(controller);
    play(take, 2);
    press("R");
    REQUIRE(session.autosave.finish_in(session.autosave.folder()));
    CHECK(kept(".toml").size() == 1);
    take.save(path());
    REQUIRE(session.autosave.finish_in(session.autosave.folder()));
    CHECK(kept(".toml").empty());
}
