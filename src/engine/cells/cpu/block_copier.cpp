#include "engine/cells/cpu/block_copier.hpp"

#include <cstring>

namespace chromalife::cpu {
namespace {

constexpr Index margin = BlockPage::margin;
constexpr Index lanes = BlockPage::lanes;

/// The cells from a byte of a row on.
Word word_from_byte(const Word* row, Index byte) {
    Word word = 0;
    std::memcpy(&word, reinterpret_cast<const char*>(row) + byte, sizeof(word));
    return word;
}

/// The bits from `first` up to `end`, as far as a word has them.
Word bits_between(Index first, Index end) {
    const auto below = [](Index bit) {
        return bit >= word_cells ? ~Word{0} : (Word{1} << std::max<Index>(bit, 0)) - 1;
    };
    return below(end) & ~below(first);
}

} // namespace

void BlockCopier::gather(const Word* plane, Point corner, Index reach, Word* lane) const {
    if (is_at_edge(corner, reach)) {
        gather_at_edge(plane, corner, reach, lane);
        return;
    }
    const Index stride = layout_.layer_words;
    const Index byte = (corner.x - margin) / 8;
    const Word* row = plane + (corner.y - reach) * stride;
    for (Index y = -reach; y < block_side + reach; y += 2, row += 2 * stride) {
        lane[y * lanes] = word_from_byte(row, byte);
        lane[(y + 1) * lanes] = word_from_byte(row + stride, byte);
    }
}

void BlockCopier::gather_at_edge(const Word* plane, Point corner, Index reach, Word* lane) const {
    constexpr Index longest_piece = word_cells - 8;
    std::array<const Word*, block_side + 2 * margin> rows{};
    for (Index y = -reach; y < block_side + reach; ++y) {
        const std::optional<Index> row = layout_.topology.y.locate(corner.y + y);
        rows[y + reach] = row ? plane + *row * layout_.layer_words : nullptr;
        lane[y * lanes] = 0;
    }
    for (Index filled = 0; filled < word_cells;) {
        const Index place = corner.x - margin + filled;
        const std::optional<Index> x = layout_.topology.x.locate(place);
        if (!x) {
            filled = place < 0 ? filled - place : word_cells;
            continue;
        }
        const Index count = std::min({word_cells - filled, layout_.width - *x, longest_piece});
        const Word wanted = bits_between(0, count);
        for (Index y = -reach, byte = *x / 8, bit = *x % 8; y < block_side + reach; ++y) {
            if (const Word* const row = rows[y + reach]) {
                lane[y * lanes] |= (word_from_byte(row, byte) >> bit & wanted) << filled;
            }
        }
        filled += count;
    }
    if (layout_.topology.is_twisted()) {
        add_twisted_margin(plane, corner, reach, lane);
    }
}

void BlockCopier::add_twisted_margin(const Word* plane, Point corner, Index reach, Word* lane) const {
    const Box world = whole({layout_.width, layout_.layers});
    const Box seen = widened(intersection({corner, {block_side, block_side}}, world), {reach, reach});
    for_each_row(seen, [&](Point place) {
        for (; place.x < seen.end().x; ++place.x) {
            if (world.contains(place)) {
                place.x = world.size.width - 1;
            } else {
                const Point cell = layout_.topology.cell_at(place).value();
                lane[(place.y - corner.y) * lanes] |= bit_at(plane + cell.y * layout_.layer_words, cell.x)
                                                      << (place.x - corner.x + margin);
            }
        }
    });
}

void BlockCopier::scatter(const Word* lane, Point corner, Word* plane) const {
    const Word inside = bits_between(0, layout_.width - corner.x);
    const Index stride = layout_.layer_words * Index{sizeof(Word)};
    char* to = reinterpret_cast<char*>(plane) + corner.y * stride + corner.x / 8;
    for (Index y = 0, rows = std::min(block_side, layout_.layers - corner.y); y < rows; ++y, to += stride) {
        const auto cells = static_cast<BlockRow>(lane[y * lanes] >> margin & inside);
        std::memcpy(to, &cells, sizeof(cells));
    }
}

void BlockCopier::clip(Word* lane, Point corner, Index reach, bool beyond_loops) const {
    const bool clips_x = beyond_loops || !layout_.topology.x.is_loop;
    const bool clips_y = beyond_loops || !layout_.topology.y.is_loop;
    const Word inside = clips_x ? bits_between(margin - corner.x, margin - corner.x + layout_.width) : ~Word{0};
    for (Index y = -reach; y < block_side + reach && (clips_x || clips_y); ++y) {
        lane[y * lanes] &= clips_y && (corner.y + y < 0 || corner.y + y >= layout_.layers) ? 0 : inside;
    }
}

} // namespace chromalife::cpu
