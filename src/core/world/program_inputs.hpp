#pragma once

#include "core/programs/arithmetic.hpp"
#include "core/programs/program.hpp"
#include "core/world/whereabouts.hpp"
#include "core/world/world.hpp"

namespace chromalife {

/// All that a channel's program reads in one step, apart from cells.
class ProgramInputs {
public:
    /// The world outlives it. `generation` is the one that is being read.
    ProgramInputs(const World& world, int channel, std::int64_t generation);

    /// Of a term that is the same for all cells. `number` is as in Expression.
    [[nodiscard]] program::Value uniform(program::Op op, program::Value number) const;
    [[nodiscard]] std::span<const program::Value> parameters() const { return parameters_; }
    /// For each call of random().
    [[nodiscard]] std::span<const program::NoiseKey> noise_keys() const { return noise_keys_; }

    [[nodiscard]] bool is_whole_world() const { return !world_.whereabouts; }
    /// The x and y of a cell of the world.
    [[nodiscard]] Whereabouts::Pair place_of(Point cell) const {
        return world_.whereabouts ? world_.whereabouts->of(cell) : Whereabouts::narrowed(cell.x, cell.y);
    }
    [[nodiscard]] program::Value map_at(Whereabouts::Pair place) const;

private:
    const World& world_;
    int channel_;
    std::int64_t generation_;
    std::vector<program::Value> parameters_;
    std::vector<program::NoiseKey> noise_keys_;
};

} // namespace chromalife
