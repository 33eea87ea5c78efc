#pragma once

#include "app/editor/pacer.hpp"
#include "app/editor/recorder.hpp"
#include "app/editor/stillness.hpp"
#include "core/base/stopwatch.hpp"
#include "core/base/work_clock.hpp"

namespace chromalife::editor {

/// Runs the simulator's world through time: pausing, pacing, replaying and going back.
class Player {
public:
    /// A rule that strobes waits for a key, where there is anyone to ask.
    Player(EditSession& session, Messages& messages, bool paused, std::optional<std::int64_t> pause_after,
           bool can_ask = true);
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;

    /// While it is on, it is shown every generation.
    Recorder recorder;
    /// The seconds of a frame that it may fill when it runs flat out.
    double budget = stepping_budget(1.0 / 60, 0);
    /// Times the stepping. A window gives it one that knows the device's time too.
    std::unique_ptr<WorkClock> clock = std::make_unique<WorkClock>();

    [[nodiscard]] bool is_paused() const { return paused_ && !replay_progress(); }
    /// Whether update() will fill its budget.
    [[nodiscard]] bool is_flat_out() const;
    /// Whether keyframes are moving the view.
    [[nodiscard]] bool is_animating() const { return is_animating_ && !paused_; }
    /// Whether further generations will change no cell and no trail.
    [[nodiscard]] bool is_still() const { return stillness_.is_still(); }
    /// Whether it is waiting for the user to agree to a rule that strobes.
    [[nodiscard]] bool warns_of_strobing() const { return warning_; }
    /// From 0 to 1 while the world is being brought to a generation.
    [[nodiscard]] std::optional<double> replay_progress() const;
    /// The generations a second that an engine has managed with this world; 0 if it has not run it.
    [[nodiscard]] double top_speed(EngineKind kind) const {
        return pacers_[static_cast<std::size_t>(kind)].top_speed();
    }

    /// The generations that it has really made in a second, lately. Nothing until it has played for one.
    [[nodiscard]] std::optional<double> true_speed() const { return speedometer_.reading(); }
    /// Whether a generation takes longer than several frames.
    [[nodiscard]] bool is_slow() const;

    /// The generation, and the part of the next that has gone by.
    [[nodiscard]] double position() const;

    void toggle_pause();
    void set_paused(bool paused);
    /// Pauses, and makes one generation.
    void step();
    /// Pauses, and replays to any generation. A short replay is done before it returns.
    void go_to(std::int64_t generation);
    void step_back();
    /// These act as History's functions do.
    void undo();
    void redo();
    void back_to_start();
    /// Goes up or down a ladder of speeds that ends with "max".
    void change_speed(bool faster);
    void cancel_replay();

    /// Makes the generations that are due after `seconds`. While the user is `busy` moving about, a device that is too
    /// slow for both attends to that first.
    void update(double seconds, bool busy = false);
    /// How long until update() has something to do.
    [[nodiscard]] double seconds_to_wait();

private:
    void follow(const Change& change);
    void watch_parameters();
    void warn_of_strobing();
    void advance(std::int64_t generations);
    /// Makes a short replay at once, and leaves a long one to update().
    void begin_replay();
    void replay_some();
    void take_timings();
    /// Under an engine that jumps, the generations of one frame: a power of two, as it is fastest at.
    [[nodiscard]] double stride() const;
    /// Calls `make(most)`, which returns how many it made, until it has made `generations` or makes none.
    void run_and_record(std::int64_t generations, const std::function<std::int64_t(std::int64_t)>& make);
    [[nodiscard]] Pacer& pacer() { return pacers_[static_cast<std::size_t>(simulator_.engine_options().kind)]; }

    Simulator& simulator_;
    Messages& messages_;
    History& history_;
    std::int64_t replay_start_ = 0;
    bool& paused_ = history_.is_paused;
    bool can_ask_;
    bool warning_ = false;
    bool is_animating_ = false;
    std::optional<PerChannel<Rule>> rules_warned_of_;
    /// Those of the last trial for flashes.
    Parameters parameters_tried_;
    Stopwatch since_tried_;
    std::optional<std::int64_t> pause_at_;
    std::array<Pacer, engine_names.size()> pacers_;
    /// The engine that the clock's results are of.
    EngineKind timed_kind_ = EngineKind::automatic;
    Speedometer speedometer_;
    StillnessWatch stillness_{simulator_};
    Subscription following_ = simulator_.on_change([this](const Change& change) { follow(change); });
};

} // namespace chromalife::editor
