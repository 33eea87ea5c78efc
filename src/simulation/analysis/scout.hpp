#pragma once

#include "simulation/analysis/recording.hpp"
#include "simulation/simulator/simulator.hpp"

namespace chromalife::analysis {

/// What counts as the same cells again, on an unbounded world.
enum class Likeness { in_place, anywhere };

/// Is called many times a second with the generation at hand, and may throw to cancel the work.
using Heartbeat = std::function<void(std::int64_t)>;

/// A copy of a world's cells, without trails, that can run ahead of it and go back. It counts generations from the one
/// that it was copied at. The world must not rain.
class Scout {
public:
    /// A generation to come back to.
    struct Mark {
        std::int64_t generation;
        Recording cells;
    };

    /// It runs on the simulator's kind of engine, and heeds only `channels`. Throws an InputError if it does not fit in
    /// memory, along with `marks` marks.
    Scout(const Simulator& simulator, Channels channels, int marks, Heartbeat heartbeat);
    Scout(const Scout&) = delete;
    Scout& operator=(const Scout&) = delete;

    [[nodiscard]] Engine& engine() const { return *engine_; }
    [[nodiscard]] std::int64_t generation() const { return generation_; }

    /// Goes back to the start with just one of its channels, which runs by itself.
    void heed_only(int channel);
    /// Goes back by way of the start, if it has to.
    void go_to(std::int64_t generation);
    [[nodiscard]] Mark mark() const { return {generation_, Recording(*engine_, channels_)}; }
    void return_to(const Mark& mark);

    /// Cells that are alike have the same fingerprint. Each `attempt`, from 0, has different collisions.
    [[nodiscard]] std::uint64_t fingerprint(Likeness likeness, int attempt) const;
    /// On an engine that jumps: whether the cells come to spread further than light goes by `generation`, and so are
    /// unlike any up to then. It gives up after about `seconds`, and ends where it was.
    [[nodiscard]] bool outgrows(std::int64_t generation, Likeness likeness, double seconds);

private:
    void beat() const;

    Channels channels_;
    Heartbeat heartbeat_;
    bool is_cheap_to_read_;
    std::int64_t generation_ = 0;
    /// While it is set, a jump is canceled when it returns true.
    std::function<bool()> is_out_of_time_;
    std::unique_ptr<Engine> engine_;
    Mark start_;
    /// That of all its channels, once it heeds only one.
    std::optional<Mark> whole_start_;
    std::int64_t stride_ = 1;
};

} // namespace chromalife::analysis
