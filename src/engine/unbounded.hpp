#pragma once

#include "engine/engine.hpp"

#include <memory>

namespace chromalife {

/// The cells of an unbounded world in one generation.
struct Moment {
    std::int64_t generation = 0;
    /// Null for an empty channel. Equal channels may share one.
    PerChannel<std::shared_ptr<const CellTree>> cells;
    /// Whether its trails are those of placed cells. If not, they are unknown.
    bool has_placed_trails = true;
};

/// What trails go by, from a generation on.
struct Rates {
    std::int64_t generation;
    TrailMode trail;
    float v1;
    float v0;

    [[nodiscard]] static Rates of(const World& world, std::int64_t from) {
        return {from, world.trail, world.v1, world.v0};
    }
    [[nodiscard]] World given_to(World world) const;
};

/// A moment from which the present world leads to the present cells, and to the trails as far as they are known.
struct EarlierMoment : Moment {
    /// From its own generation on.
    std::vector<Rates> rates;

    /// Whether it lies far enough before a generation for the trails of empty space to be known then.
    [[nodiscard]] bool tells_of_trails_in(std::int64_t later) const;
};

/// What the engine of a world with an infinite side offers, in place of going through all of its cells.
class Unbounded {
public:
    /// Replaces all cells and trails, and the generation. If it throws, the world is as it was.
    virtual void go_to(const Moment& moment) = 0;

    /// For Engine::bounds() and read_tree().
    [[nodiscard]] virtual Box box_of_cells() = 0;
    [[nodiscard]] virtual CellTree tree_of_cells(int channel) = 0;

    /// Small boxes, outside which a channel has no cells and all of its trails are 0. Nothing if they are unknown, or
    /// too many to go through.
    [[nodiscard]] virtual std::optional<std::vector<Box>> trail_boxes(int channel) = 0;
    /// For when there are no such boxes.
    [[nodiscard]] virtual std::optional<EarlierMoment> earlier_moment() { return std::nullopt; }

    /// Sets the byte of each block that has any cell to 1. A block is a square of a CellTree at `level`, from 0 up, so
    /// block (i, j) starts at the cell (i * 2^level, j * 2^level + 1). `blocks` counts those.
    virtual void mark_blocks(int channel, int level, const Box& blocks, std::span<std::uint8_t> marks) = 0;

protected:
    ~Unbounded() = default;
};

/// For an engine that stores all trails. Throws an InputError if the moment's are unknown.
void require_known_trails(const Moment& moment);

[[nodiscard]] Moment moment_of(std::int64_t generation, const std::function<CellTree(int channel)>& read_tree);
/// The present cells of any flat world.
[[nodiscard]] Moment moment_of(Engine& engine);

/// As convert_states(), for each channel.
void convert_states(Moment& moment, const World& from, const World& to);

using TrailBoxes = PerChannel<std::vector<Box>>;
/// As Unbounded::trail_boxes(), for all channels of any flat world with trails.
[[nodiscard]] std::optional<TrailBoxes> trail_boxes_of(Engine& engine);
/// Calls `visit(channel, box, trails)` for those boxes that have any cell or trail.
void for_each_box_of_trails(Engine& engine, const TrailBoxes& boxes,
                            const std::function<void(int, const Box&, std::span<const float>)>& visit);
/// As Engine::write_trails(), for a box that may reach out of the world.
void write_trails_within(Engine& engine, int channel, const Box& box, std::span<const float> trails);

/// Puts the engine at a moment of `source`, whose trails were too many to pass on. If it can run as that did, it gets
/// there from the earlier moment, and so knows as much of the trails.
void go_without_trails(Engine& engine, Moment present, const std::optional<EarlierMoment>& earlier,
                       const World& source);

/// Colors for a view from so far away that a mean would lose a lone glider: a block with any cell is fully bright.
void read_far_colors(Unbounded& world, const Sampling& sampling, std::span<Color> colors);

} // namespace chromalife
