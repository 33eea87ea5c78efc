#include "engine/trails/plane_history.hpp"

#include "core/world/extent.hpp"
#include "core/world/support.hpp"

#include <utility>

namespace chromalife::in_view {
namespace {

/// Strokes and a checkpoint's trails come in many boxes, each beside the last.
void add_box(std::vector<Box>& boxes, const Box& box) {
    constexpr Size near{256, 256};
    if (!boxes.empty() && !intersection(widened(boxes.back(), near), box).empty() &&
        box_around(boxes.back(), box).size.cells() <=
            2 * (widened(boxes.back(), near).size.cells() + box.size.cells())) {
        boxes.back() = box_around(boxes.back(), box);
    } else {
        boxes.push_back(box);
    }
}

/// The rates that a past went by, if nothing else has happened in it.
std::optional<std::vector<Rates>> rates_in(const Past& past) {
    std::vector rates{Rates::of(past.world, past.generation)};
    for (const std::shared_ptr<const Event>& event : past.events) {
        const auto* const world = std::get_if<World>(&event->what);
        if (world == nullptr || rates.front().given_to(*world) != past.world) {
            return std::nullopt;
        }
        rates.push_back(Rates::of(*world, event->generation));
    }
    return rates;
}

} // namespace

void PlaneHistory::hear_of_start() {
    full_history_.reset();
    owes_full_history_ = true;
}

void PlaneHistory::open_full_history() {
    // The tree of a larger soup would take more than its cells do.
    constexpr std::int64_t most_cells = 1 << 23;
    if (std::exchange(owes_full_history_, false) && can_prove() &&
        (cells_.method().jumps() || std::ranges::max(cells_.population()) <= most_cells)) {
        const Past past = history_.past();
        Moment start = moment_of(cells_);
        start.has_placed_trails = past.starts_placed;
        full_history_.emplace(std::move(start), past.world);
        has_suited_hashlife_ = suits(past.world, Way::hashlife);
    }
}

void PlaneHistory::hear_of(const std::shared_ptr<const Event>& event) {
    open_full_history();
    if (const auto* const next = std::get_if<World>(&event->what)) {
        has_suited_hashlife_ = has_suited_hashlife_ && suits(*next, Way::hashlife);
    }
    if (full_history_ && !full_history_->record(event)) {
        full_history_.reset();
    }
}

void PlaneHistory::prove(const std::vector<Patch*>& inexact, const cpu::Threads& threads,
                         const std::function<void()>& heartbeat) {
    const auto make_cells = [this](const World& bare) {
        return make_cells_(bare, has_suited_hashlife_ ? cells_.method().kind.value() : EngineKind::cpu);
    };
    if (full_history_ && whole_.revision() != revision_without_proof_ &&
        !full_history_->prove(inexact, cells_.generation(), 4 * history_.spacing(), make_cells, threads, heartbeat)) {
        revision_without_proof_ = whole_.revision();
    }
}

const PlaneHistory::Footprint& PlaneHistory::footprint() {
    if (footprint_.revision == whole_.revision()) {
        return footprint_;
    }
    const Past past = history_.past();
    Footprint made{.revision = whole_.revision(),
                   .is_coupled = past.any_world(std::mem_fn(&World::is_coupled)),
                   .reach = past.reach_until(cells_.generation())};
    float slowest_fade = 1;
    const auto add_world = [&](const World& world) {
        slowest_fade = std::min(slowest_fade, world.trail == TrailMode::state ? world.v0 : 0);
        for (int channel = 0; channel < channel_count && world.rain > 0; ++channel) {
            add_box(made.touched[channel], whole(world.size));
        }
    };
    add_world(past.world);
    for (const std::shared_ptr<const Event>& event : past.events) {
        if (const auto* const cells = std::get_if<CellsWritten>(&event->what)) {
            add_box(made.touched[cells->channel], cells->box);
        } else if (const auto* const trails = std::get_if<TrailsWritten>(&event->what)) {
            add_box(made.touched[trails->channel], trails->box);
        } else {
            add_world(std::get<World>(event->what));
        }
    }
    // With a margin for the rounding of each subtraction.
    made.is_complete =
        past.starts_placed || static_cast<double>(cells_.generation() - past.generation) * slowest_fade > 1.01;
    return footprint_ = std::move(made);
}

bool PlaneHistory::is_blank(int channel, const Box& tile) {
    const Footprint& where = footprint();
    const Box near = surroundings(world(), tile, where.reach);
    return where.is_complete && std::ranges::all_of(where.sources_of(channel), [&](int source) {
               return !history_.oldest_cells().sparse(source)->has_cells_in(near) &&
                      std::ranges::all_of(where.touched[source],
                                          [&](const Box& box) { return intersection(box, near).empty(); });
           });
}

std::optional<std::vector<Box>> PlaneHistory::trail_boxes(int channel) {
    const Footprint& where = footprint();
    if (!where.is_complete) {
        return std::nullopt;
    }
    // An earlier moment does as well and takes no time, if there is one.
    const Index most = (rates_in(history_.past()) ? Index{1} << 24 : Index{1} << 28) / tiling_.tile.cells();
    std::vector<Box> tiles;
    for (const int source : where.sources_of(channel)) {
        const auto near_cells = plane::squares_near_cells(*history_.oldest_cells().sparse(source), world(),
                                                          tiling_.tile.width, where.reach, most);
        if (!near_cells) {
            return std::nullopt;
        }
        std::ranges::copy(*near_cells, std::back_inserter(tiles));
        for (const Box& box : where.touched[source]) {
            const Box near = surroundings(world(), box, where.reach);
            if (squares_touching(near, tiling_.tile.width).size.cells() > most) {
                return std::nullopt;
            }
            std::ranges::copy(tiling_.tiles_touching(near), std::back_inserter(tiles));
        }
    }
    std::ranges::sort(tiles, {}, [](const Box& tile) { return std::pair(tile.origin.y, tile.origin.x); });
    tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
    return tiles;
}

std::optional<EarlierMoment> PlaneHistory::earlier_moment() {
    const Past past = history_.past();
    std::optional<std::vector<Rates>> rates = rates_in(past);
    if (!rates) {
        return std::nullopt;
    }
    EarlierMoment earlier{
        moment_of(past.generation, [&](int channel) { return history_.oldest_cells().sparse(channel)->tree(); }),
        std::move(*rates)};
    earlier.has_placed_trails = past.starts_placed;
    return earlier;
}

} // namespace chromalife::in_view
