#include "engine/trails/full_history.hpp"

#include "engine/trails/rebuild.hpp"

#include <numeric>

namespace chromalife::in_view {

/// Runs the cells from a waypoint through the events, and any patches with them.
class FullHistory::Walk {
public:
    Walk(const Waypoint& from, const Events& events, std::unique_ptr<plane::PlaneEngine> cells,
         const cpu::Threads& threads, const std::function<void()>& heartbeat)
        : world_(from.world), event_(from.event), events_(events), cells_(std::move(cells)), threads_(threads),
          heartbeat_(heartbeat) {
        cells_->go_to(from.moment);
    }

    [[nodiscard]] Waypoint here() const { return {moment_of(*cells_), world_, event_}; }

    void take_along(const Patch& like, bool has_placed_trails) {
        patches.emplace_back(like.channel(), like.box()).start(*cells_, world_, has_placed_trails);
    }

    /// The events of that generation happen only `with_its_events`.
    void go_to(std::int64_t generation, bool with_its_events) {
        for (; event_ < events_.size() && events_[event_]->generation < generation + (with_its_events ? 1 : 0);
             ++event_) {
            run_until(events_[event_]->generation);
            apply(*events_[event_]);
        }
        run_until(generation);
    }

    std::vector<Patch> patches;

private:
    void run_until(std::int64_t generation) {
        const std::int64_t short_run = std::max<Index>(1, group_cells / world_.radius());
        for (std::int64_t stride = short_run; cells_->generation() < generation;) {
            heartbeat_();
            const std::int64_t run = std::min(stride, generation - cells_->generation());
            if (!patches.empty()) {
                patches = run_ahead(std::move(patches), *cells_, world_, cells_->generation(), run, threads_);
            } else if (cells_->method().jumps()) {
                stride = 2 * run;
            }
            cells_->advance(run);
        }
    }

    void apply(const Event& event) {
        if (const auto* const world = std::get_if<World>(&event.what)) {
            world_ = *world;
            cells_->change(without_trails(world_));
        } else if (const auto* const cells = std::get_if<CellsWritten>(&event.what)) {
            cells_->write_cells(cells->channel, cells->box, cells->states);
        } else {
            const auto& [channel, box, trails] = std::get<TrailsWritten>(event.what);
            for (Patch& patch : patches) {
                if (patch.channel() == channel) {
                    patch.write(box, trails);
                }
            }
        }
    }

    World world_;
    std::size_t event_;
    const Events& events_;
    std::unique_ptr<plane::PlaneEngine> cells_;
    const cpu::Threads& threads_;
    const std::function<void()>& heartbeat_;
};

FullHistory::FullHistory(Moment start, const World& world) : waypoints_{{std::move(start), world}} {}

bool FullHistory::record(const std::shared_ptr<const Event>& event) {
    events_.push_back(event);
    event_bytes_ += event->bytes();
    return event_bytes_ <= History::most_event_bytes;
}

bool FullHistory::prove(std::vector<Patch*> inexact, std::int64_t now, std::int64_t first_span, const Maker& make_cells,
                        const cpu::Threads& threads, const std::function<void()>& heartbeat) {
    // Of one patch each. They take up to half a minute.
    constexpr std::int64_t most_generations = 1 << 21;
    constexpr std::size_t most_waypoints = 8;
    const std::int64_t start = waypoints_.front().moment.generation;
    const auto doubt = [&] {
        return std::transform_reduce(inexact.begin(), inexact.end(), 0.0, std::plus{}, std::mem_fn(&Patch::doubt));
    };
    for (std::int64_t span = first_span, first = now; !inexact.empty();) {
        const double doubt_before = doubt();
        if (first == start || std::min(span, now - start) * std::ssize(inexact) > most_generations) {
            return false;
        }
        first = std::max(start, now - span);
        const auto next =
            std::ranges::upper_bound(waypoints_, first, {}, [](const Waypoint& one) { return one.moment.generation; });
        const Waypoint from = *std::prev(next);
        Walk walk(from, events_, make_cells(without_soup(without_trails(from.world))), threads, heartbeat);
        if (from.moment.generation < first) {
            walk.go_to(first, false);
            waypoints_.insert(next, walk.here());
            waypoints_.erase(waypoints_.begin() + 1, waypoints_.begin() + (waypoints_.size() > most_waypoints ? 2 : 1));
        }
        for (const Patch* const patch : inexact) {
            walk.take_along(*patch, first == start && from.moment.has_placed_trails);
        }
        walk.go_to(now, true);
        for (Patch& made : walk.patches) {
            const auto is_its_place = [&](const Patch* one) {
                return one->channel() == made.channel() && one->box() == made.box();
            };
            if (Patch& old = **std::ranges::find_if(inexact, is_its_place); made.doubt() < old.doubt()) {
                old = std::move(made);
            }
        }
        std::erase_if(inexact, [](const Patch* one) { return one->is_exact(); });
        // Where rates cancel, the bounds come no closer, and only the start can tell.
        span = doubt() < 0.999 * doubt_before ? 4 * span : now - start;
    }
    return true;
}

} // namespace chromalife::in_view
