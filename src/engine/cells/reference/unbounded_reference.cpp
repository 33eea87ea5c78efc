#include "engine/cells/reference/unbounded_reference.hpp"

#include "core/world/extent.hpp"
#include "core/world/rain.hpp"
#include "core/world/soup.hpp"
#include "engine/cells/reference/model.hpp"

#include <unordered_set>

namespace chromalife {

UnboundedReference::UnboundedReference(const World& world, std::int64_t most_bytes)
    : Engine(world), most_bytes_(most_bytes) {
    sow();
}

void UnboundedReference::check_room(double places) const {
    constexpr double bytes_a_place = 256; // In this generation, and with its neighbors in the next.
    if (places * bytes_a_place > static_cast<double>(most_bytes_)) {
        throw Outgrown("the pattern has outgrown the memory of the reference engine; the others need far less");
    }
}

UnboundedReference::Place UnboundedReference::placed(int channel, std::uint8_t state) const {
    return {state, StateCode(world().rules[channel]).is_alive(state) && world().has_trails() ? world().v1 : 0};
}

void UnboundedReference::sow() {
    for (int channel = 0; channel < channel_count; ++channel) {
        const SoupRecipe soup(world(), channel);
        check_room(world().soup.density * static_cast<double>(soup.box.size.cells()));
        channels_[channel].clear();
        for_each_cell(world().soup.density > 0 ? soup.box : Box{}, [&](Point cell) {
            if (soup.alive(cell)) {
                channels_[channel][cell] = placed(channel, 1);
            }
        });
    }
}

UnboundedReference::Channel UnboundedReference::next_generation(int channel) const {
    const Channel& present = channels_[channel];
    const Topology topology = world().topology();
    const Box extent = extent_of(world());
    const Index radius = world().rules[channel].radius();
    check_room(static_cast<double>(present.size()));

    Channel next = present;
    for (const auto& [cell, place] : present) {
        for_each_cell(place.state != 0 ? widened({cell, {1, 1}}, {radius, radius}) : Box{}, [&](Point near) {
            if (const std::optional<Point> inside = topology.cell_at(near)) {
                next.try_emplace(*inside);
            }
        });
    }
    const auto state_at = [&](int /*channel*/, Point near) {
        const std::optional<Point> inside = topology.cell_at(near);
        const auto found = inside ? present.find(*inside) : present.end();
        return found != present.end() ? found->second.state : 0;
    };
    const model::Judge judge(world().rules, channel);
    const StateCode code(world().rules[channel]);
    for (auto& [cell, place] : next) {
        if (!extent.contains(cell)) {
            throw Outgrown("the pattern has outgrown its coordinates");
        }
        place.state = judge.next_state(cell, state_at);
    }
    for_each_splash(world(), generation() + 1, [&](const Splash& splash) {
        if (splash.channel == channel) {
            for_each_wet_cell(splash, [&](Point cell) { next[cell].state = 1; });
        }
    });
    if (world().has_trails()) {
        for (auto& [cell, place] : next) {
            place.trail = model::next_trail(world(), place.trail, code.is_alive(state_at(channel, cell)),
                                            code.is_alive(place.state));
        }
    }
    std::erase_if(next, [](const auto& one) { return one.second.state == 0 && one.second.trail == 0; });
    return next;
}

void UnboundedReference::advance(std::int64_t generations) {
    for (std::int64_t i = 0; i < generations; ++i) {
        PerChannel<Channel> next{next_generation(0), next_generation(1), next_generation(2)};
        channels_ = std::move(next);
        count_generations(1);
    }
}

template <typename Value>
void UnboundedReference::read(int channel, Value Place::* member, const Box& box, std::span<Value> values) const {
    std::ranges::fill(values, Value{});
    const Channel& places = channels_[channel];
    if (std::ssize(places) < box.size.cells()) {
        for (const auto& [cell, place] : places) {
            if (box.contains(cell)) {
                values[box.offset_of(cell)] = place.*member;
            }
        }
        return;
    }
    for_each_cell(box, [&](Point cell) {
        if (const auto found = places.find(cell); found != places.end()) {
            values[box.offset_of(cell)] = found->second.*member;
        }
    });
}

template <typename Value>
void UnboundedReference::write(int channel, Value Place::* member, const Box& box, std::span<const Value> values) {
    for_each_cell(box, [&](Point cell) {
        if (const Value value = values[box.offset_of(cell)]; value != 0 || channels_[channel].contains(cell)) {
            channels_[channel][cell].*member = value;
        }
    });
}

void UnboundedReference::read_cells(int channel, const Box& box, std::span<std::uint8_t> states) {
    read(channel, &Place::state, box, states);
}

void UnboundedReference::read_trails(int channel, const Box& box, std::span<float> trails) {
    read(channel, &Place::trail, box, trails);
}

void UnboundedReference::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    write(channel, &Place::state, box, states);
}

void UnboundedReference::replace_trails(int channel, const Box& box, std::span<const float> trails) {
    write(channel, &Place::trail, box, trails);
}

void UnboundedReference::go_to(const Moment& moment) {
    if (world().has_trails()) {
        require_known_trails(moment);
    }
    PerChannel<Channel> channels;
    for (int channel = 0; channel < channel_count; ++channel) {
        if (!moment.cells[channel]) {
            continue;
        }
        check_room(moment.cells[channel]->placed_leaves());
        for_each_leaf(*moment.cells[channel], [&](Point corner, const CellTree::Leaf& leaf) {
            const Box box{corner, {8, 8}};
            for_each_cell(box, [&](Point cell) {
                if (const std::uint8_t state = leaf[box.offset_of(cell)]; state != 0) {
                    channels[channel][cell] = placed(channel, state);
                }
            });
            check_room(static_cast<double>(channels[channel].size()));
        });
    }
    channels_ = std::move(channels);
    set_generation(moment.generation);
    revise();
}

CellTree UnboundedReference::read_tree(int channel) {
    CellTreeBuilder builder;
    for (const auto& [cell, place] : channels_[channel]) {
        if (place.state != 0) {
            builder.add(cell, 1, place.state);
        }
    }
    return builder.finish();
}

Box UnboundedReference::bounds() {
    Box box;
    for (const Channel& channel : channels_) {
        for (const auto& [cell, place] : channel) {
            box = place.state != 0 ? box_around(box, {cell, {1, 1}}) : box;
        }
    }
    return across_bounded_side(world(), box);
}

Population UnboundedReference::population() {
    Population population{};
    std::ranges::transform(channels_, population.begin(), [](const Channel& channel) {
        return std::ranges::count_if(channel, [](const auto& one) { return one.second.state != 0; });
    });
    return population;
}

std::optional<std::vector<Box>> UnboundedReference::trail_boxes(int channel) {
    constexpr Index side = 64;
    std::unordered_set<Point, PointHash> seen;
    std::vector<Box> boxes;
    for (const auto& [cell, place] : channels_[channel]) {
        if (const Box square = squares_touching({cell, {1, 1}}, side); seen.insert(square.origin).second) {
            boxes.push_back(intersection(cells_of_squares(square, side), extent_of(world())));
        }
    }
    return boxes;
}

void UnboundedReference::mark_blocks(int channel, int level, const Box& blocks, std::span<std::uint8_t> marks) {
    for (const auto& [cell, place] : channels_[channel]) {
        if (const Point block{cell.x >> level, (cell.y - 1) >> level}; place.state != 0 && blocks.contains(block)) {
            marks[blocks.offset_of(block)] = 1;
        }
    }
}

} // namespace chromalife
