#pragma once

#include "app/busy_loop.hpp"
#include "app/show/show.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "system/gl/device_clock.hpp"
#include "system/gl/fence.hpp"

namespace chromalife::viewer {

class Interface;

struct WindowOptions {
    bool fullscreen = false;
    bool paused = false;
    bool shows_interface = true;
    std::optional<std::int64_t> pause_after;
    bool is_kiosk = false;
    /// As a screensaver does.
    bool ends_at_input = false;
    Placing placing;
    /// The most frames a second to draw, if the monitor is not the limit.
    std::optional<double> most_frame_rate;
    std::optional<int> output_monitor;
    /// The frames a second to write to standard output, if any.
    std::optional<double> output_frame_rate;
    std::optional<SceneList> playlist;
    std::optional<double> crossfade_seconds;
    /// The sound input to listen to, if any. An empty name is the system's.
    std::optional<std::string> sound_input;
    std::vector<LiveVideo::Order> live_videos;
    /// What a playlist keeps of the command line.
    Request flags;
    /// Where unsaved work is kept.
    std::filesystem::path state_folder;
    /// Where the user's bindings for sound are kept.
    std::filesystem::path pulses_file;
};

/// The window and its loop.
class Viewer {
public:
    Viewer(const Display& display, const ResolvedScene& scene, const EngineOptions& engine,
           const WindowOptions& options, remote::RemoteControl& remote, const Notify& notify);
    ~Viewer();

    [[nodiscard]] editor::Controller& controller() { return controller_; }
    [[nodiscard]] Show& show() { return show_; }

    /// Returns when the user quits or a signal arrives.
    void run();
    /// One turn of that loop: waits until there is something to do, and does it. True if that took a frame.
    bool take_turn();
    /// Draws and shows one frame.
    void draw();

private:
    /// True if the picture has changed.
    bool update();
    void take_input();
    /// Whether it shows that somebody is there.
    [[nodiscard]] bool wakes(const raw::Event& event);
    /// The seconds from one frame to the next.
    [[nodiscard]] double frame_period();
    /// The one wait of a frame.
    void end_frame();
    void follow(const Change& change);
    void update_title();

    Window window_;
    OpenGlBackends context_;
    BusyLoop busy_;
    ProgressSink progress_ = [this](std::optional<double> share) { busy_.report(share); };
    editor::Messages messages_;
    Simulator simulator_;
    editor::EditSession session_;
    editor::Player player_;
    editor::Controller controller_;
    Show show_;
    std::unique_ptr<Interface> interface_;

    bool ends_at_input_;
    std::optional<double> most_frame_rate_;
    /// Where the cursor was when the window had settled.
    std::optional<raw::Cursor> resting_cursor_;
    Stopwatch since_start_;
    Stopwatch since_update_;
    Stopwatch since_input_;
    Stopwatch since_frame_;
    /// Since the files of rule programs were looked at.
    Stopwatch since_files_;
    gl::FramesInFlight frames_;
    gl::DeviceClock drawing_clock_;
    double drawing_seconds_ = 0;
    /// ImGui takes a few frames to settle after a change, and Mesa resizes its buffers only after a swap.
    int frames_owed_ = 0;
    /// Spelling a rule takes a moment, so it is done only when the rule changes.
    std::string titled_rule_;
    /// The title but for its numbers.
    std::string titled_state_;
    Stopwatch since_titled_;
    Subscription following_ = simulator_.on_change([this](const Change& change) { follow(change); });
};

} // namespace chromalife::viewer
