#include "simulation/simulator/copy_world.hpp"

#include "core/world/extent.hpp"
#include "core/world/levels.hpp"
#include "engine/device_images.hpp"
#include "engine/trails/view_trails.hpp"
#include "engine/unbounded.hpp"

#include <fmt/format.h>

namespace chromalife {
namespace {

/// An afterglow starts from its cells, since it must never be darker than they are.
bool keeps_trails(const World& from, const World& to) {
    return from.has_trails() && to.has_trails() && (from.has_levels() || !to.has_levels());
}

void copy_box_by_box(Engine& from, Engine& to) {
    const Box all = whole(to.world().size);
    if (const Box cells = from.bounds(); !cells.empty() && intersection(cells, all) != cells) {
        throw InputError(
            fmt::format("some cells lie outside the {} from 0,0 that these edges would leave; start over with "
                        "those edges instead",
                        to_string(all.size, 2)));
    }
    to.set_generation(from.generation());
    std::vector<std::uint8_t> states;
    std::vector<float> trails;
    for (int channel = 0; channel < channel_count; ++channel) {
        for (const Box& box : chunks(all)) {
            states.resize(box.size.cells());
            from.read_cells(channel, box, states);
            convert_states(states, from.world(), to.world(), channel);
            if (keeps_trails(from.world(), to.world())) {
                trails.resize(box.size.cells());
                from.read_trails(channel, box, trails);
                to.write_cells(channel, box, states);
                to.write_trails(channel, box, trails);
            } else {
                to.place_cells(channel, box, states);
            }
        }
    }
}

void copy_sparsely(Engine& from, Engine& to) {
    const World& world = to.world();
    if (const Box cells = from.bounds(); !cells.empty() && intersection(cells, extent_of(world)) != cells) {
        throw InputError(
            "some cells lie beyond the side that these edges would bound; start over with those edges instead");
    }
    Moment present = moment_of(from);
    convert_states(present, from.world(), world);
    if (!keeps_trails(from.world(), world)) {
        to.unbounded()->go_to(present);
        return;
    }
    const std::optional<TrailBoxes> boxes = trail_boxes_of(from);
    if (!boxes) {
        go_without_trails(to, present, from.unbounded()->earlier_moment(), from.world());
        return;
    }
    to.unbounded()->go_to(present);
    for_each_box_of_trails(from, *boxes, [&](int channel, const Box& box, std::span<const float> trails) {
        write_trails_within(to, channel, box, trails);
    });
}

} // namespace

bool are_alike_on_device(Engine& one, Engine& other) {
    return one.device_planes() != nullptr && other.device_planes() != nullptr && other.can_become(one.world()) &&
           are_laid_out_alike(one.device_planes()->planes(), other.device_planes()->planes());
}

void copy_world(Engine& from, Engine& to) {
    auto* const source = dynamic_cast<in_view::ViewTrails*>(from.trail_store());
    auto* const heir = dynamic_cast<in_view::ViewTrails*>(to.trail_store());
    if (source != nullptr && heir != nullptr && !from.world().is_unbounded() && !from.world().has_levels() &&
        without_soup(from.world()) == without_soup(to.world())) {
        to.change(from.world());
        to.set_generation(from.generation());
        heir->take_over(*source);
    } else if (are_alike_on_device(from, to)) {
        to.set_generation(from.generation());
        to.device_planes()->take_planes(from.device_planes()->planes());
    } else {
        to.unbounded() != nullptr ? copy_sparsely(from, to) : copy_box_by_box(from, to);
    }
}

} // namespace chromalife
