#include "app/budget/budget.hpp"
#include "app/viewer.hpp"
#include "formats/recent_work.hpp"
#include "simulation/scene/presets.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"

#include <fcntl.h>
#include <unistd.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// The real window on the gpu engine, in this process and in an empty folder.
class Theater : public Shell {
public:
    Theater() { std::filesystem::current_path(path()); }
    Theater(const Theater&) = delete;
    Theater& operator=(const Theater&) = delete;
    ~Theater() {
        window.reset();
        std::error_code ignored;
        std::filesystem::current_path(home_, ignored);
    }

    void open(Request request, const viewer::WindowOptions& options = {}, EngineOptions engine = {}) {
        request.settings.insert(request.settings.begin(), {{"seed", "1"}, {"frame", "480x200"}, {"speed", "max"}});
        request.skip = 0;
        engine.kind = EngineKind::gpu;
        window.reset();
        window.emplace(display_, resolve(request), engine, options, remote_, [](const std::string&) {});
    }
    void press(const char* chord) { window->controller().handle(editor::KeyPress{chord}); }

    /// Each kind's median over some frames. A bookmark or a point of the graph comes about once a second, which on a
    /// slow machine may be every few frames.
    [[nodiscard]] gl::Costs usual_frame() {
        std::vector<gl::Costs> frames;
        gl::Ledger ledger;
        const Stopwatch waited;
        for (int warm_up = 3; frames.size() < 7;) {
            REQUIRE(waited.seconds() < 120);
            window->controller().player.budget = 0; // One generation in each.
            const bool has_drawn = window->take_turn();
            if (const gl::Costs costs = ledger.take(); has_drawn && --warm_up < 0) {
                frames.push_back(costs);
            }
        }
        gl::Costs usual;
        for (const auto kind : {&gl::Costs::waits, &gl::Costs::reads, &gl::Costs::new_objects, &gl::Costs::barriers}) {
            std::ranges::sort(frames, {}, kind);
            usual.*kind = frames[frames.size() / 2].*kind;
        }
        return usual;
    }

    void check_playing(int worlds = 1) {
        const std::int64_t before = window->controller().simulator.generation();
        const gl::Costs costs = usual_frame();
        INFO(costs);
        CHECK(window->controller().simulator.generation() > before);
        CHECK(costs.waits <= 1);
        CHECK(costs.waits + costs.reads <= most_waits_and_reads);
        CHECK(costs.new_objects == 0);
        CHECK(costs.barriers <= worlds * most_barriers);
    }

private:
    std::filesystem::path home_ = std::filesystem::current_path();
    viewer::Display display_{std::nullopt};
    remote::RemoteControl remote_{{}};

public:
    std::optional<viewer::Viewer> window;
};

Request small_soup() {
    return {.settings = {{"size", "200"}}};
}

} // namespace

TEST_CASE_METHOD(Theater, "the window plays every preset with one wait a frame") {
    for (const std::string& name : preset_names()) {
        INFO(name);
        open({.preset = name});
        if (window->controller().player.is_paused()) {
            press("Space");
        }
        check_playing();
    }
}

TEST_CASE_METHOD(Theater, "the window plays within the budget in every state") {
    SECTION("fullscreen") {
        open(small_soup(), {.fullscreen = true});
    }
    SECTION("with no interface") {
        open(small_soup(), {.shows_interface = false});
    }
    SECTION("with the help open") {
        open(small_soup());
        press("H");
    }
    SECTION("zoomed in, with the minimap and highlighted cells") {
        open({.settings = {{"size", "900"}, {"zoom", "8"}, {"highlight", "1"}}});
    }
    SECTION("zoomed far out") {
        open({.settings = {{"size", "2048"}}});
    }
    SECTION("with a second window") {
        open(small_soup(), {.output_monitor = 0});
    }
    check_playing();
}

TEST_CASE_METHOD(Theater, "keeping a painted world's history reads no cell back") {
    open(small_soup(), {.state_folder = path("state")});
    editor::Controller& controller = window->controller();
    controller.handle(editor::ButtonPress{true});
    controller.handle(editor::ButtonRelease{true});
    gl::Ledger ledger;
    for (const Stopwatch waited; io::list_recent_work(path("state")).empty(); controller.keep_work()) {
        REQUIRE(waited.seconds() < 40);
    }
    controller.simulator.advance(1);
    controller.session.history.bookmarks.record_stepping(1000);
    controller.session.set("palette", "ember");
    const gl::Costs costs = ledger.take();
    INFO(costs);
    CHECK(controller.session.history.bookmarks.bytes() > 0);
    CHECK(costs.waits == 0);
    CHECK(costs.reads == 0);
}

TEST_CASE_METHOD(Theater, "a recording, and frames on standard output, add one read to a frame") {
    const int output = dup(STDOUT_FILENO);
    const bool records = GENERATE(true, false);
    if (!records) {
        const int nowhere = ::open("/dev/null", O_WRONLY);
        std::fflush(stdout);
        dup2(nowhere, STDOUT_FILENO);
        close(nowhere);
    }
    open(small_soup(), {.output_frame_rate = records ? std::nullopt : std::optional(240.0)});
    if (records) {
        press("V");
    }
    const bool is_recording = window->controller().player.recorder.is_on();
    const gl::Costs costs = usual_frame();
    window.reset();
    dup2(output, STDOUT_FILENO);
    close(output);
    INFO(costs);
    CHECK(is_recording == records);
    CHECK(costs.waits + costs.reads <= most_waits_and_reads);
    CHECK(costs.new_objects == 0);
    CHECK(costs.barriers <= most_barriers);
}

TEST_CASE_METHOD(Theater, "a playlist's fade, which runs two worlds, waits no more than one world does") {
    open(small_soup(), {.playlist = viewer::SceneList({}, 600, false, {})});
    window->show().playlist->move_on();
    check_playing(2);
}

TEST_CASE_METHOD(Theater, "panning a paused world reads nothing back, and a still one costs nothing") {
    open({.settings = {{"size", "900"}, {"zoom", "2"}}}, {.paused = true, .shows_interface = false});
    window->draw();
    gl::Ledger ledger;
    press("Right");
    window->draw();
    const gl::Costs costs = ledger.take();
    INFO(costs);
    CHECK(costs.reads == 0);
    CHECK(costs.new_objects == 0);
    while (window->take_turn()) {
        static_cast<void>(ledger.take());
    }
    CHECK_FALSE(window->take_turn());
    CHECK(ledger.take().waits == 0);
}

TEST_CASE_METHOD(Theater, "a world that has stopped changing is not drawn again until it is edited") {
    open({.settings = {{"size", "64"}, {"density", "0"}}}, {.shows_interface = false});
    Simulator& simulator = window->controller().simulator;
    sketch(simulator.engine(), 0, {9, 9}, "oo$o");
    for (const Stopwatch waited; window->take_turn() || !window->controller().player.is_still();) {
        REQUIRE(waited.seconds() < 60);
    }
    const std::int64_t generation = simulator.generation();
    CHECK_FALSE(window->take_turn());
    CHECK(simulator.generation() > generation);
    sketch(simulator.engine(), 1, {30, 30}, "ooo");
    CHECK(window->take_turn());
}
