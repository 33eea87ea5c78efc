#include "engine/trails/excerpt_cells.hpp"

#include "engine/cells/packed/packed_engine.hpp"

#include <cstring>

namespace chromalife::in_view {
namespace {

using cpu::Word;
using cpu::word_cells;

void load_planes(const Excerpt& excerpt, CellSource& from, PackedEngine& to, int channel) {
    const Box area = whole({ceil_div(excerpt.size().width, group_cells), excerpt.size().height});
    std::vector<CellGroup> groups(area.size.cells());
    for (int plane = 0; plane <= age_planes(to.world().rules[channel]); ++plane) {
        std::vector<Word> words(2 * groups.size());
        const auto load = [&](const Box& some, std::span<CellGroup> loaded) {
            from.load_plane(channel, plane, some, loaded);
        };
        add_plane(excerpt, load, words.data(), 2 * area.size.width);
        std::memcpy(groups.data(), words.data(), words.size() * sizeof(Word));
        to.store_plane(channel, plane, area, groups);
    }
}

void load_bytes(const Excerpt& excerpt, CellSource& from, Engine& to, int channel) {
    std::vector<std::uint8_t> states;
    excerpt.for_each_piece([&](const Box& piece, Point place) {
        for (const Box& rows : chunks(piece)) {
            states.resize(rows.size.cells());
            from.read_cells(channel, rows, states);
            to.write_cells(channel, {{place.x, place.y + rows.origin.y - piece.origin.y}, rows.size}, states);
        }
    });
}

template <typename Value>
std::vector<Value> values_in(const Box& piece, const Box& box, std::span<const Value> values) {
    std::vector<Value> some(piece.size.cells());
    copy_box(piece, values.data(), box, some.data(), piece);
    return some;
}

} // namespace

void add_bits(const void* from, Index from_bit, Word* to, Index to_bit, Index count) {
    const auto word_at = [&](Index index) {
        Word word = 0;
        std::memcpy(&word, static_cast<const std::uint8_t*>(from) + index * Index{sizeof(Word)}, sizeof(Word));
        return word;
    };
    while (count > 0) {
        const Index taken = std::min(count, word_cells - to_bit % word_cells);
        const Index shift = from_bit % word_cells;
        const Word bits = word_at(from_bit / word_cells) >> shift | word_at(from_bit / word_cells + 1)
                                                                        << 1 << (63 - shift);
        to[to_bit / word_cells] |= (bits & ~Word{0} >> (word_cells - taken)) << to_bit % word_cells;
        from_bit += taken;
        to_bit += taken;
        count -= taken;
    }
}

void add_plane(const Excerpt& excerpt, const LoadPlane& load, Word* words, Index row_words) {
    std::vector<CellGroup> groups;
    excerpt.for_each_piece([&](const Box& piece, Point place) {
        const Box columns = squares_touching(piece, group_cells);
        const Box area{{columns.origin.x, piece.origin.y}, {columns.size.width, piece.size.height}};
        groups.resize(area.size.cells() + 1);
        load(area, std::span(groups).first(area.size.cells()));
        for (Index row = 0; row < piece.size.height; ++row) {
            add_bits(&groups[row * area.size.width], wrapped(piece.origin.x, group_cells),
                     words + (place.y + row) * row_words, place.x, piece.size.width);
        }
    });
}

void load_excerpt(const Excerpt& excerpt, CellSource& from, Engine& to) {
    auto* const packed = dynamic_cast<PackedEngine*>(&to);
    for (int channel = 0; channel < channel_count; ++channel) {
        packed != nullptr ? load_planes(excerpt, from, *packed, channel) : load_bytes(excerpt, from, to, channel);
    }
}

void write_into_excerpt(const Excerpt& excerpt, Engine& to, int channel, const Box& box,
                        std::span<const std::uint8_t> states) {
    excerpt.for_each_piece(box, [&](const Box& piece, Point place) {
        to.write_cells(channel, {place, piece.size}, values_in(piece, box, states));
    });
}

void write_into_excerpt(const Excerpt& excerpt, Engine& to, int channel, const Box& box,
                        std::span<const float> trails) {
    excerpt.for_each_piece(box, [&](const Box& piece, Point place) {
        std::vector<float> some = values_in(piece, box, trails);
        // An engine that stores all trails has no way to say that one is unknown, or is to stay as it is.
        std::ranges::replace_if(some, [](float trail) { return !(trail >= 0); }, 0.0F);
        to.write_trails(channel, {place, piece.size}, some);
    });
}

} // namespace chromalife::in_view
