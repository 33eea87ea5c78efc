#include "engine/cells/reference/unbounded_reference.hpp"

#include "core/world/extent.hpp"
#include "core/world/rain.hpp"
#include "core/world/soup.hpp"
#include "engine/cells/reference/model.hpp"

#include <unordered_set>

namespace chromalife {

UnboundedReference::UnboundedReference(const World& world, std::int64_t most_bytes)
    : Engine(world), most_bytes_(most_bytes) {
    offers_ = {.trails = this, .unbounded = this};
    sow();
}

void UnboundedReference::check_room(double places) const {
    constexpr double bytes_a_place = 256; // In this generation, and with its neighbors in the next.
    if (places * bytes_a_place > static_cast<double>(most_bytes_)) {
        throw Outgrown("the pattern has outgrown the memory of the reference engine; the others need far less");
    }
}

UnboundedReference::Place UnboundedReference::placed(int channel, std::uint8_t state) const {
    return {state, world().has_trails() ? placed_trail(world(), StateCode(world().rules[channel]), state) : 0};
}

void UnboundedReference::sow() {
    for (int channel = 0; channel < channel_count; ++channel) {
        const SoupRecipe soup(world(), channel);
        check_room(world().soup.density * static_cast<double>(soup.box.size.cells()));
        channels_[channel].clear();
        for_each_cell(world().soup.density > 0 ? soup.box : Box{}, [&](Point cell) {
            if (soup.alive(cell)) {
                channels_[channel][cell] = placed(channel, sown_state(world(), channel));
            }
        });
    }
}

UnboundedReference::Channel UnboundedReference::places_to_judge(int channel) const {
    const Topology topology = world().topology();
    const Index radius = world().rules[channel].radius();
    check_room(static_cast<double>(channels_[channel].size()));
    Channel places = channels_[channel];
    for (int source = 0; source < channel_count; ++source) {
        if (source != channel && !world().rules[channel].reads_beyond(channel)) {
            continue;
        }
        for (const auto& [cell, place] : channels_[source]) {
            for_each_cell(place.state != 0 ? widened({cell, {1, 1}}, {radius, radius}) : Box{}, [&](Point near) {
                if (const std::optional<Point> inside = topology.cell_at(near)) {
                    places.try_emplace(*inside);
                }
            });
        }
    }
    return places;
}

UnboundedReference::Channel UnboundedReference::next_generation(int channel) const {
    const Topology topology = world().topology();
    const Box extent = extent_of(world());
    const auto state_at = [&](int source, Point near) {
        const std::optional<Point> inside = topology.cell_at(near);
        const auto found = inside ? channels_[source].find(*inside) : channels_[source].end();
        return found != channels_[source].end() ? found->second.state : 0;
    };
    Channel next = places_to_judge(channel);
    model::Judge judge(world().rules, channel);
    judge.begin(world(), generation());
    for (auto& [cell, place] : next) {
        if (!extent.contains(cell)) {
            throw Outgrown("the pattern has outgrown its coordinates");
        }
        place.state = judge.next_state(cell, state_at);
    }
    const auto update_trails = [&, code = StateCode(world().rules[channel])] {
        for (auto& [cell, place] : next) {
            place.trail = model::next_trail(world(), code, place.trail, state_at(channel, cell), place.state);
        }
    };
    const bool has_afterglow = world().has_trails() && world().has_levels();
    if (has_afterglow) {
        update_trails();
    }
    for_each_sown_splash(world(), generation() + 1, [&](const Splash& splash, std::uint8_t sown) {
        if (splash.channel == channel) {
            for_each_wet_cell(splash, [&](Point cell) {
                Place& place = next[cell];
                place = {rained_on(world(), place.state, sown),
                         std::max(place.trail, has_afterglow ? brightness(sown, world().full_level()) : 0)};
            });
        }
    });
    if (world().has_trails() && !has_afterglow) {
        update_trails();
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

void UnboundedReference::get_trails(int channel, const Box& box, std::span<float> trails) {
    read(channel, &Place::trail, box, trails);
}

void UnboundedReference::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    write(channel, &Place::state, box, states);
}

void UnboundedReference::put_trails(int channel, const Box& box, std::span<const float> trails) {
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

CellTree UnboundedReference::tree_of_cells(int channel) {
    CellTreeBuilder builder;
    for (const auto& [cell, place] : channels_[channel]) {
        if (place.state != 0) {
            builder.add(cell, 1, place.state);
        }
    }
    return builder.finish();
}

Box UnboundedReference::box_of_cells() {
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
