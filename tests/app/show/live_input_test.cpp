#include "app/editor/workbench.hpp"
#include "app/show/live_pulses.hpp"
#include "app/show/take.hpp"
#include "core/world/stencils.hpp"
#include "simulation/simulator/checksum.hpp"
#include "support/programs.hpp"
#include "support/stencils.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// A soup that listens, to a loudness that the test sets.
class Club : public Workbench {
public:
    Club() { session.open({.settings = {{"size", "100"}, {"seed", "3"}, {"bloom", "0.2"}}}); }

    [[nodiscard]] std::string pulsed() const {
        std::string names;
        for (const Pulse& pulse : simulator.live_input.all_pulses()) {
            names += viewer::name_of(pulse) + ' ';
        }
        return names;
    }
    void bind(const std::string& name, const char* quiet, const char* loud) {
        const std::vector<Pulse> offers = pulses.offers(frame());
        const auto offer = std::ranges::find(offers, name, viewer::name_of);
        REQUIRE(offer != offers.end());
        Pulse pulse = *offer;
        viewer::set_value_at(pulse, &Pulse::quiet, quiet);
        viewer::set_value_at(pulse, &Pulse::loud, loud);
        pulses.bind(pulse);
    }

    viewer::LivePulses pulses{session, path("../pulses.toml")};
};

} // namespace

TEST_CASE_METHOD(Club, "with no binding, sound moves the light and brings rain, but none on a drawing") {
    CHECK(pulsed() == "bloom exposure rain ");
    const View quiet = session.shown_view();
    simulator.live_input.loudness = {255, 0, 0};
    CHECK(session.shown_view().finish.exposure > 1.5 * quiet.finish.exposure);
    CHECK(simulator.view().finish == Finish{.bloom = 0.2});
    drag({40, 40}, {90, 90});
    CHECK(pulsed() == "bloom exposure ");
    session.set("bloom", "2");
    CHECK(pulsed() == "exposure ");
    CHECK(session.shown_view().finish.bloom == 2);
    press("R");
    CHECK(pulsed() == "bloom exposure rain ");
    session.open({.settings = {{"size", "40"}}});
    CHECK(pulsed() == "palette rain ");
    CHECK(session.shown_view().finish == Finish{});
}

TEST_CASE_METHOD(Club, "bindings outlast the scene and the window, and act where they suit") {
    bind("rain", "0", "900");
    bind("zoom", "2", "8");
    CHECK(pulsed() == "rain zoom ");
    simulator.live_input.loudness = {255, 0, 0};
    CHECK(session.shown_view().zoom == 8);
    press("Ctrl+N");
    REQUIRE(simulator.world().is_unbounded());
    CHECK(pulsed() == "zoom ");
    press("N");
    CHECK(simulator.generation() == 1);

    session.open({.settings = {{"size", "40"}, {"rule", std::string(spirals_program)}}});
    bind("threshold", "1", "8");
    CHECK_THAT(refusal([&] { bind("threshold", "1", "9"); }), mentions("cannot take those values"));
    simulator.live_input.loudness = {255, 0, 0};
    press("N");
    CHECK(engine().world().parameters.at("threshold") == 8);
    CHECK(simulator.world().parameters.empty());
    CHECK(viewer::LivePulses(session, path("../pulses.toml")).bindings().size() == 3);
}

TEST_CASE_METHOD(Club, "a scene's own pulses follow live sound in place of the usual ones") {
    write("own.toml", "size = 50\n[[pulse]]\nband = 'mid'\nsetting = 'v0'\nquiet = 0.1\nloud = 0.5\n");
    session.open({.file = path("own.toml")});
    CHECK(pulsed() == "v0 ");
    simulator.live_input.loudness = {0, 255, 0};
    press("N");
    CHECK(engine().world().v0 == 0.5F);
}

