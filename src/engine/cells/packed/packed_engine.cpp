#include "engine/cells/packed/packed_engine.hpp"

#include "core/base/bytes.hpp"
#include "core/world/rain.hpp"
#include "engine/packed_cells.hpp"

#include <utility>

namespace chromalife {

int PackedEngine::longest_run(bool fills_ring) const {
    // Rain and stencils act between steps. Otherwise an engine may run many generations on one part while it is in
    // cache. Without the ring any length would do, and this one is a multiple of most depths that a pass may have.
    constexpr int free_run = 3 * max_batch;
    return world().is_fed() || world().stencils.mask ? 1 : (fills_ring ? plan_.batch : free_run);
}

void PackedEngine::sow() {
    forget_likeness();
    sow_soup();
    start_trails();
}

void PackedEngine::adopt_rules() {
    part_channels();
    compile_rules();
    comparison_due_ = steps_;
}

void PackedEngine::adopt_rates() {
    leaper_.start_afresh();
    if (!keeps_likeness(world())) {
        part_channels();
    }
    prepare_rates();
    wake_all();
}

void PackedEngine::start_trails() {
    part_channels();
    wake_all();
    leaper_.start_afresh();
    if (world().has_trails()) {
        place_trails();
    }
    std::ranges::fill(pending_, 0);
}

void PackedEngine::set_generation(std::int64_t generation) {
    end_leap();
    Engine::set_generation(generation);
    leaper_.start_afresh();
}

void PackedEngine::advance(std::int64_t generations) {
    if (comparison_due_ && steps_ >= *comparison_due_ && sleeps_ && generations > 0 && keeps_likeness(world()) &&
        !leaper_.is_leaping() && is_worth_comparing(std::max(generations, leaper_.foreseen_look() - generation()))) {
        comparison_due_.reset();
        part_channels();
        fold_all();
        set_likeness(lasting_likeness(compare_channels(), world()));
    }
    leaper_.advance(generations);
}

double PackedEngine::share_stepped() {
    const auto cells = static_cast<double>(world().size.cells());
    const double made = static_cast<double>(channel_steps_) * cells - updates_slept();
    return steps_ > 0 ? std::max(0.0, made / (static_cast<double>(steps_) * channel_count * cells)) : 1;
}

void PackedEngine::set_likeness(const Likeness& likeness) {
    if (std::exchange(likeness_, likeness) != likeness) {
        adopt_likeness();
    }
}

void PackedEngine::part_channels() {
    if (likeness_.has_twins()) {
        fold_all();
        fill_twins();
    }
    set_likeness({});
}

void PackedEngine::forget_likeness() {
    set_likeness({});
    wake_all();
}

void PackedEngine::prepare_write(int channel, const Box& cells) {
    // A brush or a halo writes again and again, and each time would pay for a comparison and for parting.
    constexpr int quiet_steps = 256;
    part_channels();
    comparison_due_ = steps_ == 0 ? 0 : steps_ + quiet_steps;
    if (has_sleepers()) {
        wake(channel, intersection(cells, whole(plan_.sheet)));
    }
}

void PackedEngine::store_plane(int channel, int plane, const Box& area, std::span<const CellGroup> groups) {
    prepare_write(channel,
                  {{area.origin.x * group_cells, area.origin.y}, {area.size.width * group_cells, area.size.height}});
    write_plane(channel, plane, area, groups);
}

void PackedEngine::wake_under_rain() {
    if (has_sleepers()) {
        for_each_splash(world(), generation(), [&](const Splash& splash) {
            wake(splash.channel, intersection({splash.first, {32, 1}}, whole(plan_.sheet)));
        });
    }
}

void PackedEngine::run(std::int64_t generations, Pace pace) {
    pace = world().has_trails() ? pace : Pace::bare;
    if (generations > 0 && std::exchange(last_pace_, pace) != pace) { // Other slots now have to be right.
        wake_all();
    }
    while (generations > 0) {
        const auto made = static_cast<int>(std::min<std::int64_t>(generations, longest_run(pace != Pace::bare)));
        if (pace == Pace::folding) {
            make_room(made);
            std::ranges::for_each(pending_, [=](int& pending) { pending += made; });
        }
        head_ = step(made, pace != Pace::bare);
        count_generations(made);
        steps_ += made;
        for (int channel = 0; channel < channel_count; ++channel) {
            channel_steps_ += likeness_.is_stepped(channel) ? made : 0;
        }
        if (world().stencils.mask) {
            apply_mask();
        }
        if (world().is_fed()) {
            land_rain();
            wake_under_rain();
        }
        generations -= made;
    }
}

void PackedEngine::make_room(int generations) {
    std::vector<Index> due;
    for (Index tile = 0; tile < plan_.tiles(); ++tile) {
        // Each tile has its own turn in every batch, so that no one frame pays for all of them.
        const Index until_turn = wrapped(tile * plan_.batch / plan_.tiles() - generation(), plan_.batch);
        if (pending_[tile] + generations > plan_.batch || until_turn < generations) {
            due.push_back(tile);
        }
    }
    fold_now(std::move(due));
}

void PackedEngine::fold_now(std::vector<Index> tiles) {
    std::erase_if(tiles, [&](Index tile) { return pending_[tile] == 0; });
    if (!tiles.empty()) {
        fold(tiles);
        std::ranges::for_each(tiles, [&](Index tile) { mark_folded(tile); });
    }
}

void PackedEngine::fold_all() {
    fold_now(plan_.tiles_touching(whole(plan_.sheet)));
}

void PackedEngine::fold_late(const Box& area) {
    end_leap();
    fold_now(plan_.tiles_touching(area));
}

void PackedEngine::catch_up() {
    end_leap();
    fold_all();
}

Box PackedEngine::area_around(const Box& box) const {
    const Index height = world().size.height;
    return {{box.origin.x, box.origin.z * height + box.origin.y},
            {box.size.width, (box.size.depth - 1) * height + box.size.height}};
}

template <typename Value, typename Visit>
void PackedEngine::for_each_area(const Box& box, std::span<Value> values, Visit visit) const {
    if (box.empty()) {
        return;
    }
    const Index layers = box.size.height == world().size.height ? box.size.depth : 1;
    for (Point first = box.origin; first.z < box.end().z; first.z += layers) {
        const Box area = area_around({first, {box.size.width, box.size.height, layers}});
        visit(area, values.subspan(box.offset_of(first), area.size.cells()));
    }
}

void PackedEngine::read_cells(int channel, const Box& box, std::span<std::uint8_t> states) {
    for_each_area(box, states, [&](const Box& area, std::span<std::uint8_t> part) {
        read_from_planes(world().rules[channel], channel, area, part);
    });
}

void PackedEngine::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    for_each_area(box, states, [&](const Box& area, std::span<const std::uint8_t> part) {
        fold_late(area); // The trails must absorb the cells as they were.
        PackedCells packed(area, StateCode(world().rules[channel]));
        for (int plane = 0; plane < packed.planes() && area.size.width < plan_.sheet.width; ++plane) {
            load_plane(channel, plane, packed.groups(), packed.plane(plane));
        }
        packed.pack(part);
        for (int plane = 0; plane < packed.planes(); ++plane) {
            store_plane(channel, plane, packed.groups(), packed.plane(plane));
        }
    });
}

