#pragma once

#include "engine/trails/patch.hpp"

#include <functional>
#include <map>

namespace chromalife::in_view {

/// How a world is cut into the boxes of its patches, and how many of those are stored at once.
struct Tiling {
    /// `kept_cells` is the most trails of a channel to store.
    Tiling(const World& world, const EngineOptions& options, Index kept_cells);

    /// The boxes that a box touches, row by row.
    [[nodiscard]] std::vector<Box> tiles_touching(const Box& box) const;
    /// Whether a view of this size can be stored, wherever it lies.
    [[nodiscard]] bool holds(Size view) const;
    /// Cuts a box between tiles, into pieces that can each be stored.
    [[nodiscard]] std::vector<Box> bands_of(const Box& box) const;

    Box extent;
    /// Its sides are multiples of 128, so no block of a view straddles two.
    Size tile;
    /// For each channel. In a bounded world it is at least a row of them.
    Index most_tiles;

private:
    /// The columns and rows of the tiles that a box touches.
    [[nodiscard]] Box places_of(const Box& box) const;
};

/// The patches that are stored. All are up to date with the world.
class PatchCache {
public:
    explicit PatchCache(const Tiling& tiling) : most_patches_(channel_count * tiling.most_tiles) {}

    /// Null if it is not stored. Otherwise it counts as looked at in `generation`.
    [[nodiscard]] Patch* look_at(int channel, const Box& tile, std::int64_t generation);
    /// Drops those that were looked at longest ago, until this many more fit.
    void make_room(std::size_t count);
    void add(Patch patch, std::int64_t generation);
    /// `is_unwanted` takes a patch, and the generation in which it was last looked at.
    void drop_if(const std::function<bool(const Patch&, std::int64_t)>& is_unwanted);
    void clear() { entries_.clear(); }

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] bool has_room_for(std::size_t count) const { return entries_.size() + count <= most_patches_; }
    void for_each(const std::function<void(Patch&)>& visit);
    /// Hands all patches to `update`, which gives them back in any order. If it throws, they are dropped.
    void lend(const std::function<std::vector<Patch>(std::vector<Patch>)>& update);

private:
    using Key = std::array<Index, 3>;
    struct Entry {
        Patch patch;
        std::int64_t seen_in_generation;
        std::int64_t look_number;
    };

    [[nodiscard]] static Key key_of(int channel, const Box& tile) { return {channel, tile.origin.y, tile.origin.x}; }

    std::size_t most_patches_;
    std::map<Key, Entry> entries_;
    std::int64_t looks_ = 0;
};

/// Counts the inexact trails that have been given out, each once in a generation.
class InexactCount {
public:
    [[nodiscard]] std::int64_t total() const { return total_; }
    [[nodiscard]] std::int64_t in_generation() const { return total_ - before_generation_; }
    /// Where a patch is read in several boxes, it counts all of the box around them.
    void add(int channel, const Patch& patch, const Box& box);
    void begin_generation() {
        given_.clear();
        before_generation_ = total_;
    }

private:
    std::map<std::array<Index, 3>, std::pair<Box, Index>> given_;
    std::int64_t total_ = 0;
    std::int64_t before_generation_ = 0;
};

} // namespace chromalife::in_view
