#include "render/plain/state_colors.hpp"

#include "core/world/levels.hpp"
#include "engine/unbounded.hpp"

#include <bit>

namespace chromalife {
namespace {

/// Of a rule without colors.
std::uint8_t brightness_of(const Rule& rule, int state) {
    if (rule.has_levels() || rule.is_program() || state == 0) {
        return rescaled(state, rule.states - 1);
    }
    constexpr int first_dying = 160;
    return static_cast<std::uint8_t>(state == 1 ? 255 : first_dying * (rule.states - state) / (rule.states - 2));
}

/// Adds up the colors of the cells in each block of a sampling.
class BlockSums {
public:
    BlockSums(Engine& engine, const StateColors& palette) : engine_(engine), palette_(palette) {}

    /// From far away only the cells that show count, so that thin lines keep their color.
    void average(const Sampling& sampling, Index row_step, std::span<Color> colors) {
        sums_.assign(sampling.blocks().cells(), {});
        const Box& box = sampling.box;
        for (const Box& rows : chunks(box, row_step > 1 ? 1 : Index{1} << 20)) {
            if ((rows.origin.y - box.origin.y) % row_step == 0) {
                add(sampling, rows);
            }
        }
        std::ranges::transform(sums_, colors.begin(), [&](const Sum& sum) {
            const auto mean = [&](std::size_t component) { return mean_level(sum.components[component], sum.cells); };
            return Color{sum.cells == 0 ? palette_.background() : Rgb{mean(0), mean(1), mean(2)}, 0};
        });
    }

    /// The same where a block is one cell.
    void copy(const Box& box, std::span<Color> colors) {
        read(box);
        for (std::size_t i = 0; i < colors.size(); ++i) {
            colors[i] = {palette_(states_at(i)), 0};
        }
    }

private:
    struct Sum {
        std::array<std::uint32_t, 3> components;
        std::uint32_t cells;
    };

    void read(const Box& box) {
        for (int channel = 0; channel < channel_count; ++channel) {
            states_[channel].resize(box.size.cells());
            engine_.read_cells(channel, box, states_[channel]);
        }
    }

    [[nodiscard]] PerChannel<std::uint8_t> states_at(std::size_t i) const {
        return {states_[0][i], states_[1][i], states_[2][i]};
    }

    void add(const Sampling& sampling, const Box& rows) {
        read(rows);
        const int shift = std::countr_zero(static_cast<std::uint64_t>(sampling.factor));
        for_each_row(rows, [&](Point first) {
            Sum* const sums = &sums_[((first.y - sampling.box.origin.y) >> shift) * sampling.blocks().width];
            const Index start = rows.offset_of(first);
            for (Index x = 0; x < rows.size.width; ++x) {
                const Rgb color = palette_(states_at(start + x));
                if (!sampling.is_far || color != palette_.background()) {
                    auto& [components, cells] = sums[x >> shift];
                    components = {components[0] + color[0], components[1] + color[1], components[2] + color[2]};
                    ++cells;
                }
            }
        });
    }

    Engine& engine_;
    const StateColors& palette_;
    PerChannel<std::vector<std::uint8_t>> states_;
    std::vector<Sum> sums_;
};

/// The cells are read only around the blocks that have any. Where even those are too many, all show as state 1.
void read_far_state_colors(Engine& engine, const StateColors& palette, const Sampling& sampling,
                           std::span<Color> colors) {
    constexpr Index piece_side = 128;
    constexpr std::size_t most_pieces = 2048;
    read_far_colors(*engine.unbounded(), sampling, colors);
    const Box all = whole(sampling.blocks());
    const Index side = piece_side / sampling.factor;
    std::vector<Box> pieces;
    for_each_cell(side > 0 ? squares_touching(all, side) : Box{}, [&](Point square) {
        const Box blocks = intersection(all, cells_of_squares({square, {1, 1}}, side));
        bool has_cells = false;
        for_each_cell(blocks, [&](Point block) { has_cells = has_cells || colors[all.offset_of(block)] != Color{}; });
        if (has_cells) {
            pieces.push_back(blocks);
        }
    });
    for (Color& color : colors) {
        std::ranges::replace(color.levels, std::uint8_t{255}, std::uint8_t{1});
        color.levels = palette(color.levels);
    }
    if (pieces.size() > most_pieces) {
        return;
    }
    BlockSums sums(engine, palette);
    std::vector<Color> some;
    for (const Box& blocks : pieces) {
        some.resize(blocks.size.cells());
        sums.average(sampling.part(blocks), 1, some);
        copy_box(blocks, some.data(), blocks, colors.data(), all);
    }
}

} // namespace

StateColors::StateColors(const World& world, const Palette& palette) {
    // Backward, so that the background is that of the first table.
    for (int channel = channel_count - 1; channel >= 0; --channel) {
        const Rule& rule = world.rules[channel];
        // Three soups in one set of colors would mix into mud.
        bool is_shown = !palette.hides(channel);
        for (int earlier = 0; earlier < channel && rule.is_program() && !rule.colors().empty(); ++earlier) {
            is_shown = is_shown && (world.rules[earlier] != rule || palette.hides(earlier));
        }
        for (int state = 0; state < rule.states && is_shown; ++state) {
            StateInks::Ink& ink = inks_.of_states[channel][state];
            if (rule.colors().empty()) {
                ink.color[channel] = brightness_of(rule, state);
            } else if (state == 0) {
                inks_.background = rule.colors()[state];
            } else {
                ink = {rule.colors()[state], 1};
            }
        }
    }
    for (int state = 0; state < max_states; ++state) {
        const auto byte = static_cast<std::uint8_t>(state);
        of_equal_states_[state] = mixed({byte, byte, byte});
    }
}

// shaders/gpu/gather_states.comp does the same on the device.
Rgb StateColors::mixed(const PerChannel<std::uint8_t>& states) const {
    std::array<std::uint32_t, 3> sums{};
    std::array<std::uint32_t, 3> light{};
    Index count = 0;
    for (int channel = 0; channel < channel_count; ++channel) {
        const auto& [color, is_averaged] = inks_.of_states[channel][states[channel]];
        auto& total = is_averaged != 0 ? sums : light;
        std::ranges::transform(total, color, total.begin(), std::plus{});
        count += is_averaged;
    }
    Rgb color = inks_.background;
    for (std::size_t i = 0; i < color.size(); ++i) {
        color[i] = std::max(count > 0 ? mean_level(sums[i], count) : color[i], static_cast<std::uint8_t>(light[i]));
    }
    return color;
}

void read_state_colors(Engine& engine, const StateColors& palette, const Sampling& sampling, std::span<Color> colors,
                       Index row_step) {
    if (sampling.is_far) {
        read_far_state_colors(engine, palette, sampling, colors);
        return;
    }
    BlockSums sums(engine, palette);
    const Box all = whole(sampling.blocks());
    for (const Box& blocks : chunks(all, Index{1} << 18)) {
        const std::span<Color> some = colors.subspan(all.offset_of(blocks.origin), blocks.size.cells());
        sampling.factor == 1 ? sums.copy(sampling.part(blocks).box, some)
                             : sums.average(sampling.part(blocks), row_step, some);
    }
}

} // namespace chromalife
