#include "engine/cells/cpu/border.hpp"

#include "engine/cells/packed/plan.hpp"

namespace chromalife::cpu {

Border::Border(const World& world) : layout_(world.size, world.radius(), word_cells), guard_(4 * vector_words) {
    const Layout inside(world);
    plane_words_ = inside.plane_words;
    const auto add = [&](Point place) {
        const Point cell = inside.topology.cell_at(place).value();
        const Index source = cell.y * inside.layer_words * word_cells + cell.x;
        const auto word = static_cast<std::uint32_t>(layout_.offset_of(floor_div(place.x, word_cells), place.y));
        const auto bit = static_cast<std::uint8_t>(wrapped(place.x, word_cells));
        if (!runs_.empty() && runs_.back().word == word && runs_.back().first_bit + runs_.back().count == bit) {
            Run& run = runs_.back();
            run.stride = run.count == 1 ? static_cast<std::int32_t>(source - run.first_cell) : run.stride;
            if (source == run.first_cell + Index{run.stride} * run.count) {
                ++run.count;
                return;
            }
        }
        runs_.push_back({source, 0, word, bit, 1});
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

void Border::gather(int channel, const Word* alive, const Word* ages) {
    for (Index plane = 0; std::vector<Word> & words : planes_[channel]) {
        const Word* const source = plane == 0 ? alive : ages + (plane - 1) * plane_words_;
        std::ranges::fill(words, 0);
        Word* const first_word = words.data() + guard_;
        for (const auto [first_cell, stride, word, first_bit, count] : runs_) {
            Word cells = 0;
            for (Index left = count, last = first_cell + (left - 1) * stride; left > 0; --left, last -= stride) {
                cells = 2 * cells + bit_at(source, last);
            }
            first_word[word] |= cells << first_bit;
        }
        ++plane;
    }
}

} // namespace chromalife::cpu
