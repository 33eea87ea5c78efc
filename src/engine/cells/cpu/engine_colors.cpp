// The CpuEngine's colors, for views.
#include "engine/cells/cpu/cpu_engine.hpp"
#include "engine/cells/cpu/parallel.hpp"

#include <numeric>

namespace chromalife::cpu {

void CpuEngine::read_colors(const Sampling& sampling, std::span<Color> colors) {
    fold_late(area_around(sampling.box)); // After this, reading changes nothing and can run on every thread.
    const bool counts_bytes = !world().has_trails() && !sampling.volume && sampling.factor >= 8;
    const Box blocks = whole(sampling.blocks());
    const std::vector<Box> pieces = chunks(blocks, task_cells / sampling.factor);
    const double work = static_cast<double>(channel_count * sampling.box.size.cells()) * visit_work;
    parallel_for(std::ssize(pieces), threads_, work, [&](Index task) {
        const Box& piece = pieces[task];
        const std::span<Color> some = colors.subspan(blocks.offset_of(piece.origin), piece.size.cells());
        counts_bytes ? read_densities(sampling.part(piece), some) : Engine::read_colors(sampling.part(piece), some);
    });
}

void CpuEngine::read_densities(const Sampling& sampling, std::span<Color> colors) const {
    constexpr Index byte_cells = 8;
    const Index first_word = sampling.box.origin.x / word_cells;
    const Index words = ceil_div(sampling.box.end().x, word_cells) - first_word;
    std::vector<std::uint16_t> counts(round_up(words, vector_words) * sizeof(Word));
    const Box blocks = whole(sampling.blocks());
    std::ranges::fill(colors, Color{});
    for_each_row(blocks, [&](Point first) {
        const Box row_of_blocks = sampling.part({first, {blocks.size.width, 1}}).box;
        for (int channel = 0; channel < channel_count; ++channel) {
            std::ranges::fill(counts, 0);
            for_each_row(row_of_blocks, [&](Point cell) {
                const Index row = cell.z * world().size.height + cell.y;
                count_by_byte(cells(channel) + layout_.row_offset(row) + first_word, words, counts.data());
            });
            for (Index x = row_of_blocks.origin.x, block = blocks.offset_of(first); x < row_of_blocks.end().x;
                 x += sampling.factor, ++block) {
                const Index width = std::min(sampling.factor, row_of_blocks.end().x - x);
                const auto bytes = counts.begin() + (x - first_word * word_cells) / byte_cells;
                const auto alive = std::accumulate(bytes, bytes + ceil_div(width, byte_cells), 0U);
                colors[block].levels[channel] = mean_level(255 * alive, width * row_of_blocks.size.height);
            }
        }
    });
}

} // namespace chromalife::cpu
