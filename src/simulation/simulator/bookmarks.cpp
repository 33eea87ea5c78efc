#include "simulation/simulator/bookmarks.hpp"

#include <numeric>

namespace chromalife {
namespace {

/// How far along its history a point lies.
std::int64_t position_of(const HistoryPoint& point) {
    return point.generation + static_cast<std::int64_t>(point.log.size());
}

} // namespace

void Bookmarks::note_leap(bool is_other_world) {
    last_generation_ = simulator_.generation();
    seconds_stepped_ = seconds_edited_ = 0;
    if (is_other_world) {
        last_cost_ = 0;
        // Of the worlds that were left, undo is likely to want only the last moment.
        const auto is_left = [&](const Bookmark& one) { return one.point.origin.get() != &simulator_.origin(); };
        auto spare = std::ranges::count_if(all_, is_left) - 1;
        all_.remove_if([&](const Bookmark& one) { return is_left(one) && spare-- > 0; });
    }
}

double Bookmarks::cost() const {
    if (last_cost_ > 0) {
        return last_cost_;
    }
    const World& world = simulator_.world();
    return world.is_unbounded() ? 2e-7 * static_cast<double>(std::ranges::max(simulator_.engine().population()))
                                : 5e-10 * static_cast<double>(WorldState::bytes_for(world));
}

bool Bookmarks::is_due(Pace pace) const {
    const World& world = simulator_.world();
    const bool fits = world.is_unbounded() || (WorldState::bytes_for(world) <= most_bytes / 2 &&
                                               simulator_.engine().kept_trails() == KeepTrails::all);
    if (pace == Pace::show || !fits) {
        return false;
    }
    const std::int64_t behind = simulator_.generation() - last_generation_;
    // Toward the end of a replay they crowd together, as the next step back will want them.
    if (const std::optional<std::int64_t> end = simulator_.replay_end()) {
        return behind >= *end - simulator_.generation() && seconds_stepped_ > cost();
    }
    // The latest edits can be taken back without one.
    constexpr double longest_replay_of_edits = 2;
    // A copy on the device costs the host next to nothing, but each takes new textures.
    const double least_seconds = simulator_.engine().device_images() != nullptr ? 1 : 0;
    const double replay = seconds_stepped_ + (seconds_edited_ > longest_replay_of_edits ? seconds_edited_ : 0);
    return replay > 0 && replay > 5 * cost() &&
           (pace == Pace::step || since_last_.seconds() > std::max(50 * cost(), least_seconds));
}

void Bookmarks::offer(Pace pace) {
    if (!is_due(pace)) {
        return;
    }
    since_last_.lap();
    all_.push_back(simulator_.bookmark());
    last_cost_ = since_last_.lap();
    note_leap(false);
    thin_out();
}

std::int64_t Bookmarks::bytes() const {
    return std::transform_reduce(all_.begin(), all_.end(), std::int64_t{0}, std::plus{},
                                 [](const Bookmark& one) { return one.state.bytes(); });
}

/// Drops first what does not lead to the newest, and then leaves gaps in proportion to their age.
void Bookmarks::thin_out() {
    constexpr std::size_t most_bookmarks = 24;
    while (bytes() > most_bytes || all_.size() > most_bookmarks) {
        const HistoryPoint& newest = all_.back().point;
        auto dropped = std::ranges::find_if(all_, [&](const Bookmark& one) { return !one.point.leads_to(newest); });
        if (dropped == all_.end()) {
            dropped = all_.begin();
            double least = std::numeric_limits<double>::infinity();
            for (auto one = std::next(dropped); one != all_.end() && std::next(one) != all_.end(); ++one) {
                const std::int64_t gap = position_of(std::next(one)->point) - position_of(std::prev(one)->point);
                const std::int64_t age = position_of(newest) - position_of(one->point);
                if (const double harm = static_cast<double>(gap) / static_cast<double>(1 + age); harm < least) {
                    least = harm;
                    dropped = one;
                }
            }
        }
        all_.erase(dropped);
    }
}

const Bookmark* Bookmarks::nearest_to(const HistoryPoint& goal) const {
    const Bookmark* nearest = nullptr;
    for (const Bookmark& one : all_) {
        if ((nearest == nullptr || position_of(one.point) > position_of(nearest->point)) && one.point.leads_to(goal)) {
            nearest = &one;
        }
    }
    return nearest;
}

} // namespace chromalife
