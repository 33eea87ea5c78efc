#pragma once

#include "engine/cells/cpu/layout.hpp"
#include "engine/cells/packed/border.hpp"

namespace chromalife::cpu {

/// The border of all channels of a twisted world.
class Border {
public:
    explicit Border(const World& world);

    /// Copies what neighbors read of a channel's generation that is about to be stepped: the live cells, and under a
    /// table the planes of ages, which start at `ages`.
    void gather(int channel, const Word* alive, const Word* ages);

    [[nodiscard]] const BorderLayout& layout() const { return layout_; }
    /// Kernels may read as far beyond either end as they do around the cells.
    [[nodiscard]] const Word* words(int channel, int plane) const { return planes_[channel][plane].data() + guard_; }

private:
    /// Bits of one word that copy cells in a line. Those are counted from the plane's first.
    struct Run {
        Index first_cell;
        std::int32_t stride;
        std::uint32_t word;
        std::uint8_t first_bit;
        std::uint8_t count;
    };

    /// With a reach of 1, each word beside the world has one cell. These copy a line of them, one for each row.
    struct ColumnRun {
        Index first_cell;
        Index stride;
        Index first_word;
        Index bit;
        Index count;
    };

    void add_to_runs(Index cell, Point place);
    void add_to_column_runs(Index cell, Point place);

    BorderLayout layout_;
    Index guard_;
    Index plane_words_;
    std::vector<Run> runs_;
    std::vector<ColumnRun> column_runs_;
    PerChannel<std::vector<std::vector<Word>>> planes_;
};

} // namespace chromalife::cpu
