#include "editor/rewinder.hpp"

#include <fmt/format.h>

#include <numeric>
#include <utility>

namespace chromalife::editor {

void Rewinder::follow(const Change& change) {
    if (change.effect == Effect::restart) {
        entries_.clear();
        last_cost_ = 0;
        interventions_ = simulator_.interventions();
    }
}

void Rewinder::notice_edits() {
    if (std::exchange(interventions_, simulator_.interventions()) == simulator_.interventions()) {
        return;
    }
    // An undo or a clearing has put another world in its place.
    if (simulator_.generation() != generation_) {
        entries_.clear();
    }
    for (Entry& entry : entries_) {
        entry.last = std::min(entry.last, generation_);
    }
}

double Rewinder::cost() const {
    if (last_cost_ > 0) {
        return last_cost_;
    }
    const World& world = simulator_.world();
    return world.is_unbounded() ? 2e-7 * static_cast<double>(std::ranges::max(simulator_.engine().population()))
                                : 5e-10 * static_cast<double>(WorldState::bytes_for(world));
}

bool Rewinder::is_due(Pace pace) const {
    const World& world = simulator_.world();
    const bool fits = world.is_unbounded() || (WorldState::bytes_for(world) <= most_bytes / 2 &&
                                               simulator_.engine().kept_trails() == KeepTrails::all);
    if (pace == Pace::show || !fits) {
        return false;
    }
    // Nothing else leads to the generations after an edit.
    if (entries_.empty() || entries_.back().last < max_generation) {
        return cost() < (simulator_.scene().start ? 0.05 : 0.5);
    }
    const std::int64_t behind = simulator_.generation() - entries_.back().bookmark.generation;
    // Toward the end of a replay they crowd together, as the next step back will want them.
    if (const std::optional<std::int64_t> end = simulator_.replay_end()) {
        return behind >= *end - simulator_.generation() && seconds_stepped_ > cost();
    }
    // A copy on the device costs the host next to nothing, but each takes new textures.
    const double least_seconds = entries_.back().bookmark.state.is_on_device() ? 1 : 0;
    return behind > 0 && seconds_stepped_ > 5 * cost() &&
           (pace == Pace::step || since_last_.seconds() > std::max(50 * cost(), least_seconds));
}

void Rewinder::prepare(Pace pace) {
    notice_edits();
    if (session_.is_amid_stroke || !is_due(pace)) {
        return;
    }
    since_last_.lap();
    entries_.push_back({simulator_.bookmark()});
    last_cost_ = since_last_.lap();
    seconds_stepped_ = 0;
    thin_out();
}

std::int64_t Rewinder::bytes() const {
    return std::transform_reduce(entries_.begin(), entries_.end(), std::int64_t{0}, std::plus{},
                                 [](const Entry& entry) { return entry.bookmark.state.bytes(); });
}

/// Leaves gaps in proportion to their age.
void Rewinder::thin_out() {
    constexpr std::size_t most_entries = 24;
    while (bytes() > most_bytes || entries_.size() > most_entries) {
        auto dropped = entries_.begin();
        double least = std::numeric_limits<double>::infinity();
        for (auto entry = std::next(dropped); entry != entries_.end() && std::next(entry) != entries_.end(); ++entry) {
            const Entry& before = *std::prev(entry);
            const std::int64_t gap = std::next(entry)->bookmark.generation - before.bookmark.generation;
            const double harm = static_cast<double>(gap) /
                                static_cast<double>(1 + simulator_.generation() - entry->bookmark.generation);
            if (before.last == entry->last && harm < least) {
                least = harm;
                dropped = entry;
            }
        }
        entries_.erase(dropped);
    }
}

void Rewinder::go_back(std::int64_t generation) {
    notice_edits();
    const auto found = std::find_if(entries_.rbegin(), entries_.rend(), [&](const Entry& entry) {
        return entry.bookmark.generation <= generation && generation <= entry.last &&
               simulator_.can_go_back_to(entry.bookmark);
    });
    if (found != entries_.rend()) {
        const std::int64_t last = found->last;
        if (last < max_generation) {
            session_.guard_edits(Restart::in_same_engine, false);
        }
        simulator_.go_back(found->bookmark, generation);
        entries_.erase(found.base(), entries_.end());
        for (Entry& entry : entries_) {
            entry.last = entry.last == last ? max_generation : entry.last;
        }
    } else if (simulator_.scene().start) {
        simulator_.go_back_from_start(generation);
    } else {
        throw InputError(
            fmt::format("cannot go back to generation {}: this world was edited or resumed, and no copy of "
                        "it leads there",
                        generation));
    }
    seconds_stepped_ = 0;
    generation_ = simulator_.generation();
}

} // namespace chromalife::editor
