#pragma once

#include "engine/cell_copy.hpp"

#include <variant>

namespace chromalife::in_view {

struct CellsWritten {
    int channel;
    Box box;
    std::vector<std::uint8_t> states;
};

struct TrailsWritten {
    int channel;
    Box box;
    /// As Patch::write() takes them.
    std::vector<float> trails;
};

/// Something that was done to a world once it had reached a generation.
struct Event {
    std::int64_t generation;
    /// A world is one that it went on as.
    std::variant<CellsWritten, TrailsWritten, World> what;

    [[nodiscard]] Index bytes() const;
};
/// They are shared with rebuilding in the background.
using Events = std::vector<std::shared_ptr<const Event>>;

/// All that it takes to make a world's recent generations again, but for the cells that they start from.
struct Past {
    std::int64_t generation;
    World world;
    /// Whether the trails were then those of placed cells. If not, they are unknown.
    bool starts_placed;
    Events events;

    /// How far a cell can have an effect from its start until generation `end`.
    [[nodiscard]] Index reach_until(std::int64_t end) const;
    /// Whether any of its worlds does.
    [[nodiscard]] bool runs_channels_together() const { return any_world(std::mem_fn(&World::runs_channels_together)); }
    [[nodiscard]] bool any_world(const std::function<bool(const World&)>& is_so) const;
};

/// The last few hundred generations of an engine's cells: two snapshots, and the events since the older.
class History {
public:
    /// Edits beyond this make it start over.
    static constexpr Index most_event_bytes = 256 << 20;

    /// It starts with the engine's cells as placed. `world` is the engine's, with its trails.
    History(Engine& cells, const World& world);

    /// Forgets all but the engine's present cells.
    void start_over(const World& world, bool starts_placed);
    /// Forgets all but the cells of an earlier generation, since which nothing has happened.
    void start_from(Snapshot snapshot);
    /// Becomes that of another engine, whose cells are stored alike. `load` gives this one's engine some cells, which
    /// it is left with the last of.
    void take_over(History& other, const std::function<void(CellSource&)>& load);
    /// Whether it starts from placed cells, and nothing has happened since. More that are placed then join those.
    [[nodiscard]] bool can_place_in_start() const {
        return is_at_start() && newer_.past.starts_placed && newer_.past.events.empty();
    }
    /// Call one of these before the engine's cells change.
    void place_in_start() { is_snapshot_owed_ = true; }
    void record(const std::shared_ptr<const Event>& event);
    void take_owed_snapshot();

    /// The generations from one snapshot to the next. A rebuild reaches back between one and two of these, and its halo
    /// is as many radii wide.
    [[nodiscard]] std::int64_t spacing() const;
    /// The generation at which to call take_snapshot().
    [[nodiscard]] std::int64_t next_snapshot() const;
    void take_snapshot();

    /// As of the last event.
    [[nodiscard]] const World& world() const { return world_; }
    /// Both reach back as far as they can.
    [[nodiscard]] Past past() const;
    [[nodiscard]] CellCopy& oldest_cells();

private:
    struct Chapter {
        std::unique_ptr<CellCopy> cells;
        Past past;
        Index event_bytes = 0;
    };

    [[nodiscard]] bool is_at_start() const { return !has_older_ && newer_.past.generation == cells_.generation(); }

    Engine& cells_;
    World world_;
    Chapter newer_;
    Chapter older_;
    bool has_older_ = false;
    /// A pattern or a checkpoint comes in many writes, and is copied after the last.
    bool is_snapshot_owed_ = true;
};

} // namespace chromalife::in_view
