// How the CpuEngine shares out folding, and leaves out the trails that have come to rest.
#include "engine/cells/cpu/cpu_engine.hpp"
#include "engine/cells/cpu/parallel.hpp"

#include <hwy/cache_control.h>

#include <bit>
#include <utility>

namespace chromalife::cpu {

void CpuEngine::fold_rows(int channel, const Box& area, std::span<const Word* const> generations,
                          const TrailRates& rates) const {
    const Index words = round_up(area.size.width, group_cells) / word_cells;
    const bool is_narrow = trail_sheet().size.width < group_cells;
    std::array<float, group_cells> padded{};
    for_each_row(area, [&](Point first) {
        const Index word = layout_.row_offset(first.y) + first.x / word_cells;
        float* const trails = trails_at(channel) + trail_sheet().offset_of(first);
        if (is_narrow) {
            std::copy_n(trails, area.size.width, padded.begin());
            cpu::fold({generations, word, words, padded.data()}, rates);
            std::copy_n(padded.begin(), area.size.width, trails);
        } else {
            cpu::fold({generations, word, words, trails}, rates);
        }
    });
}

void CpuEngine::fold_blinkers(int channel, const Box& area, std::span<const Word* const> generations,
                              const TrailRates& rates) const {
    // Under B0 all of empty space blinks, and then the vectors are faster.
    constexpr int most_one_by_one = 16;
    const Word* const before = generations[0];
    const Word* const after = generations[1];
    const std::array changes{rates.loss, rates.gain};
    const auto count = static_cast<unsigned>(generations.size() - 1);

    // Each blinker's trails miss the cache, so they are listed first, without a branch, and fetched ahead.
    struct Blinking {
        Word cells;
        Word alive;
        float* trails;
    };
    std::array<Blinking, 256> list; // Clearing it would take longer than a short run does.
    std::size_t listed = 0;
    const auto fold_listed = [&] {
        for (const Blinking& word : std::span(list).first(listed)) {
            hwy::Prefetch(word.trails + std::countr_zero(word.cells));
        }
        for (const auto [cells, alive, trails] : std::span(list).first(std::exchange(listed, 0))) {
            for (Word left = cells; left != 0; left &= left - 1) {
                const int bit = std::countr_zero(left);
                float trail = trails[bit];
                for (unsigned made = 0; made < count; ++made) {
                    trail = std::min(std::max(trail + changes[((alive >> bit) ^ made) & 1], 0.0F), 1.0F);
                }
                trails[bit] = trail;
            }
        }
    };
    for_each_row(area, [&](Point first) {
        const Index first_word = layout_.row_offset(first.y) + first.x / word_cells;
        const Index words = round_up(area.size.width, group_cells) / word_cells;
        if (std::popcount(before[first_word] ^ after[first_word]) > most_one_by_one) {
            fold_rows(channel, {first, {area.size.width, 1}}, generations, rates);
            return;
        }
        float* const row = trails_at(channel) + trail_sheet().offset_of(first);
        for (Index word = 0; word < words; ++word) {
            const Word cells = before[first_word + word] ^ after[first_word + word];
            list[listed] = {cells, after[first_word + word], row + word * word_cells};
            listed += cells != 0 ? 1 : 0;
            if (listed == list.size()) {
                fold_listed();
            }
        }
    });
    fold_listed();
}

void CpuEngine::fold_awake(int channel, const Box& area, std::span<const Word* const> generations,
                           const TrailRates& rates) const {
    const auto pending = static_cast<int>(generations.size() - 1);
    const std::span of_blinkers = trail_rest_.includes_blinkers ? generations.last(pending % 2 + 1) : generations;
    const auto rests = [&](Index x) {
        return sleepers_[channel]->do_trails_rest(
            {{x / block_side, area.origin.y / block_side}, {group_cells / block_side, 1}}, pending, trail_rest_);
    };
    for (Index x = area.origin.x; x < area.end().x;) {
        const Index first = x;
        const bool is_resting = rests(first);
        for (x += group_cells; x < area.end().x && rests(x) == is_resting;) {
            x += group_cells;
        }
        const Box run{{first, area.origin.y}, {std::min(x, area.end().x) - first, area.size.height}};
        if (!is_resting) {
            fold_rows(channel, run, generations, rates);
        } else if (of_blinkers.size() > 1) {
            fold_blinkers(channel, run, of_blinkers, rates);
        }
    }
}

void CpuEngine::fold(std::span<const Index> tiles) {
    struct Piece {
        int channel;
        Box area;
        int pending;
        bool may_rest;
    };
    std::vector<Piece> pieces;
    double work = 0;
    for (int channel = 0; channel < channel_count; ++channel) {
        const bool may_rest = sleepers_[channel] && sleepers_[channel]->is_on() && trail_rest_.generations;
        const double share = may_rest ? std::min(1.0, 0.05 + 4 * sleepers_[channel]->restless_share()) : 1;
        for (const Index tile : tiles.first(likeness().is_stepped(channel) ? tiles.size() : 0)) {
            const Box area = plan().tile(tile);
            for (const Box& piece : chunks(area, may_rest ? block_side * area.size.width : task_cells)) {
                pieces.push_back({channel, piece, pending_generations(tile), may_rest});
            }
            const Index trails = round_up(area.size.width, group_cells) * area.size.height;
            work += share * static_cast<double>(trails) * fold_work(pending_generations(tile));
        }
    }
    parallel_for(std::ssize(pieces), threads_, work, [&](Index task) {
        const auto& [channel, area, pending, may_rest] = pieces[task];
        std::array<const Word*, max_batch + 1> planes{};
        for (int i = 0; i <= pending; ++i) {
            planes[i] = cells(channel, i - pending);
        }
        const std::span generations = std::span(planes).first(pending + 1);
        may_rest ? fold_awake(channel, area, generations, *rates_) : fold_rows(channel, area, generations, *rates_);
    });
}

} // namespace chromalife::cpu
