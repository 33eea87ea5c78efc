#pragma once

#include "app/editor/edit_session.hpp"
#include "app/editor/pacer.hpp"
#include "app/show/scene_list.hpp"
#include "app/show/staleness.hpp"
#include "render/canvas.hpp"
#include "system/gl/device_clock.hpp"

#include <map>

namespace chromalife::viewer {

/// Plays a list of scenes. Each fades into the next while both run, and into a new soup of its own if it goes stale.
class Playlist {
public:
    /// The world that is running stands for the list's current scene.
    Playlist(editor::EditSession& session, SceneList scenes);
    Playlist(const Playlist&) = delete;
    Playlist& operator=(const Playlist&) = delete;

    /// Counts only the time in which the world runs.
    void update(double seconds);
    /// A scene that is broken is told of and passed over.
    void move_on(bool is_forward = true);
    [[nodiscard]] double seconds_left() const { return duration() - elapsed_; }

    [[nodiscard]] bool is_fading() const { return outgoing_.has_value(); }
    /// Lays what is left of the last scene over a screen's frame, which shows as much as `stage` does.
    void draw(Frame frame, Frame stage, std::size_t screen = 0);

private:
    struct Outgoing {
        Simulator simulator;
        View view;
        editor::Pacer pacer;
        double seconds = 0;
        /// Made when it is first needed, since a playlist of the cpu engine can run without OpenGL.
        std::unique_ptr<WorkClock> clock;
    };

    [[nodiscard]] double duration() const;
    [[nodiscard]] double fade_seconds() const { return std::min(2.0, duration() / 2); }
    /// False if it is broken.
    bool fade_to_current(std::optional<std::uint64_t> seed = std::nullopt);
    void start_afresh();
    void run_outgoing(double seconds);

    editor::EditSession& session_;
    Simulator& simulator_;
    SceneList scenes_;
    double elapsed_ = 0;
    /// False once the user has opened another.
    bool shows_own_scene_ = scenes_.current() != nullptr;
    StalenessWatch watch_;
    std::optional<Outgoing> outgoing_;
    std::map<std::size_t, render::Canvas> canvases_;
    Subscription following_ = simulator_.on_change([this](const Change& change) {
        if (change.effect == Effect::restart) {
            watch_ = {};
        }
        if (change.effect == Effect::restart && change.cause != Change::Cause::user) {
            elapsed_ = 0;
            shows_own_scene_ = false;
        }
    });
};

} // namespace chromalife::viewer
