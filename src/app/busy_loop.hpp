#pragma once

#include "app/editor/controller.hpp"
#include "app/panel/busy_note.hpp"
#include "app/window/frame_copy.hpp"

namespace chromalife::viewer {

/// Keeps the window answering during long work on the world, from that work's reports of its progress.
///
/// The world is then halfway changed, so it shows a copy of the last frame, moved to where the view has gone since.
/// Input that needs no world acts at once. Any other waits for the work to end, with all that follows it, and a note
/// says so.
class BusyLoop {
public:
    /// The parts of the window that exist only once the first world has been made.
    struct Hooks {
        editor::Controller& controller;
        /// Whether an event would go to the panel's widgets.
        std::function<bool(const raw::Event&)> is_for_widgets;
        std::function<void()> after_input;
    };

    /// `task` names the first work, which the window is shown for if it takes more than a moment.
    BusyLoop(Window& window, std::string task, bool starts_fullscreen, bool may_show_text);

    void attach(Hooks hooks) { hooks_.emplace(std::move(hooks)); }
    /// For EngineOptions::progress.
    void report(std::optional<double> share);

    /// The window's own loop has just looked at the input.
    void begin_turn();
    /// Names the work in the busy note.
    void set_task(std::string task) { task_ = std::move(task); }
    /// These go around the drawing of a frame, before it is presented.
    void begin_frame() { is_amid_frame_ = true; }
    void end_frame();

private:
    /// What the copy of the last frame shows.
    struct Picture {
        Frame stage;
        Frame uncovered_stage;
        /// Nothing for a volume.
        std::optional<Placement> placement;
    };

    /// True if handling the input has changed anything that can be seen.
    [[nodiscard]] bool answer_input();
    [[nodiscard]] bool has_input_waiting() const;
    [[nodiscard]] std::string note_text() const;
    void draw(std::optional<double> share);
    void draw_picture() const;

    Window& window_;
    std::string task_;
    bool starts_fullscreen_;
    bool may_show_text_;
    std::optional<Hooks> hooks_;

    FrameCopy last_frame_;
    std::optional<Picture> picture_;
    /// Showing a frame loses the back buffer, so one that is being drawn is put aside.
    FrameCopy unfinished_frame_;
    bool is_amid_frame_ = false;
    std::optional<BusyNote> note_;

    Stopwatch since_turn_;
    Stopwatch since_poll_;
    Stopwatch since_drawn_;
    bool has_answered_ = false;
    bool is_reporting_ = false;
};

} // namespace chromalife::viewer
