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
    std::optional<int> output_monitor;
    /// The frames a second to write to standard output, if any.
    std::optional<double> live_frame_rate;
    std::optional<SceneList> playlist;
    /// What a playlist keeps of the command line.
    Request flags;
    /// Where unsaved work is kept.
    std::filesystem::path state_folder;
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
