#pragma once

#include "core/world/soup.hpp"
#include "engine/unbounded.hpp"

namespace chromalife::analysis {

using Channels = std::vector<int>;

/// The cells of some channels at one moment, in the host's memory: as bits, or as trees if the world is unbounded.
class Recording {
public:
    Recording(Engine& engine, Channels channels);

    /// What one of a bounded world takes.
    [[nodiscard]] static double bytes_needed(const World& world, const Channels& channels);

    /// Replaces the cells of its channels, in an engine with the same rules and grid. An unbounded one loses the
    /// others.
    void put_back(Engine& engine) const;
    /// Whether the two are equal cell for cell, once the corners of their bounds are laid on each other.
    [[nodiscard]] bool has_shape_of(const Recording& other) const;
    [[nodiscard]] const Box& bounds() const { return bounds_; }

private:
    Channels channels_;
    Box bounds_;
    std::vector<CellGroup> bits_;
    Moment trees_;
};

/// A hash of an engine's cells, which is the same wherever on an unbounded world they lie.
[[nodiscard]] std::uint64_t shape_digest(Engine& engine, const Channels& channels, std::uint64_t seed);

} // namespace chromalife::analysis
