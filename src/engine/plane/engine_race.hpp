#pragma once

#include "engine/plane/sparse_cells.hpp"

namespace chromalife::plane {

/// Decides when the other of two ways to store cells should take over, by racing it on a copy of them. Neither can be
/// predicted: HashLife is slow on chaos and jumps over order, and a pattern may pass from one to the other.
///
/// A race is given a quarter of the time spent since the last, and they come at doubling intervals.
class EngineRace {
public:
    /// What the present way has just made.
    void record(std::int64_t generations, double seconds);
    [[nodiscard]] bool is_race_due() const { return seconds_ >= interval_; }
    /// Whether the cells run clearly faster once they are in `rival`, which is empty. `sharers` is how many such
    /// channels the recorded time was for.
    [[nodiscard]] bool is_won_by(EngineKind kind, SparseCells& rival, const SparseCells& cells, int sharers);

private:
    double interval_ = 0.25;
    double seconds_ = 0;
    /// These two fade, so that their ratio is the recent speed.
    double recent_generations_ = 0;
    double recent_seconds_ = 0;
};

} // namespace chromalife::plane
