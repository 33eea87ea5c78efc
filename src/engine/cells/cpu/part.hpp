#pragma once

#include "engine/cells/cpu/kernels.hpp"

#include <functional>

namespace chromalife::cpu {

/// One channel of a box of a flat world, running by itself on the calling thread. It takes along a *halo* of the cells
/// around the box, and each generation spoils a radius of that, so it stays true for as long as the halo lasts.
class Part {
public:
    /// As BitPlanes::load_plane(), for the part's channel.
    using LoadPlane = std::function<void(int plane, const Box& area, std::span<CellGroup> groups)>;

    /// The box starts on a group. `load` gives the cells of `generation`.
    Part(const World& world, std::int64_t generation, int channel, const Box& box, Index halo, const LoadPlane& load);

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] std::int64_t generation() const { return generation_; }
    [[nodiscard]] int channel() const { return channel_; }

    /// Makes a generation, with its rain and stencils.
    void step();
    /// Goes on in a world that is stored the same way.
    void change(const World& world);
    /// As Engine::write_cells(), for any box of the world.
    void write_cells(const Box& box, std::span<const std::uint8_t> states);
    /// Copies the live cells of an area of its box that starts on a group, in whole groups for each row.
    void copy_live_cells(const Box& area, Word* words) const;

private:
    /// The places that it covers along one axis of the world. On a loop they may run over the end.
    struct Stretch {
        Stretch(Axis of_world, Index first_inside, Index length_inside, Index halo);

        /// Where a place in the world lies in the stretch. It is `length` or more if it does not.
        [[nodiscard]] Index offset_of(Index place) const;
        [[nodiscard]] bool touches(Index place, Index count) const;
        /// Calls `visit(place, offset, count)` for each run of it that is contiguous in the world.
        template <typename Visit>
        void for_each_run(Visit visit) const;

        Axis axis;
        Index first = 0;
        Index length;
    };

    /// The present generation, the next, and then the ages.
    [[nodiscard]] Index plane_offset(int index) const;
    [[nodiscard]] Word* plane(int index) { return planes_.data() + plane_offset(index); }
    [[nodiscard]] Word* plane_as_stored(int index) {
        return index == 0 ? plane(present_) : ages(present_) + (index - 1) * layout_.plane_words;
    }
    [[nodiscard]] Word* ages(int parity) { return plane(2 + first_age_plane(rule_.rule, parity)); }
    void load_plane(const LoadPlane& load, int index, Word* words) const;
    void load_mask();
    void set_cell(Point cell, int state);

    World world_;
    std::int64_t generation_;
    int channel_;
    Box box_;
    Index halo_left_;
    Stretch across_;
    Stretch down_;
    Layout layout_;
    Seams seams_;
    CompiledRule rule_;
    std::vector<Word> planes_;
    /// A plane of the cells that the mask leaves open, if there is one.
    std::vector<Word> open_;
    int present_ = 0;
};

} // namespace chromalife::cpu
