#pragma once

#include "app/editor/edit_session.hpp"
#include "app/editor/pacer.hpp"
#include "render/canvas.hpp"
#include "system/gl/device_clock.hpp"

#include <list>
#include <map>

namespace chromalife::viewer {

/// Keeps the world that another scene or a restart replaces, and lets it run on over the new one as it fades. The fade
/// waits until the new world has made the generations that it skips.
class Crossfade {
public:
    static constexpr double most_seconds = 600;

    explicit Crossfade(editor::EditSession& session) : session_(session), simulator_(session.simulator()) {}
    Crossfade(const Crossfade&) = delete;
    Crossfade& operator=(const Crossfade&) = delete;
    ~Crossfade() { simulator_.set_heir(nullptr); }

    /// What the user has asked of every change. Without it, only a playlist fades.
    [[nodiscard]] std::optional<double> seconds() const { return seconds_; }
    void set_seconds(std::optional<double> seconds);
    /// The generations that a soup makes out of sight, where its scene skips none and the user has asked for fades.
    std::int64_t soups_skip = 30;

    /// Gives a world that is fading out its live input.
    std::function<void(Simulator&)> feed;

    /// Makes a change that fades for so long.
    void fade_through(double seconds, const std::function<void()>& change);

    void update(double seconds, bool is_paused);
    [[nodiscard]] bool is_fading() const { return !outgoing_.empty(); }
    /// Lays what is left of the last scenes over a screen's frame, which shows as much as `stage` does.
    void draw(Frame frame, Frame stage, std::size_t screen = 0);

private:
    struct Outgoing {
        Simulator simulator;
        double length;
        double seconds = 0;
        editor::Pacer pacer;
        /// Made when it is first needed, since worlds of the cpu engine can run without OpenGL.
        std::unique_ptr<WorkClock> clock;

        void run(double for_seconds);
    };

    void take_next_for(double seconds);
    void follow(const Change& change);

    editor::EditSession& session_;
    Simulator& simulator_;
    std::optional<double> seconds_;
    /// As the world was shown before the change in progress.
    View last_view_;
    /// The latest first, since each older one lies over it.
    std::list<Outgoing> outgoing_;
    std::map<std::size_t, render::Canvas> canvases_;
    Subscription preparing_ =
        simulator_.before_change([this](Effect /*effect*/) { last_view_ = session_.steady_view(); });
    Subscription following_ = simulator_.on_change([this](const Change& change) { follow(change); });
};

} // namespace chromalife::viewer