void PackedEngine::get_trails(int channel, const Box& box, std::span<float> trails) {
    for_each_area(box, trails, [&](const Box& area, std::span<float> part) {
        fold_late(area);
        load_trails(channel, area, part);
    });
}

void PackedEngine::put_trails(int channel, const Box& box, std::span<const float> trails) {
    for_each_area(box, trails, [&](const Box& area, std::span<const float> part) {
        fold_late(area);
        prepare_write(channel, area);
        store_trails(channel, area, part);
    });
}

template <typename Visit>
void PackedEngine::for_each_plane(Layers layers, Visit visit) const {
    Box area = area_around(in_layers(whole(world().size), layers, world().dimensions()));
    area.size.width = plan_.groups();
    std::vector<CellGroup> groups(area.size.cells());
    for (int channel = 0; channel < channel_count; ++channel) {
        for (int plane = 0; plane <= age_planes(world().rules[channel]); ++plane) {
            visit(channel, plane, area, std::span(groups));
        }
    }
}

void PackedEngine::copy_planes(CellSource& from) {
    revise();
    for (const Box& part : chunks(whole({plan_.groups(), world().size.height}))) {
        for_each_plane({part.origin.y, part.size.height},
                       [&](int channel, int plane, const Box& area, std::span<CellGroup> groups) {
                           from.load_plane(channel, plane, area, groups);
                           store_plane(channel, plane, area, groups);
                       });
    }
}

std::string PackedEngine::get_halo(Layers layers) {
    std::string bytes;
    for_each_plane(layers, [&](int channel, int plane, const Box& area, std::span<CellGroup> groups) {
        load_plane(channel, plane, area, groups);
        bytes += bytes_of<CellGroup>(groups);
    });
    return bytes;
}

void PackedEngine::put_halo(Layers layers, std::string_view bytes) {
    revise();
    leaper_.note_halo(layers, bytes);
    store_halo(layers, bytes);
}

void PackedEngine::store_halo(Layers layers, std::string_view bytes) {
    for_each_plane(layers, [&](int channel, int plane, const Box& area, std::span<CellGroup> groups) {
        take_bytes(bytes, groups);
        store_plane(channel, plane, area, groups);
    });
}

} // namespace chromalife
