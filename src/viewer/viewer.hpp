#pragma once

#include "editor/controller.hpp"
#include "viewer/playlist.hpp"
#include "viewer/window/window.hpp"

namespace chromalife::viewer {

class Interface;

struct WindowOptions {
    bool fullscreen = false;
    bool paused = false;
    bool shows_interface = true;
    std::optional<std::int64_t> pause_after;
    std::optional<double> playlist_seconds;
};

/// The window and its loop.
class Viewer {
public:
    Viewer(const Display& display, const Request& request, const Launch& launch, const EngineOptions& engine,
           const WindowOptions& options, const Notify& notify);
    ~Viewer();

    [[nodiscard]] Controller& controller() { return controller_; }

    /// Returns when the user quits or a signal arrives.
    void run();
    /// Draws and shows one frame.
    void draw();

private:
    /// Waits until there is something to do, and does it. True if the picture has changed.
    bool update();
    void update_title();

    Window window_;
    gl::LazyContext context_;
    Messages messages_;
    Studio studio_;
    Player player_;
    Controller controller_;
    std::optional<Playlist> playlist_;
    std::unique_ptr<Interface> interface_;

    Stopwatch since_update_;
    Stopwatch since_input_;
    Stopwatch since_frame_;
    /// ImGui takes a few frames to settle after a change, and Mesa resizes its buffers only after a swap.
    int frames_owed_ = 0;
    int titled_era_ = -1;
    std::string titled_rule_;
};

} // namespace chromalife::viewer
