#pragma once

#include "app/show/crossfade.hpp"
#include "app/show/scene_list.hpp"
#include "app/show/staleness.hpp"

namespace chromalife::viewer {

/// Plays a list of scenes. Each fades into the next while both run, and into a new soup of its own if it goes stale.
class Playlist {
public:
    /// The world that is running stands for the list's current scene.
    Playlist(editor::EditSession& session, Crossfade& crossfade, SceneList scenes);
    Playlist(const Playlist&) = delete;
    Playlist& operator=(const Playlist&) = delete;

    /// Counts only the time in which the world runs.
    void update(double seconds);
    /// A scene that is broken is told of and passed over.
    void move_on(bool is_forward = true);
    [[nodiscard]] double seconds_left() const { return duration() - elapsed_; }

private:
    [[nodiscard]] double duration() const;
    [[nodiscard]] double fade_seconds() const { return std::min(crossfade_.seconds().value_or(2), duration() / 2); }
    /// False if it is broken.
    bool fade_to_current(std::optional<std::uint64_t> seed = std::nullopt);
    void start_afresh();

    editor::EditSession& session_;
    Simulator& simulator_;
    Crossfade& crossfade_;
    SceneList scenes_;
    double elapsed_ = 0;
    /// False once the user has opened another.
    bool shows_own_scene_ = scenes_.current() != nullptr;
    StalenessWatch watch_;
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
