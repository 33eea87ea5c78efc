#include "engine/cells/cpu/border.hpp"

#include "engine/cells/packed/plan.hpp"

namespace chromalife::cpu {
namespace {

/// Adds a cell to a run, if it is the next in line.
template <typename Run>
bool extend(Run& run, Index cell) {
    if (run.count == 1) {
        run.stride = static_cast<decltype(run.stride)>(cell - run.first_cell);
    }
    const bool is_next = cell == run.first_cell + Index{run.stride} * run.count;
    if (is_next) {
        ++run.count;
    }
    return is_next;
}

} // namespace

Border::Border(const World& world)
    : layout_(world.size, world.radius(), word_cells), guard_(Layout(world).guard_words()) {
    const Layout inside(world);
    plane_words_ = inside.plane_words;
    const auto add = [&](Point place) {
        const Point cell = inside.topology.cell_at(place).value();
        const Index source = cell.y * inside.layer_words * word_cells + cell.x;
        const bool is_in_column = place.y >= 0 && place.y < world.size.height && layout_.reach == 1;
        is_in_column ? add_to_column_runs(source, place) : add_to_runs(source, place);
    };
    const Index reach = layout_.reach;
    const auto [width, height, depth] = world.size;
    for (const Box& side :
         {Box{{-reach, -reach}, {width + 2 * reach, reach}}, Box{{-reach, height}, {width + 2 * reach, reach}},
          Box{{-reach, 0}, {reach, height}}, Box{{width, 0}, {reach, height}}}) {
        for_each_cell(side, add);
    }
    for (int channel = 0; channel < channel_count; ++channel) {
        const Rule& rule = world.rules[channel];
        planes_[channel].assign(rule.is_table() ? 1 + age_planes(rule) : 1,
                                std::vector<Word>(layout_.words() + 2 * guard_));
    }
}

void Border::add_to_runs(Index cell, Point place) {
    const auto word = static_cast<std::uint32_t>(layout_.offset_of(floor_div(place.x, word_cells), place.y));
    const auto bit = static_cast<std::uint8_t>(wrapped(place.x, word_cells));
    const bool follows =
        !runs_.empty() && runs_.back().word == word && runs_.back().first_bit + runs_.back().count == bit;
    if (!follows || !extend(runs_.back(), cell)) {
        runs_.push_back({cell, 0, word, bit, 1});
    }
}

void Border::add_to_column_runs(Index cell, Point place) {
    if (place.y == 0 || !extend(column_runs_.back(), cell)) {
        column_runs_.push_back(
            {cell, 0, layout_.offset_of(floor_div(place.x, word_cells), place.y), wrapped(place.x, word_cells), 1});
    }
}

void Border::gather(int channel, const Word* alive, const Word* ages) {
    for (Index plane = 0; std::vector<Word> & words : planes_[channel]) {
        const Word* const source = plane == 0 ? alive : ages + (plane - 1) * plane_words_;
        Word* const first_word = words.data() + guard_;
        std::fill_n(first_word, column_runs_.empty() ? layout_.words() : layout_.outer_words(), 0);
        for (const auto [first_cell, stride, word, first_bit, count] : runs_) {
            Word cells = 0;
            for (Index left = count, last = first_cell + (left - 1) * stride; left > 0; --left, last -= stride) {
                cells = 2 * cells + bit_at(source, last);
            }
            first_word[word] |= cells << first_bit;
        }
        const Index side_words = layout_.side_words();
        for (const auto [first_cell, stride, word, bit, count] : column_runs_) {
            for (Index i = 0; i < count; ++i) {
                first_word[word + i * side_words] = bit_at(source, first_cell + i * stride) << bit;
            }
        }
        ++plane;
    }
}

} // namespace chromalife::cpu
