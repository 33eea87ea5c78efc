#pragma once

#include "engine/cell_copy.hpp"
#include "engine/cells/packed/halo_log.hpp"
#include "engine/cells/packed/pace.hpp"
#include "engine/engine.hpp"

namespace chromalife {

class PackedEngine;

/// Interval arithmetic on a packed engine's trails: the least and the most that each can be if its past is unknown.
/// Between batches each bound is kept as a byte, rounded outward.
class TrailBounds {
public:
    virtual ~TrailBounds() = default;

    /// Folds the generations that end in the present one into the bounds, which start from 0 and 1 if it `is_first`.
    /// True once they have met for every trail.
    [[nodiscard]] virtual bool narrow(int generations, bool is_first) = 0;
};

/// Advances a packed engine, and leaves out the folding in long stretches that nobody looks at:
/// docs/internals/trails.md.
///
/// During a leap the stored trails are stale, and there is an *anchor*: a snapshot such that folding the generations
/// since then into the stale trails gives the true ones. At first that is the leap's start. A later snapshot becomes
/// the anchor once it is proved that the generations since then give the same trails from any start.
class Leaper {
public:
    Leaper(PackedEngine& engine, const EngineOptions& options);

    void advance(std::int64_t generations);
    [[nodiscard]] std::int64_t foreseen_look() const { return foreseen_look_; }
    void foresee_look(std::int64_t generation) { foreseen_look_ = generation; }
    void force_window(int generations) {
        forced_window_ = generations;
        start_afresh();
    }
    /// Call it before a trail is read or a cell written. It ends any leap, and leaves at most a batch to be folded.
    void land();
    /// Call it before a halo is written, which need not end a leap.
    void note_halo(Layers layers, std::string_view bytes);
    /// Call it when all cells and trails have been replaced, or the generation or the rates have.
    void start_afresh();

    [[nodiscard]] bool is_leaping() const { return start_.has_value(); }
    [[nodiscard]] std::int64_t generations_leapt() const { return leapt_; }
    /// The memory that it takes on top of the engine's, from the first leap on.
    [[nodiscard]] double bytes_needed() const;

private:
    struct Workspace {
        Snapshot anchor;
        /// What is being tried as the next anchor.
        Snapshot candidate;
        /// The last two snapshots that were taken during the leap, the older first.
        std::array<Snapshot, 2> recent;
        std::unique_ptr<TrailBounds> bounds;
    };

    [[nodiscard]] std::int64_t shortest_leap() const;
    /// Whether folding what is awake costs less than a leap's proofs, which take every cell.
    [[nodiscard]] bool has_settled() const;
    [[nodiscard]] bool is_worth_leaping(std::int64_t end) const;
    [[nodiscard]] bool make_workspace();
    void take_off();
    void leap_until(std::int64_t end);
    void probe();
    /// Tries ever longer windows that end in the present generation, until one proves a new anchor. Only if none does
    /// is the engine left in the present generation.
    [[nodiscard]] bool move_anchor(std::int64_t window);
    [[nodiscard]] std::optional<std::int64_t> generations_to_prove(std::int64_t most);
    void fold_from_anchor(std::int64_t end);
    void rest();
    void take(Snapshot& snapshot);
    void go_back_to(const Snapshot& snapshot);
    /// Makes generations that may have been made before, and writes the same halos on the way.
    void run_until(std::int64_t end, Pace pace);
    void write_logged_halos();

    PackedEngine& engine_;
    bool may_leap_;
    std::optional<int> forced_window_;
    std::optional<Workspace> workspace_;
    /// The halos that were written since the anchor.
    HaloLog halos_;
    /// The generations that a proof is expected to need; nothing where there is no use in trying.
    std::optional<std::int64_t> window_;
    /// The generation at which the present leap began.
    std::optional<std::int64_t> start_;
    std::int64_t next_probe_ = 0;
    std::int64_t last_look_ = 0;
    std::int64_t foreseen_look_ = 0;
    /// After a leap that saved no time, the engine folds as usual for a while, and longer each time.
    std::int64_t resting_until_ = 0;
    std::int64_t next_rest_ = 0;
    std::int64_t leapt_ = 0;
};

} // namespace chromalife
