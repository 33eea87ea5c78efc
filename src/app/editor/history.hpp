#pragma once

#include "simulation/simulator/bookmarks.hpp"

namespace chromalife::editor {

/// The window's one history. It notes the point that the world was at before each action, whoever takes that, and undo,
/// redo, going back and restarting all return to such points. Each of them starts a replay, which the caller runs.
class History {
public:
    static constexpr std::size_t most_steps = 10'000;
    /// The memory that the steps' starts and logs may take.
    static constexpr std::size_t most_bytes = 256 << 20;

    enum class Actor { user, controller, playlist };

    explicit History(Simulator& simulator) : bookmarks(simulator), simulator_(simulator) {}
    History(const History&) = delete;
    History& operator=(const History&) = delete;

    Bookmarks bookmarks;
    /// It is kept here since undo restores it.
    bool is_paused = false;
    /// Whether there is an audience. If so, no frame is delayed to make a bookmark.
    bool is_on_show = false;
    /// Who is acting. The faders of a controller make one step until they rest, and a playlist's scenes one in all.
    Actor actor = Actor::user;

    /// All that is done while a button is held, as a stroke or the drag of a slider, is one step.
    void hold(bool is_held);
    /// Makes all that is done during its lifetime one step.
    class Hold {
    public:
        explicit Hold(History& history) : history_(history), was_held_(history.is_held()) { history.hold(true); }
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;
        ~Hold() { history_.hold(was_held_); }

    private:
        History& history_;
        bool was_held_;
    };
    [[nodiscard]] bool is_held() const { return is_held_; }

    /// How many there are to undo.
    [[nodiscard]] std::size_t steps() const { return past_.size(); }
    [[nodiscard]] bool can_redo() const { return !future_.empty(); }
    /// False if there is nothing to undo or redo.
    bool undo() { return exchange(past_, future_); }
    bool redo() { return exchange(future_, past_); }
    /// Whether the world last went back by undo() or redo().
    [[nodiscard]] bool is_undoing() const { return is_undoing_; }
    /// Adds an undo step only if it drops edits, changes or a restart. Throws an InputError if nothing leads there.
    void go_back(std::int64_t generation);
    /// Goes to the last edit. A second call goes on to the first generation, and without edits to the scene's start.
    void back_to_start();
    /// Comes before a replay is canceled, so that undo can take it up again.
    void note_cancel();

private:
    struct Step {
        HistoryPoint point;
        bool is_paused;
        /// The memory that this step holds beyond the one before it.
        std::size_t bytes = 0;
    };

    void prepare(Effect effect);
    void offer_bookmark();
    void follow(const Change& change);
    [[nodiscard]] bool joins_last_step(Effect effect) const;
    void push(std::deque<Step>& steps, Step step);
    bool exchange(std::deque<Step>& from, std::deque<Step>& to);
    /// Returns to `goal`. The point that the world leaves is pushed onto `steps`, unless that is null.
    void go_to(Step goal, std::deque<Step>* steps, bool is_undoing = false);

    Simulator& simulator_;
    std::deque<Step> past_;
    std::deque<Step> future_;
    /// The point just before the action in progress.
    Step before_{};
    /// While the world is going back: the stack that before_ is to join, and whether it will arrive paused.
    std::deque<Step>* leaving_to_ = nullptr;
    bool arrives_paused_ = false;
    bool is_going_back_ = false;
    bool is_undoing_ = false;
    bool is_held_ = false;
    /// Who has begun a step that is still open to more.
    std::optional<Actor> open_step_;
    Stopwatch since_action_;
    Subscription preparing_ = simulator_.before_change([this](Effect effect) { prepare(effect); });
    Subscription following_ = simulator_.on_change([this](const Change& change) { follow(change); });
};

/// Whether a change only moves the view or sets the speed, which is a way of looking and no piece of work.
[[nodiscard]] bool changes_only_viewpoint(const Change& change);
/// Copies the zoom, center, camera and speed from `other`.
void copy_viewpoint(const View& other, View& view);

} // namespace chromalife::editor
