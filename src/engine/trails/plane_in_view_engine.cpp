#include "engine/trails/plane_in_view_engine.hpp"

#include "core/world/extent.hpp"
#include "core/world/forgetting.hpp"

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

PlaneInViewEngine::PlaneInViewEngine(const World& world, const EngineOptions& options,
                                     std::unique_ptr<plane::PlaneEngine> cells, Maker make_cells)
    : InViewEngine(world, options, std::move(cells)), was_asked_for_(options.keep_trails.has_value()),
      make_cells_(std::move(make_cells)) {}

void PlaneInViewEngine::hear_of_start() {
    full_history_.reset();
    owes_full_history_ = true;
}

void PlaneInViewEngine::open_full_history() {
    // The tree of a larger soup would take more than its cells do.
    constexpr std::int64_t most_cells = 1 << 23;
    if (std::exchange(owes_full_history_, false) && !was_asked_for_ &&
        (method().jumps() || std::ranges::max(population()) <= most_cells)) {
        const Past past = history_.past();
        Moment start = moment_of(*cells_);
        start.has_placed_trails = past.starts_placed;
        full_history_.emplace(std::move(start), past.world);
    }
}

void PlaneInViewEngine::hear_of(const std::shared_ptr<const Event>& event) {
    open_full_history();
    if (full_history_ && !full_history_->record(event)) {
        full_history_.reset();
    }
}

void PlaneInViewEngine::prove(const std::vector<Patch*>& inexact) {
    const auto make_cells = [this](const World& bare) { return make_cells_(bare, method().kind.value()); };
    if (full_history_ && revision() != revision_without_proof_ &&
        !full_history_->prove(inexact, generation(), 4 * history_.spacing(), make_cells, threads_, heartbeat_)) {
        revision_without_proof_ = revision();
    }
}

bool PlaneInViewEngine::can_become(const World& world) const {
    const bool stops_forgetting = forgets_soon(this->world()) && !forgets_soon(world);
    return InViewEngine::can_become(world) && (was_asked_for_ || !stops_forgetting);
}

void PlaneInViewEngine::advance(std::int64_t generations) {
    pass_on_world();
    open_full_history();
    const std::int64_t spacing = history_.spacing();
    if (!method().jumps() || generations <= 2 * spacing) {
        InViewEngine::advance(generations);
        return;
    }
    // Stopping short of the end for a snapshot would break up the jump, and nobody may ever look.
    Snapshot shortly_before{plane().copy_ahead(generations - spacing), generation() + generations - spacing};
    plane().advance(generations);
    count_generations(generations);
    forget_history(false);
    history_.start_from(std::move(shortly_before));
}

ColorSource PlaneInViewEngine::look_at(const Sampling& sampling, TrailWait trail_wait) {
    // Following trails would hold it to the pace of a dense engine.
    if (trail_wait == TrailWait::never && method().jumps() && foreseen_look_ - generation() > 2 * history_.spacing()) {
        return {cells_.get(), sampling};
    }
    return InViewEngine::look_at(sampling, trail_wait);
}

void PlaneInViewEngine::go_to(const Moment& moment) {
    pass_on_world();
    plane().go_to(moment);
    set_generation(moment.generation);
    start_over(moment.has_placed_trails);
    for (int channel = 1; channel < channel_count && world().rain == 0; ++channel) {
        for (int other = channel - 1; other >= 0; --other) {
            if (moment.cells[other] == moment.cells[channel] && world().rules[other] == world().rules[channel]) {
                twins_[channel] = other;
            }
        }
    }
}

const PlaneInViewEngine::Footprint& PlaneInViewEngine::footprint() {
    if (footprint_.revision == revision()) {
        return footprint_;
    }
    const Past past = history_.past();
    Footprint made{.revision = revision(), .reach = past.reach_until(generation())};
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
    made.is_complete = past.starts_placed || static_cast<double>(generation() - past.generation) * slowest_fade > 1.01;
    return footprint_ = std::move(made);
}

bool PlaneInViewEngine::is_blank(int channel, const Box& tile) {
    const Footprint& where = footprint();
    const Box near = surroundings(world(), tile, where.reach);
    return where.is_complete && !history_.oldest_cells().sparse(channel)->has_cells_in(near) &&
           std::ranges::all_of(where.touched[channel], [&](const Box& box) { return intersection(box, near).empty(); });
}

std::optional<std::vector<Box>> PlaneInViewEngine::trail_boxes(int channel) {
    const Footprint& where = footprint();
    // An earlier moment does as well and takes no time, if there is one.
    const Index most = (rates_in(history_.past()) ? Index{1} << 24 : Index{1} << 28) / tiling_.tile.cells();
    std::optional<std::vector<Box>> tiles =
        where.is_complete ? plane::squares_near_cells(*history_.oldest_cells().sparse(channel), world(),
                                                      tiling_.tile.width, where.reach, most)
                          : std::nullopt;
    if (!tiles) {
        return std::nullopt;
    }
    for (const Box& box : where.touched[channel]) {
        const Box near = surroundings(world(), box, where.reach);
        if (squares_touching(near, tiling_.tile.width).size.cells() > most) {
            return std::nullopt;
        }
        std::ranges::copy(tiling_.tiles_touching(near), std::back_inserter(*tiles));
    }
    std::ranges::sort(*tiles, {}, [](const Box& tile) { return std::pair(tile.origin.y, tile.origin.x); });
    tiles->erase(std::ranges::unique(*tiles).begin(), tiles->end());
    return tiles;
}

std::optional<EarlierMoment> PlaneInViewEngine::earlier_moment() {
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
