#pragma once

#include "engine/cells/gpu/block_lists.hpp"
#include "engine/cells/gpu/cell_store.hpp"
#include "engine/cells/gpu/shaders.hpp"
#include "system/gl/queue.hpp"

namespace chromalife::gpu {

/// The channels that a dispatch works on, by its z.
struct ChannelChoice {
    glm::ivec3 channels{0};
    int count = 0;

    template <typename Predicate>
    explicit ChannelChoice(Predicate is_chosen) {
        for (int channel = 0; channel < channel_count; ++channel) {
            if (is_chosen(channel)) {
                channels[count++] = channel;
            }
        }
    }
};

/// The generations that a fold applies, which end in `newest_slot`.
struct FoldTask {
    Index tile;
    int newest_slot;
    int generations;
    Fold kind;
};

/// The trails on the device: a texture for each tile, with four cells in a texel and a layer for each channel.
/// They ping-pong through one spare tile, so a large world does not hold them twice.
class TrailTiles {
public:
    TrailTiles(const Plan& plan, gl::Lanes lanes);

    [[nodiscard]] static double bytes_needed(const Plan& plan);

    [[nodiscard]] const gl::Texture& trails(Index tile) const { return tiles_[tile].trails; }
    /// The 4x4 sums that the last fold wrote, or null if it wrote none or the trails have been edited since.
    [[nodiscard]] const gl::Texture* reduced(Index tile) const {
        return tiles_[tile].is_reduced ? &tiles_[tile].reduced : nullptr;
    }

    void forget_sums() {
        std::ranges::for_each(tiles_, [](Tile& tile) { tile.is_reduced = false; });
    }

    /// The tile's other channels are lost.
    void fold(gl::Queue& queue, const World& world, const CellStore& cells, const FoldTask& task,
              const ChannelChoice& chosen);
    /// The same in place, for the blocks that are listed and the cells that blink in the others. It can only bring sums
    /// up to date that the last fold has left. `do_blinkers_repeat` is as in TrailRest.
    void fold_awake(gl::Queue& queue, const World& world, const CellStore& cells, const FoldTask& task,
                    const BlockLists& lists, const ChannelChoice& chosen, bool do_blinkers_repeat);
    void copy_channel(int from, int to);

    void load(int channel, const Box& area, std::span<float> trails) const;
    void store(int channel, const Box& area, std::span<const float> trails);

private:
    struct Tile {
        gl::Texture trails;
        /// Made when a view first needs it.
        gl::Texture reduced;
        bool is_reduced = false;
    };

    gl::Uniforms& use(const gl::Shader& shader, const World& world, const FoldTask& task);
    /// Calls `visit(tile, origin, size, offset)` for each tile's part of an area of whole texels.
    template <typename Visit>
    void for_each_part(int channel, const Box& area, Visit visit) const;

    Plan plan_;
    gl::Lanes lanes_;
    std::vector<Tile> tiles_;
    gl::Texture spare_;
    gl::ProgramCache programs_;
};

/// Does DeviceImages::gather_trails() for the part of `wanted` that lies in one `tile`, whose trails are stored as
/// those of a TrailTiles are.
void gather_trails_of_tile(gl::Queue& queue, gl::ProgramCache& programs, const gl::Texture& trails, const Box& tile,
                           const Box& wanted, const gl::Texture& image);

} // namespace chromalife::gpu
