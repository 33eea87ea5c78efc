#include "app/editor/workbench.hpp"

using namespace chromalife;
using namespace chromalife::editor;
using namespace chromalife::test;

namespace {

/// A soup twice as wide as it is high, on the workbench's square screen.
class Cinema : public Workbench {
public:
    Cinema() { open({}); }

    void open(Request request) {
        request.settings.insert(request.settings.begin(), {{"size", "200x100"}, {"seed", "1"}});
        static_cast<void>(simulator.open(std::move(request)));
        controller.settle_view();
    }
    void wait(double seconds) {
        for (int tenth = 0; tenth < 10 * seconds; ++tenth) {
            controller.fullscreen.let_time_pass(0.1, attention);
        }
    }
    [[nodiscard]] double zoom() const { return controller.placement().zoom; }

    Fullscreen::Attention attention = Fullscreen::Attention::none;
};

} // namespace

TEST_CASE_METHOD(Cinema, "a soup fills the screen in fullscreen, and only there") {
    CHECK(zoom() == 2);
    controller.panel_width = 100;
    press("F11");
    CHECK(zoom() == 4);
    press("R");
    controller.settle_view();
    CHECK(zoom() == 4);
    press("Esc");
    controller.panel_width = 0;
    CHECK(zoom() == 2);
}

TEST_CASE_METHOD(Cinema, "a soup that was saved as a scene fills the screen too") {
    session.save_as(path("soup.toml"), frame(), 0);
    open({.file = path("soup.toml")});
    press("F11");
    CHECK(zoom() == 4);
}

TEST_CASE_METHOD(Cinema, "fullscreen leaves a pattern alone, and a zoom or a fit that was asked for") {
    SECTION("a pattern") {
        write("glider.rle", "bo$2bo$3o!");
        open({.file = path("glider.rle")});
    }
    SECTION("a zoom") {
        open({.settings = {{"zoom", "2"}}});
    }
    SECTION("a fit") {
        open({.settings = {{"fit", "contain"}}});
    }
    const double before = zoom();
    press("F11");
    CHECK(zoom() == before);
}

TEST_CASE_METHOD(Cinema, "F shows the whole world in fullscreen") {
    press("F11");
    press("F");
    controller.settle_view();
    CHECK(zoom() == 2);
}

TEST_CASE_METHOD(Cinema, "in fullscreen the panel is there while the pointer moves, or while it is in use") {
    press("F11");
    CHECK_FALSE(controller.is_panel_in_sight());
    wait(1);
    move_to({5, 5});
    CHECK(controller.is_panel_in_sight());
    attention = Fullscreen::Attention::in_use;
    wait(20);
    CHECK(controller.is_panel_in_sight());
    attention = Fullscreen::Attention::none;
    wait(3);
    CHECK(controller.fullscreen.is_at_rest());
    CHECK_FALSE(controller.is_panel_in_sight());
    press("Tab");
    CHECK(controller.is_panel_in_sight());
    wait(3);
    press("F11");
    CHECK(controller.is_panel_in_sight());
}

TEST_CASE_METHOD(Cinema, "in the middle of a generation, the view and the pause answer and edits wait") {
    for (const char* chord : {"Space", "]", "Left", "F11", "Esc", "Tab"}) {
        INFO(chord);
        CHECK(controller.handle_while_busy(KeyPress{chord}));
    }
    CHECK_FALSE(player.is_paused());
    CHECK(zoom() > 2);
    const std::int64_t revision = engine().revision();
    for (const Event& event : {Event{KeyPress{"N"}},
                               {KeyPress{"R"}},
                               {KeyPress{"Ctrl+Z"}},
                               {ButtonPress{true}},
                               {FileDrop{"a.rle"}},
                               {CloseRequest{}}}) {
        CHECK_FALSE(controller.handle_while_busy(event));
    }
    CHECK(engine().revision() == revision);
}

TEST_CASE_METHOD(Cinema, "a zoom made in the middle of a restart outlasts it, and the screen's crop is not saved") {
    controller.settle_view();
    const Subscription meanwhile =
        simulator.before_change([&](Effect) { CHECK(controller.handle_while_busy(editor::WheelTurn{2})); });
    press("R");
    CHECK(simulator.view().zoom.has_value());

    press("F11");
    controller.settle_view();
    session.save_as(path("a.toml"), {}, 0);
    CHECK(simulator.view().fills_screen);
    CHECK(read("a.toml").find("cover") == std::string::npos);
}
