#include "engine/cells/cpu/layout.hpp"

#include <cstring>

namespace chromalife::cpu {

Layout::Layout(const World& world)
    : width(world.size.width), topology(world.topology()),
      across_layers(world.dimensions() == 3 ? topology.z : topology.y),
      row_words(round_up(width, group_cells) / word_cells),
      rows_per_layer(world.dimensions() == 3 ? world.size.height : 1), layers(world.size.rows() / rows_per_layer),
      layer_words(round_up(row_words * rows_per_layer, vector_words)),
      plane_words(round_up(layers * layer_words + row_words + vector_words, 512) + 5 * vector_words) {}

void Layout::load(const Word* plane, const Box& area, std::span<CellGroup> groups) const {
    for_each_row(area, [&](Point first) {
        std::memcpy(&groups[area.offset_of(first)], plane + row_offset(first.y) + 2 * first.x,
                    area.size.width * sizeof(CellGroup));
    });
}

Seams::Seams(const Layout& layout)
    : inside(layout.layer_words), from_previous(inside), from_next(inside), from_row_end(inside),
      from_row_start(inside), blank(3 * (layout.layer_words + vector_words)) {
    const Index last = (layout.width - 1) / word_cells;
    const Word last_cell = Word{1} << (layout.width - 1) % word_cells;
    for (Index row = 0; row < layout.rows_per_layer; ++row) {
        for (Index word = 0; word <= last; ++word) {
            const Index at = row * layout.row_words + word;
            inside[at] = word < last ? ~Word{0} : last_cell | (last_cell - 1);
            from_previous[at] = word > 0 ? 1 : 0;
            from_next[at] = word < last ? Word{1} << 63 : 0;
            from_row_end[at] = word == 0 && layout.topology.x.is_loop ? 1 : 0;
            from_row_start[at] = word == last && layout.topology.x.is_loop ? last_cell : 0;
        }
    }
}

} // namespace chromalife::cpu
