#pragma once

#include "editor/editor.hpp"
#include "editor/events.hpp"
#include "editor/player.hpp"

namespace chromalife::viewer {

/// Turns events into actions. It knows no window, so it is tested without one.
class Controller {
public:
    Controller(Studio& the_studio, Player& the_player, Messages& the_messages, Desktop& the_desktop)
        : studio(the_studio), player(the_player), messages(the_messages), desktop(the_desktop), editor(the_studio) {}

    Studio& studio;
    Player& player;
    Messages& messages;
    Desktop& desktop;
    Editor editor;
    bool shows_panel = true;
    bool shows_help = false;

    /// What fails becomes a message.
    void handle(const Event& event);

    [[nodiscard]] bool shows_flat() const { return is_flat(studio.settings().view, studio.world().dimensions()); }
    [[nodiscard]] Placement placement() const {
        return place(studio.settings().view, studio.world().size, desktop.frame());
    }
    /// The middle of the frame until the cursor has been seen.
    [[nodiscard]] Position cursor() const;
    [[nodiscard]] Position cell_at_cursor() const { return placement().cell_at(cursor()); }
    [[nodiscard]] bool is_dragging() const { return left_moves_view_ || other_moves_view_ || editor.is_dragging(); }
    [[nodiscard]] bool has_quit() const { return has_quit_; }

    /// Finishes a recording and saves unsaved edits first. If that fails, it takes a second call.
    void quit();

private:
    void on(const KeyPress& key);
    void on(const ButtonPress& button);
    void on(const ButtonRelease& button);
    void on(const CursorMove& move);
    void on(const WheelTurn& wheel);
    void on(const FileDrop& drop);
    void on(const CloseRequest& /*request*/) { quit(); }

    std::optional<Position> cursor_;
    bool left_moves_view_ = false;
    bool other_moves_view_ = false;
    /// A touchpad turns the wheel by fractions.
    double notches_ = 0;
    std::optional<std::int64_t> refused_at_edit_;
    bool has_quit_ = false;
};

} // namespace chromalife::viewer
