#include "engine/engine.hpp"

#include "base/bytes.hpp"
#include "world/levels.hpp"

#include <functional>
#include <numeric>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace chromalife {
namespace {

/// Reduces one row of blocks of one channel at a time.
class BlockRow {
public:
    BlockRow(Engine& engine, const Sampling& sampling) : engine_(engine), sampling_(sampling) {}

    void reduce(int channel, const Box& box, std::span<Color> colors) {
        const Index width = box.size.width;
        sums_.assign(width, 0);
        occupied_.assign(width, 0);
        for (const Box& chunk : chunks(box, Index{1} << 18)) {
            add_columns(channel, chunk);
        }
        const Index factor = sampling_.factor;
        for (Index x = 0, block = 0; x < width; x += factor, ++block) {
            const Index end = std::min(x + factor, width);
            const std::uint32_t sum = std::accumulate(sums_.begin() + x, sums_.begin() + end, 0U);
            colors[block].levels[channel] = mean_level(sum, (end - x) * box.size.rows());
            if (sampling_.volume && *std::max_element(occupied_.begin() + x, occupied_.begin() + end) != 0) {
                colors[block].occupied |= static_cast<std::uint8_t>(1 << channel);
            }
        }
    }

private:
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

bool Engine::can_become(const World& world) const {
    // Trails that are kept only in view can follow neither a twist nor another channel, so how to keep them has to be
    // chosen anew.
    const bool is_newly_entangled = (world.edges.is_twisted() && !world_.edges.is_twisted()) ||
                                    (world.is_coupled() && !world_.is_coupled() && !world.has_levels());
    const auto storage = [](const Rule& rule) {
        return std::tuple(rule.states, rule.tree != nullptr, rule.lenia != nullptr);
    };
    return world.size == world_.size && world.dimensions() == world_.dimensions() &&
           world.has_trails() == world_.has_trails() && !(is_newly_entangled && world.has_trails()) &&
           (world.edges == world_.edges || (!world.is_unbounded() && !world_.is_unbounded())) &&
           std::ranges::equal(world.rules, world_.rules, {}, storage, storage);
}

void Engine::restart(const World& world) {
    change(world);
    generation_ = 0;
    ++revision_;
    sow();
}

void Engine::change(const World& world) {
    if (!can_become(world)) {
        throw std::logic_error("this change needs a new engine");
    }
    const bool has_new_rules = world.rules != world_.rules || world.edges != world_.edges;
    const auto rates = [](const World& one) {
        return std::tuple(one.trail, one.v1, one.v0, one.rain, one.symmetry, one.stencils);
    };
    // Engines keep nothing that depends on the soup or the seed.
    if (!has_new_rules && rates(world) == rates(world_)) {
        world_ = world;
        return;
    }
    finish(); // Generations already made keep the old rates.
    World previous = std::exchange(world_, world);
    try {
        if (has_new_rules) {
            adopt_rules();
        }
    } catch (...) {
        world_ = std::move(previous);
        adopt_rules();
        throw;
    }
    adopt_rates();
}

void Engine::read_colors(const Sampling& sampling, std::span<Color> colors) {
    std::ranges::fill(colors, Color{});
    BlockRow row(*this, sampling);
    const Box blocks = whole(sampling.blocks());
    for_each_row(blocks, [&](Point block) {
        const Box cells = sampling.part({block, {blocks.size.width, 1}}).box;
        for (int channel = 0; channel < channel_count; ++channel) {
            row.reduce(channel, cells, colors.subspan(blocks.offset_of(block)));
        }
    });
}

std::string Engine::read_halo(Layers layers) {
    const Box box = in_layers(whole(world_.size), layers, world_.dimensions());
    std::vector<std::uint8_t> states(box.size.cells());
    std::string bytes;
    for (int channel = 0; channel < channel_count; ++channel) {
        read_cells(channel, box, states);
        bytes += bytes_of<std::uint8_t>(states);
    }
    return bytes;
}

void Engine::write_halo(Layers layers, std::string_view bytes) {
    const Box box = in_layers(whole(world_.size), layers, world_.dimensions());
    std::vector<std::uint8_t> states(box.size.cells());
    for (int channel = 0; channel < channel_count; ++channel) {
        take_bytes(bytes, std::span(states));
        write_cells(channel, box, states);
    }
}

CellTree Engine::read_tree(int channel) {
    CellTreeBuilder builder;
    std::vector<std::uint8_t> states;
    for (const Box& box : chunks(bounds())) {
        states.resize(box.size.cells());
        read_cells(channel, box, states);
        builder.add(box, states);
    }
    return builder.finish();
}

void Engine::place_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    write_cells(channel, box, states);
    if (world_.has_trails()) {
        std::vector<float> trails(states.size());
        std::ranges::transform(states, trails.begin(), [&](std::uint8_t state) { return placed_trail(world_, state); });
        write_trails(channel, box, trails);
    }
}

} // namespace chromalife