TEST_CASE_METHOD(Club, "a take stores what was heard, and renders to the same cells and picture") {
    bind("rain", "0", "3000");
    bind("exposure", "0.2", "2");
    simulator.live_input.loudness = {200, 0, 0};
    press("Space");
    player.update(0.2); // The sound has left its mark before the take begins.
    viewer::Take take(controller);
    for (int frame = 0; frame < 24; ++frame) {
        if (frame == 20) {
            press("Space");
        }
        player.update(0.1);
        take.update(0.1);
        simulator.live_input.loudness[0] = static_cast<std::uint8_t>(frame < 19 ? frame * 97 : 90);
    }
    const double seconds = take.seconds() - 0.2;
    take.save(path());
    session.save_as(path("seen.png"), frame(), 0);
    CHECK_THAT(
        run(fmt::format(
            "chromalife run chromalife-take.toml --duration {} --fps 100 --frame 400x400 --checksum -o again.png",
            seconds)),
        mentions(checksum(engine())));
    run("compare -metric AE seen.png again.png null:");
    CHECK_THAT(run("chromalife info seen.png"), mentions("with settings"));
}

TEST_CASE_METHOD(Club, "no file that the window writes by itself holds what a camera saw") {
    simulator.live_input.stencils = with_random_stencils(simulator.world()).stencils;
    press("N");
    CHECK(simulator.influence() == Influence::camera);
    drag({40, 40}, {90, 90});
    controller.keep_work();
    REQUIRE(session.autosave.finish_in(session.autosave.folder()));
    CHECK_THAT(run("ls ../state/chromalife"), mentions("clife") && !mentions("png"));
    CHECK_THAT(run("chromalife info ../state/chromalife/*.clife"), mentions("a journal"));
    CHECK(opened(kept().at(0)).world().stencils.empty());
    CHECK(!simulator.store_cells_as_start(true));
    CHECK_THAT(refusal([&] { const viewer::Take take(controller); }), mentions("record a video"));

    press("Ctrl+S");
    Simulator saved = opened("chromalife-000001.clife");
    CHECK(checksum(saved.engine()) == checksum(engine()));
    CHECK(saved.world().stencils.empty());
}

TEST_CASE_METHOD(Club, "the usual pulses leave keyframes alone, and go on with a palette that is picked") {
    write("own.toml", "size = 50\n[[keyframe]]\ntime = 1\npalette = 'ocean'\n[[keyframe]]\ngeneration = 9\nrain = 3\n");
    session.open({.file = path("own.toml")});
    CHECK(pulsed() == "exposure ");
    session.open({.settings = {{"size", "40"}}});
    session.set("palette", "ember");
    simulator.live_input.loudness = {255, 0, 0};
    CHECK(pulsed() == "palette rain ");
    CHECK(session.shown_view().palette == parse_palette("ember"));
}

TEST_CASE_METHOD(Club, "a drawing on a picture is kept without the camera, and one under a video with it") {
    run("convert -size 100x100 xc:gray gray.png; ffmpeg -v error -f lavfi -i testsrc2=s=64x64:d=2 clip.mkv");
    const bool has_camera = GENERATE(true, false);
    session.open({.start = {.image = path("gray.png")},
                  .stencils = {.emit = {.file = has_camera ? "" : path("clip.mkv")}},
                  .settings = {{"seed", "1"}}});
    if (has_camera) {
        simulator.live_input.stencils = with_random_stencils(simulator.world()).stencils;
    }
    go_to(7);
    drag({40, 40}, {90, 90});
    session.set("speed", "120");
    go_to(20);
    REQUIRE(controller.save_work());
    REQUIRE(kept(".clife").empty());
    Simulator again = opened(kept(".toml").at(0));
    again.advance(20 - again.generation());
    CHECK(again.now().log.edits() > 0);
    CHECK(again.world().stencils.empty() == has_camera);
    CHECK((checksum(again.engine()) != checksum(engine())) == has_camera);
}

TEST_CASE_METHOD(Club, "a world makes the generations that it skips under the camera's mask") {
    session.open({.settings = {{"size", "40"}}, .skip = 5});
    set_stencil(simulator.live_input.stencils, StencilKind::mask,
                std::make_shared<const Bitmap>(Bitmap{{1, 1}, {Rgb{}}}), false, {40, 40});
    await_replay();
    CHECK(engine().population() == Population{});
}
