#pragma once

#include "app/remote/remote_control.hpp"
#include "app/show/export.hpp"
#include "app/show/frame_output.hpp"
#include "app/show/playlist.hpp"
#include "app/show/senses.hpp"
#include "app/show/take.hpp"
#include "app/window/output_window.hpp"

namespace chromalife::viewer {

/// Where a world is drawn. Each has a painter of its own.
enum class Screen { stage, output, stream, minimap };

/// All that turns the window into a performance: what controls it from outside, what plays by itself, and where else
/// the picture goes. Any part may be absent.
class Show {
public:
    /// What sound is bound to is kept in `pulses_file`.
    Show(Window& window, editor::Controller& controller, remote::RemoteControl& remote_control,
         std::filesystem::path pulses_file);
    Show(const Show&) = delete;
    Show& operator=(const Show&) = delete;

    remote::RemoteControl& remote;
    /// What the command line asked for, which a playlist keeps.
    Request flags;
    Senses senses;
    Crossfade crossfade;
    std::optional<Playlist> playlist;
    std::optional<Take> take;
    std::optional<FrameOutput> frame_output;
    std::optional<Export> exporting;

    void open_output(int monitor) { output_.emplace(window_, monitor); }
    void close_output() { output_.reset(); }
    [[nodiscard]] bool has_output() const { return output_.has_value(); }
    void toggle_take();

    /// These go around the player's update. Each is true if it calls for a new frame.
    bool before_playing(double seconds_run);
    bool after_playing(double seconds);
    /// Whether something may happen at any moment, without an event of the window's.
    [[nodiscard]] bool needs_watching() const {
        return remote.is_on() || senses.is_on() || (frame_output && (owes_output_frame_ || frame_output->is_reading()));
    }

    /// The world as the window shows it, into the current framebuffer.
    void draw_stage() { paint(Screen::stage, controller_.stage()); }
    /// The same for the second window and for standard output.
    void draw_elsewhere();
    /// Presents what draw_elsewhere() drew in the second window.
    void present() {
        if (output_ && output_->is_shown()) {
            output_->present(output_canvas_.picture());
        }
    }
    void tell_of_dropped_messages() const;

private:
    void paint(Screen screen, Frame frame);
    void watch_outputs();
    /// True if it has got further.
    bool watch_export();

    Window& window_;
    editor::Controller& controller_;
    std::optional<OutputWindow> output_;
    render::Canvas output_canvas_;
    render::Canvas stream_canvas_;
    bool owes_output_frame_ = true;
    Stopwatch since_export_watched_;
};

} // namespace chromalife::viewer
