#pragma once

#include "simulation/simulator/simulator.hpp"

namespace chromalife::editor {

/// Finds out when a playing world has stopped changing for good, cells and trails alike, so that it need not be drawn
/// again. Now and then it compares the cells across one generation: first a few rows, and only if those are still, all.
class StillnessWatch {
public:
    explicit StillnessWatch(Simulator& simulator) : simulator_(simulator) {}
    StillnessWatch(const StillnessWatch&) = delete;
    StillnessWatch& operator=(const StillnessWatch&) = delete;

    /// As Simulator::advance().
    void advance(std::int64_t generations);
    [[nodiscard]] bool is_still() const;

private:
    static constexpr std::int64_t first_interval = 128;

    void start_over();
    [[nodiscard]] bool can_look() const;
    /// Makes one generation.
    void look();
    /// The planes of some whole rows of groups, in every channel.
    [[nodiscard]] std::vector<CellGroup> cells_in(const Box& area) const;

    Simulator& simulator_;
    /// The engine's, after the last generation that was made here.
    std::int64_t revision_ = -1;
    std::int64_t next_look_ = 0;
    std::int64_t interval_ = first_interval;
    bool looks_at_all_ = false;
    /// The generation by which the trails of cells that have been found still have come to rest.
    std::optional<std::int64_t> still_from_;
    Subscription following_ = simulator_.on_change([this](const Change& change) {
        if (change.effect != Effect::view) {
            start_over();
        }
    });
};

} // namespace chromalife::editor
