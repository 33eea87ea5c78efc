#pragma once

#include "core/world/soup.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace chromalife::cpu {

/// 64 cells of a row, the leftmost in the lowest bit.
using Word = std::uint64_t;
inline constexpr Index word_cells = 64;
/// The words in the widest vector that the kernels use.
inline constexpr Index vector_words = 8;

[[nodiscard]] inline Word bit_at(const Word* words, Index bit) {
    const auto place = static_cast<Word>(bit); // Unsigned, so that dividing is only a shift.
    return words[place / word_cells] >> place % word_cells & 1;
}

/// How one bit plane lies in memory. A layer is a row in 2D and a z-layer in 3D. Its rows follow one another without
/// gaps, so that short rows share a vector, and it is padded to whole vectors.
struct Layout {
    explicit Layout(const World& world);

    [[nodiscard]] Index row_offset(Index row) const {
        return row / rows_per_layer * layer_words + row % rows_per_layer * row_words;
    }

    /// The room to leave around planes. Kernels read up to a row before one, and the fold prefetches beyond one.
    [[nodiscard]] Index guard_words() const { return round_up(row_words, vector_words) + 4 * vector_words; }
    /// Copies from a plane. The area's x and width count groups.
    void load(const Word* plane, const Box& area, std::span<CellGroup> groups) const;

    Index width;
    Topology topology;
    /// The direction in which the layers follow one another: y in 2D, and z in 3D.
    Axis across_layers;
    /// Whole groups of 128 cells.
    Index row_words;
    Index rows_per_layer;
    Index layers;
    Index layer_words;
    /// From one plane to the next. The gap lets kernels read past a layer, and spreads planes over the cache's sets.
    Index plane_words;
};

/// For each word of a layer, how it joins its neighbors in the row.
struct Seams {
    explicit Seams(const Layout& layout);

    /// The cells that exist.
    std::vector<Word> inside;
    /// The bit that takes a cell from the word before, and from the word after.
    std::vector<Word> from_previous;
    std::vector<Word> from_next;
    /// The bit that takes a cell from the other end of the row, on a torus.
    std::vector<Word> from_row_end;
    std::vector<Word> from_row_start;
    /// A layer of dead cells, for beyond a dead edge.
    std::vector<Word> blank;
};

} // namespace chromalife::cpu
