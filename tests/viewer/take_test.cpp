#include "editor/workbench.hpp"
#include "simulator/checksum.hpp"
#include "viewer/show/take.hpp"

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
    take.save();
    press("S");
    CHECK_THAT(said, mentions("chromalife run chromalife-take.toml --duration"));

    const std::string seen = fmt::format("chromalife-{:06}.png", simulator.generation());
    run("chromalife run chromalife-take.toml --duration 3 --fps 10 --frame 400x400 --engine cpu -o same.png");
    run("chromalife run chromalife-take.toml --duration 3 --fps 10 --frame 800x800 --engine cpu -o large.png");
    run(fmt::format("convert large.png -sample 400x400 small.png; for one in same small; do compare -metric AE {} "
                    "$one.png null:; done",
                    seen));
}

TEST_CASE_METHOD(Performer, "each start is a part of a take, and painting ends one") {
    press("Space");
    viewer::Take take(controller);
    play(take, 3);
    press("R");
    play(take, 4);
    const std::string before_painting = checksum(engine());
    const std::int64_t generation = simulator.generation();
    drag({40, 40}, {90, 90});
    play(take, 3);
    CHECK_THAT(said, mentions("cannot hold painting"));
    CHECK_THAT(refusal([&] { return viewer::Take(controller); }), mentions("painted"));
    take.save();
    CHECK(run("ls | sort") == "chromalife-take-2.toml\nchromalife-take.toml\n");
    Simulator second(resolve({.file = path("chromalife-take-2.toml")}), {EngineKind::cpu}, context);
    second.advance(generation);
    CHECK(checksum(second.engine()) == before_painting);
}
