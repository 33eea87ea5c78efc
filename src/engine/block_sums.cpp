#include "engine/block_sums.hpp"

#include "core/rules/state_code.hpp"
#include "core/world/levels.hpp"

#include <functional>
#include <numeric>

namespace chromalife {
namespace {

/// Sums one row of blocks of one channel at a time. It reads many rows at once, since each read stalls a device.
class BlockRows {
public:
    BlockRows(Engine& engine, const Sampling& sampling) : engine_(engine), sampling_(sampling) {}

    /// Calls `take(block, channel, sum, cells, occupied)`, where the last is the channel's bit or 0.
    template <typename Take>
    void for_each_block(Take take) {
        const Box blocks = whole(sampling_.blocks());
        for (int channel = 0; channel < channel_count; ++channel) {
            read_ = {};
            for_each_row(blocks, [&](Point first) {
                sum_row(channel, sampling_.part({first, {blocks.size.width, 1}}).box, blocks.offset_of(first), take);
            });
        }
    }

private:
    template <typename Take>
    void sum_row(int channel, const Box& box, Index block, Take& take) {
        const Index width = box.size.width;
        sums_.assign(width, 0);
        occupied_.assign(width, 0);
        for_each_row(box, [&](Point first) { add_columns(channel, first, box); });
        const Index factor = sampling_.factor;
        for (Index x = 0; x < width; x += factor, ++block) {
            const Index end = std::min(x + factor, width);
            const bool is_occupied =
                sampling_.volume && *std::max_element(occupied_.begin() + x, occupied_.begin() + end) != 0;
            take(block, channel, std::accumulate(sums_.begin() + x, sums_.begin() + end, 0U),
                 (end - x) * box.size.rows(), static_cast<std::uint8_t>(is_occupied ? 1 << channel : 0));
        }
    }

    /// From a row on, through the layers of its blocks.
    void read_from(int channel, Point first, const Box& row_of_blocks) {
        constexpr Index most_cells = Index{1} << 20;
        const auto [width, height, depth] = row_of_blocks.size;
        const Index least_rows = depth > 1 ? height : 1;
        const Index rows = round_up(ceil_div(most_cells, width * depth), least_rows);
        read_ = intersection(sampling_.box, {first, {width, rows, depth}});
        const bool has_trails = engine_.world().has_trails();
        if (sampling_.volume || !has_trails) {
            states_.resize(read_.size.cells());
            engine_.read_cells(channel, read_, states_);
        }
        if (has_trails) {
            trails_.resize(read_.size.cells());
            engine_.read_trails(channel, read_, trails_);
        }
    }

    void add_columns(int channel, Point first, const Box& row_of_blocks) {
        if (!read_.contains(first)) {
            read_from(channel, first, row_of_blocks);
        }
        const auto add_row = [offset = read_.offset_of(first)](const auto& values, auto& totals, auto add) {
            std::transform(totals.begin(), totals.end(), values.begin() + offset, totals.begin(), add);
        };
        if (sampling_.volume) {
            add_row(states_, occupied_, std::bit_or<std::uint8_t>{});
        }
        if (engine_.world().has_trails()) {
            add_row(trails_, sums_, [](std::uint32_t sum, float trail) { return sum + color_byte(trail); });
        } else if (engine_.world().has_levels()) {
            add_row(states_, sums_, [full = engine_.world().full_level()](std::uint32_t sum, std::uint8_t level) {
                return sum + rescaled(level, full);
            });
        } else {
            add_row(states_, sums_,
                    [code = StateCode(engine_.world().rules[channel])](std::uint32_t sum, std::uint8_t state) {
                        return sum + (code.is_alive(state) ? 255 : 0);
                    });
        }
    }

    Engine& engine_;
    const Sampling& sampling_;
    /// What states_ and trails_ hold.
    Box read_;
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
