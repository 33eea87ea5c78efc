#include "engine/unbounded.hpp"

#include "core/world/extent.hpp"
#include "core/world/levels.hpp"

#include <bit>
#include <numeric>
#include <tuple>

namespace chromalife {

World Rates::given_to(World world) const {
    std::tie(world.trail, world.v1, world.v0) = std::tie(trail, v1, v0);
    return world;
}

bool EarlierMoment::tells_of_trails_in(std::int64_t later) const {
    // With a margin for the rounding of each subtraction.
    return has_placed_trails || std::ranges::all_of(rates, [&](const Rates& some) {
               return some.trail == TrailMode::state && static_cast<double>(later - generation) * some.v0 > 1.01;
           });
}

void require_known_trails(const Moment& moment) {
    if (!moment.has_placed_trails) {
        throw InputError("this world is too large to have kept all of its trails; go on with --keep-trails view on an "
                         "engine other than reference, or with --trail off");
    }
}

Moment moment_of(Engine& engine) {
    return moment_of(engine.generation(), [&](int channel) { return engine.read_tree(channel); });
}

Moment moment_of(std::int64_t generation, const std::function<CellTree(int channel)>& read_tree) {
    Moment moment{generation, {}};
    for (int channel = 0; channel < channel_count; ++channel) {
        CellTree tree = read_tree(channel);
        const auto same = std::ranges::find_if(moment.cells, [&](const auto& one) { return one && *one == tree; });
        if (same != moment.cells.end()) {
            moment.cells[channel] = *same;
        } else if (!tree.empty()) {
            moment.cells[channel] = std::make_shared<const CellTree>(std::move(tree));
        }
    }
    return moment;
}

void convert_states(Moment& moment, const World& from, const World& to) {
    for (int channel = 0; channel < channel_count; ++channel) {
        std::shared_ptr<const CellTree>& cells = moment.cells[channel];
        std::vector<std::uint8_t> present(cells ? cells->highest_state() + 1 : 0);
        std::iota(present.begin(), present.end(), 0);
        std::vector<std::uint8_t> converted = present;
        convert_states(converted, from, to, channel);
        if (converted != present) {
            CellTree tree = with_states(*cells, converted);
            cells = tree.empty() ? nullptr : std::make_shared<const CellTree>(std::move(tree));
        }
    }
}

std::optional<TrailBoxes> trail_boxes_of(Engine& engine) {
    TrailBoxes boxes;
    for (int channel = 0; channel < channel_count; ++channel) {
        Unbounded* const unbounded = engine.unbounded();
        std::optional<std::vector<Box>> some =
            unbounded != nullptr ? unbounded->trail_boxes(channel) : chunks(engine.bounds());
        if (!some) {
            return std::nullopt;
        }
        boxes[channel] = std::move(*some);
    }
    return boxes;
}

void for_each_box_of_trails(Engine& engine, const TrailBoxes& boxes,
                            const std::function<void(int, const Box&, std::span<const float>)>& visit) {
    std::vector<std::uint8_t> states;
    std::vector<float> trails;
    for (int channel = 0; channel < channel_count; ++channel) {
        // Boxes in a row are read as one, since trails that have to be rebuilt then share their halos.
        for (auto next = boxes[channel].begin(); next != boxes[channel].end();) {
            const auto first = next;
            Box row = *next++;
            for (; next != boxes[channel].end() && row.size.cells() < 1 << 22 && next->size.height == row.size.height &&
                   next->origin == Point{row.end().x, row.origin.y};
                 ++next) {
                row.size.width += next->size.width;
            }
            std::vector<float> all(row.size.cells());
            engine.read_trails(channel, row, all);
            for (const Box& box : std::span(first, next)) {
                states.resize(box.size.cells());
                trails.resize(box.size.cells());
                engine.read_cells(channel, box, states);
                copy_box(box, all.data(), row, trails.data(), box);
                if (std::ranges::any_of(trails, [](float trail) { return trail != 0; }) ||
                    std::ranges::max(states) > 0) {
                    visit(channel, box, trails);
                }
            }
        }
    }
}

void write_trails_within(Engine& engine, int channel, const Box& box, std::span<const float> trails) {
    if (const Box inside = intersection(box, extent_of(engine.world())); !inside.empty()) {
        std::vector<float> some(inside.size.cells());
        copy_box(inside, trails.data(), box, some.data(), inside);
        engine.write_trails(channel, inside, some);
    }
}

void go_without_trails(Engine& engine, Moment present, const std::optional<EarlierMoment>& earlier,
                       const World& source) {
    const auto can_go_by = [&](const Rates& rates) { return engine.can_become(rates.given_to(source)); };
    if (const World wanted = engine.world(); earlier && std::ranges::all_of(earlier->rates, can_go_by)) {
        engine.change(earlier->rates.front().given_to(source));
        engine.unbounded()->go_to(*earlier);
        for (const Rates& rates : earlier->rates) {
            engine.advance(rates.generation - engine.generation());
            engine.change(rates.given_to(source));
        }
        engine.advance(present.generation - engine.generation());
        engine.change(wanted);
    } else {
        present.has_placed_trails = false;
        engine.unbounded()->go_to(present);
    }
}

void read_far_colors(Unbounded& world, const Sampling& sampling, std::span<Color> colors) {
    const Box blocks = squares_touching(moved(sampling.box, {0, -1}), sampling.factor);
    std::vector<std::uint8_t> marks(colors.size());
    for (int channel = 0; channel < channel_count; ++channel) {
        std::ranges::fill(marks, 0);
        world.mark_blocks(channel, std::countr_zero(static_cast<std::uint64_t>(sampling.factor)), blocks, marks);
        for (std::size_t i = 0; i < colors.size(); ++i) {
            colors[i].levels[channel] = marks[i] != 0 ? 255 : 0;
        }
    }
}

} // namespace chromalife
