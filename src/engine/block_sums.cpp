#include "engine/block_sums.hpp"

#include <functional>
#include <numeric>

namespace chromalife {
namespace {

/// Sums one row of blocks of one channel at a time.
class BlockRows {
public:
    BlockRows(Engine& engine, const Sampling& sampling) : engine_(engine), sampling_(sampling) {}

    /// Calls `take(block, channel, sum, cells, occupied)`, where the last is the channel's bit or 0.
    template <typename Take>
    void for_each_block(Take take) {
        const Box blocks = whole(sampling_.blocks());
        for_each_row(blocks, [&](Point first) {
            const Box cells = sampling_.part({first, {blocks.size.width, 1}}).box;
            for (int channel = 0; channel < channel_count; ++channel) {
                sum_row(channel, cells, blocks.offset_of(first), take);
            }
        });
    }

private:
    template <typename Take>
    void sum_row(int channel, const Box& box, Index block, Take& take) {
        const Index width = box.size.width;
        sums_.assign(width, 0);
        occupied_.assign(width, 0);
        for (const Box& chunk : chunks(box, Index{1} << 18)) {
            add_columns(channel, chunk);
        }
        const Index factor = sampling_.factor;
        for (Index x = 0; x < width; x += factor, ++block) {
            const Index end = std::min(x + factor, width);
            const bool is_occupied =
                sampling_.volume && *std::max_element(occupied_.begin() + x, occupied_.begin() + end) != 0;
            take(block, channel, std::accumulate(sums_.begin() + x, sums_.begin() + end, 0U),
                 (end - x) * box.size.rows(), static_cast<std::uint8_t>(is_occupied ? 1 << channel : 0));
        }
    }

    template <typename Value, typename Total, typename Add>
    static void add_rows(const std::vector<Value>& values, std::vector<Total>& totals, Add add) {
        for (auto row = values.begin(); row != values.end(); row += std::ssize(totals)) {
            std::transform(totals.begin(), totals.end(), row, totals.begin(), add);
        }
    }

    void add_columns(int channel, const Box& chunk) {
        const bool has_trails = engine_.world().has_trails();
        if (sampling_.volume || !has_trails) {
            states_.resize(chunk.size.cells());
            engine_.read_cells(channel, chunk, states_);
            add_rows(states_, occupied_, std::bit_or<std::uint8_t>{});
        }
        if (has_trails) {
            trails_.resize(chunk.size.cells());
            engine_.read_trails(channel, chunk, trails_);
            add_rows(trails_, sums_, [](std::uint32_t sum, float trail) { return sum + color_byte(trail); });
        } else if (engine_.world().has_levels()) {
            add_rows(states_, sums_, std::plus<std::uint32_t>{});
        } else {
            add_rows(states_, sums_,
                     [](std::uint32_t sum, std::uint8_t state) { return sum + (state == 1 ? 255 : 0); });
        }
    }

    Engine& engine_;
    const Sampling& sampling_;
    std::vector<std::uint8_t> states_;
    std::vector<float> trails_;
    std::vector<std::uint32_t> sums_;
    std::vector<std::uint8_t> occupied_;
};

} // namespace

void read_block_sums(Engine& engine, const Sampling& sampling, std::span<BlockSum> sums) {
    std::ranges::fill(sums, BlockSum{});
    BlockRows(engine, sampling)
        .for_each_block([=](Index block, int channel, std::uint32_t sum, Index, std::uint8_t bit) {
            sums[block].levels[channel] = sum;
            sums[block].occupied |= bit;
        });
}

void Engine::read_colors(const Sampling& sampling, std::span<Color> colors) {
    std::ranges::fill(colors, Color{});
    BlockRows(*this, sampling)
        .for_each_block([=](Index block, int channel, std::uint32_t sum, Index cells, std::uint8_t bit) {
            colors[block].levels[channel] = mean_level(sum, cells);
            colors[block].occupied |= bit;
        });
}

} // namespace chromalife
