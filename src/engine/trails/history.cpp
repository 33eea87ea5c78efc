#include "engine/trails/history.hpp"

#include "core/world/forgetting.hpp"

namespace chromalife::in_view {

Index Event::bytes() const {
    Index all = sizeof(Event);
    if (const auto* const cells = std::get_if<CellsWritten>(&what)) {
        all += std::ssize(cells->states);
    } else if (const auto* const trails = std::get_if<TrailsWritten>(&what)) {
        all += std::ssize(trails->trails) * Index{sizeof(float)};
    }
    return all;
}

Index Past::reach_until(std::int64_t end) const {
    Index reach = 0;
    std::int64_t since = generation;
    int radius = world.radius();
    for (const std::shared_ptr<const Event>& event : events) {
        if (const auto* const next = std::get_if<World>(&event->what)) {
            reach += (event->generation - since) * radius;
            since = event->generation;
            radius = next->radius();
        }
    }
    return reach + (end - since) * radius;
}

bool Past::any_world(const std::function<bool(const World&)>& is_so) const {
    return is_so(world) || std::ranges::any_of(events, [&](const std::shared_ptr<const Event>& event) {
               const auto* const next = std::get_if<World>(&event->what);
               return next != nullptr && is_so(*next);
           });
}

History::History(Engine& cells, const World& world)
    : cells_(cells), newer_{cells.make_cell_copy(), {}}, older_{cells.make_cell_copy(), {}} {
    start_over(world, true);
}

void History::start_over(const World& world, bool starts_placed) {
    world_ = world;
    newer_.past = {cells_.generation(), world, starts_placed, {}};
    older_.past = {};
    newer_.event_bytes = older_.event_bytes = 0;
    has_older_ = false;
    is_snapshot_owed_ = true;
}

void History::start_from(Snapshot snapshot) {
    start_over(world_, false);
    newer_.cells = std::move(snapshot.cells);
    newer_.past.generation = snapshot.generation;
    is_snapshot_owed_ = false;
}

void History::take_over(History& other, const std::function<void(CellSource&)>& load) {
    other.take_owed_snapshot();
    const auto copy = [&](const Chapter& from, Chapter& to) {
        load(*from.cells);
        to.cells->take();
        to.past = from.past;
        to.event_bytes = from.event_bytes;
    };
    has_older_ = other.has_older_;
    if (has_older_) {
        copy(other.older_, older_);
    }
    copy(other.newer_, newer_);
    world_ = other.world_;
    is_snapshot_owed_ = false;
}

void History::take_owed_snapshot() {
    if (is_snapshot_owed_) {
        newer_.cells->take();
        is_snapshot_owed_ = false;
    }
}

void History::record(const std::shared_ptr<const Event>& event) {
    if (older_.event_bytes + newer_.event_bytes + event->bytes() > most_event_bytes) {
        start_over(world_, false);
    }
    if (std::holds_alternative<CellsWritten>(event->what)) {
        if (is_at_start() && !newer_.past.starts_placed) { // No trail depends on the cells that it replaces.
            is_snapshot_owed_ = true;
            return;
        }
        take_owed_snapshot();
    } else if (const auto* const world = std::get_if<World>(&event->what)) {
        world_ = *world;
    }
    newer_.past.events.push_back(event);
    newer_.event_bytes += event->bytes();
}

std::int64_t History::spacing() const {
    // Where trails do not forget, a short run still has all of its past.
    // With levels, the generations to forget are certain, and not a guess to leave room beyond.
    const std::int64_t wanted =
        (world_.has_levels() ? 1 : 3) * generations_to_forget(world_).value_or(world_.is_unbounded() ? 352 : 64);
    // No halo is wider than its world.
    const bool is_small = !world_.is_unbounded() && world_.size.cells() <= Index{1} << 26;
    return std::min<std::int64_t>(wanted, is_small ? 8192 : 2048 / world_.radius());
}

std::int64_t History::next_snapshot() const {
    return std::max(newer_.past.generation + spacing(), cells_.generation());
}

void History::take_snapshot() {
    std::swap(older_, newer_);
    has_older_ = true;
    newer_.cells->take();
    newer_.past = {cells_.generation(), world_, false, {}};
    newer_.event_bytes = 0;
}

Past History::past() const {
    Past past = has_older_ ? older_.past : newer_.past;
    if (has_older_) {
        past.events.insert(past.events.end(), newer_.past.events.begin(), newer_.past.events.end());
    }
    return past;
}

CellCopy& History::oldest_cells() {
    take_owed_snapshot();
    return *(has_older_ ? older_ : newer_).cells;
}

} // namespace chromalife::in_view
