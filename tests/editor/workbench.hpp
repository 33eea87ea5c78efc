#pragma once

#include "editor/controller.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"

namespace chromalife::test {

/// The viewer without its window: a paused, empty world of 100x100 in a frame of 400x400.
class Workbench : public Shell, public viewer::Desktop {
public:
    [[nodiscard]] Frame frame() const override { return {400, 400}; }
    [[nodiscard]] bool is_fullscreen() const override { return fullscreen; }
    void set_fullscreen(bool wanted) override { fullscreen = wanted; }
    [[nodiscard]] std::string clipboard() const override { return copied; }
    void set_clipboard(const std::string& text) override { copied = text; }

    void press(const char* chord) { controller.handle(viewer::KeyPress{chord}); }
    void move_to(Position pixel) { controller.handle(viewer::CursorMove{pixel}); }
    void drag(Position from, Position to, viewer::ButtonPress button = {true}) {
        move_to(from);
        controller.handle(button);
        move_to(to);
        controller.handle(viewer::ButtonRelease{button.is_left});
    }
    [[nodiscard]] Engine& engine() const { return studio.engine(); }

    bool fullscreen = false;
    std::string copied;
    std::string said;
    gl::LazyContext context;
    viewer::Messages messages{[this](const std::string& text) { said += text + '\n'; }};
    Request request{{}, {}, {}, {{"size", "100", ""}, {"density", "0", ""}, {"seed", "1", ""}}};
    viewer::Studio studio{request, Launch(request), {EngineKind::cpu}, context, messages, path()};
    viewer::Player player{studio, messages, true, std::nullopt};
    viewer::Controller controller{studio, player, messages, *this};
};

} // namespace chromalife::test
