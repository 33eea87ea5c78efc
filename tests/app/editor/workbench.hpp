#pragma once

#include "app/editor/controller.hpp"
#include "formats/recent_work.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"

namespace chromalife::test {

/// The editor without its window: a paused, empty world of 100x100 in a frame of 400x400.
class Workbench : public Shell, public editor::Desktop {
public:
    [[nodiscard]] Frame frame() const override { return {400, 400}; }
    [[nodiscard]] bool is_fullscreen() const override { return fullscreen; }
    void set_fullscreen(bool wanted) override { fullscreen = wanted; }
    [[nodiscard]] std::string clipboard() const override { return copied; }
    void set_clipboard(const std::string& text) override { copied = text; }

    void press(const char* chord) {
        controller.handle(editor::KeyPress{chord});
        await_replay();
    }
    void move_to(Position pixel) { controller.handle(editor::CursorMove{pixel}); }
    void drag(Position from, Position to, editor::ButtonPress button = {true}) {
        move_to(from);
        controller.handle(button);
        move_to(to);
        controller.handle(editor::ButtonRelease{button.is_left});
    }
    /// On a slow machine, even a short replay takes several frames.
    void await_replay() {
        while (player.replay_progress()) {
            player.update(0);
        }
    }
    void go_to(std::int64_t generation) {
        player.go_to(generation);
        await_replay();
    }
    /// The latest first.
    [[nodiscard]] std::vector<std::filesystem::path> kept(std::string_view extension = ".clife") const {
        std::vector<std::filesystem::path> files;
        for (const io::RecentWork& work : io::list_recent_work(session.autosave.folder())) {
            if (work.file.extension() == extension) {
                files.push_back(work.file);
            }
        }
        return files;
    }
    /// A file's world, once it has been replayed.
    [[nodiscard]] Simulator opened(const std::filesystem::path& file) {
        Simulator other(resolve({.file = path(file.string())}), {EngineKind::cpu}, context);
        other.replay();
        return other;
    }
    [[nodiscard]] Engine& engine() const { return simulator.engine(); }

    bool fullscreen = false;
    std::string copied;
    std::string said;
    OpenGlBackends context;
    editor::Messages messages{[this](const std::string& text) { said += text + '\n'; }};
    Simulator simulator{settings_of("size=100 density=0"), {EngineKind::cpu}, context};
    editor::EditSession session{simulator, messages, path(), path("../state/chromalife")};
    editor::Player player{session, messages, true, std::nullopt};
    editor::Controller controller{session, player, messages, *this};
};

} // namespace chromalife::test
