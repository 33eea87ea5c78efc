#pragma once

#include "engine/cells/cpu/threads.hpp"
#include "engine/trails/rerun.hpp"

#include <future>

/// Sharing patches out among reruns, and running those on threads.
namespace chromalife::in_view {

/// Makes the trails of new patches as they are in the engine's present generation, which is `now`.
[[nodiscard]] std::vector<Patch> rebuild(std::vector<Patch> patches, History& history, std::int64_t now,
                                         const cpu::Threads& threads, const std::function<void()>& heartbeat);

/// Takes patches that are up to date with the cells of generation `now` through the next ones. `world` has trails.
[[nodiscard]] std::vector<Patch> run_ahead(std::vector<Patch> patches, CellSource& cells, const World& world,
                                           std::int64_t now, std::int64_t generations, const cpu::Threads& threads);

/// A rebuild on other threads, while the world goes on.
class BackgroundRebuild {
public:
    BackgroundRebuild(std::vector<Patch> patches, History& history, std::int64_t now, const cpu::Threads& threads);
    BackgroundRebuild(const BackgroundRebuild&) = delete;
    BackgroundRebuild& operator=(const BackgroundRebuild&) = delete;
    ~BackgroundRebuild() { is_canceled_ = true; }

    /// Around all of its patches.
    [[nodiscard]] const Box& box() const { return box_; }
    /// Its halos last until this generation, so it must be finished by then.
    [[nodiscard]] std::int64_t deadline() const { return deadline_; }
    /// Waits for at most that long.
    [[nodiscard]] bool is_ready_within(std::chrono::milliseconds timeout) const {
        return work_.wait_for(timeout) == std::future_status::ready;
    }

    /// It must hear of all that happens meanwhile. The rules' radius must not grow, and no channel come to
    /// depend on another.
    void hear(const std::shared_ptr<const Event>& event) { later_events_.push_back(event); }
    /// Waits for it, and catches up with generation `now`.
    [[nodiscard]] std::vector<Patch> finish(std::int64_t now);

private:
    Box box_;
    std::int64_t deadline_;
    cpu::Threads threads_;
    /// The most work that finish() has to do by itself.
    double catching_up_;
    Events later_events_;
    std::atomic<bool> is_canceled_ = false;
    std::vector<Rerun> reruns_;
    /// It comes last, so that it is waited for before the others go.
    std::future<void> work_;
};

} // namespace chromalife::in_view
