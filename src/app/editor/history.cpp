#include "app/editor/history.hpp"

#include <fmt/format.h>

#include <numeric>
#include <tuple>
#include <utility>

namespace chromalife::editor {

bool changes_only_viewpoint(const Change& change) {
    return change.effect == Effect::view && std::ranges::all_of(change.values, [](const SettingValue& value) {
               constexpr std::array<std::string_view, 4> keys{"zoom", "center", "camera", "speed"};
               return std::ranges::count(keys, value.setting->key) > 0;
           });
}

void copy_viewpoint(const View& other, View& view) {
    std::tie(view.zoom, view.center, view.camera, view.speed) =
        std::tie(other.zoom, other.center, other.camera, other.speed);
}

void History::hold(bool is_held) {
    if (std::exchange(is_held_, is_held) != is_held && open_step_ == Actor::user) {
        open_step_.reset();
    }
}

bool History::joins_last_step(Effect effect) const {
    constexpr double seconds_to_rest = 2;
    return open_step_ == actor &&
           (actor != Actor::controller || (effect <= Effect::rule && since_action_.seconds() < seconds_to_rest));
}

void History::prepare(Effect effect) {
    // When going back, go_to() has offered a bookmark already, before it chose the one to replay from.
    if (!std::exchange(is_going_back_, false) && !joins_last_step(effect)) {
        offer_bookmark();
    }
    before_ = {simulator_.now(), is_paused};
}

void History::offer_bookmark() {
    if (!simulator_.origin().source) { // Or nothing would lead back to the present.
        simulator_.store_cells_as_start(false);
    }
    bookmarks.offer(is_on_show || actor != Actor::user ? Bookmarks::Pace::show : Bookmarks::Pace::step);
}

void History::follow(const Change& change) {
    if (change.cause == Change::Cause::going_back) {
        is_paused = arrives_paused_;
        open_step_.reset();
        if (leaving_to_ != nullptr) {
            push(*leaving_to_, before_);
        }
    } else if (change.is_action() && !changes_only_viewpoint(change)) {
        if (!joins_last_step(change.effect)) {
            push(past_, before_);
        }
        future_.clear();
        const bool stays_open =
            actor == Actor::user ? is_held_ : actor == Actor::playlist || change.effect <= Effect::rule;
        open_step_ = stays_open ? std::optional(actor) : std::nullopt;
        since_action_.lap();
    }
    if (change.cause == Change::Cause::going_back || change.effect == Effect::restart) {
        bookmarks.note_leap(change.effect == Effect::restart);
    }
}

void History::push(std::deque<Step>& steps, Step step) {
    // The first step of a world is charged with all that it shares with the later ones.
    const auto charge = [](Step& one, const Step* before) {
        const HistoryPoint& point = one.point;
        one.bytes = sizeof(Step) + (before == nullptr || before->point.origin != point.origin
                                        ? point.log.bytes() + point.origin->bytes()
                                        : point.log.bytes() - std::min(point.log.bytes(), before->point.log.bytes()));
    };
    const auto bytes = [&] {
        return std::transform_reduce(steps.begin(), steps.end(), std::size_t{0}, std::plus{},
                                     [](const Step& one) { return one.bytes; });
    };
    charge(step, steps.empty() ? nullptr : &steps.back());
    steps.push_back(std::move(step));
    while (steps.size() > most_steps || (steps.size() > 1 && bytes() > most_bytes)) {
        steps.pop_front();
        charge(steps.front(), nullptr);
    }
}

void History::go_to(Step goal, std::deque<Step>* steps, bool is_undoing) {
    if (goal.point.origin.get() == &simulator_.origin()) {
        copy_viewpoint(simulator_.view(), goal.point.view);
    }
    leaving_to_ = steps;
    is_undoing_ = is_undoing;
    arrives_paused_ = goal.is_paused;
    offer_bookmark();
    is_going_back_ = true;
    simulator_.return_to(goal.point, bookmarks.nearest_to(goal.point));
}

bool History::exchange(std::deque<Step>& from, std::deque<Step>& to) {
    if (from.empty()) {
        return false;
    }
    // A step that cannot be reached is dropped all the same, or it would bar the way to those before it.
    Step goal = std::move(from.back());
    from.pop_back();
    go_to(std::move(goal), &to, true);
    return true;
}

void History::go_back(std::int64_t generation) {
    const HistoryPoint now = simulator_.now();
    if (generation < now.first_generation()) {
        throw InputError(fmt::format("cannot go back to generation {}: nothing is known of this world before {}",
                                     generation, now.first_generation()));
    }
    const HistoryPoint goal = now.at(generation);
    const bool takes_back = goal.origin != now.origin || goal.log.edits() < now.log.edits() ||
                            goal.log.users_changes() < now.log.users_changes();
    go_to({goal, true}, takes_back ? &past_ : nullptr);
    if (takes_back) {
        future_.clear();
    }
}

void History::back_to_start() {
    const HistoryPoint now = simulator_.now();
    if (now.log.edits() == 0) {
        simulator_.back_to_start();
        return;
    }
    HistoryPoint goal = now.at_last_edit();
    if (goal.generation == now.generation && goal.generation > now.first_generation()) {
        goal = now.at(now.first_generation());
    }
    // Pause at the last edit, since a second call goes further back only from there.
    const bool is_on_the_way = goal.generation > now.first_generation();
    go_to({goal.with_changes_of(now, simulator_.world()), is_paused || is_on_the_way}, &past_);
    future_.clear();
}

void History::note_cancel() {
    if (simulator_.is_returning()) {
        push(past_, {simulator_.now(), is_paused});
    }
}

} // namespace chromalife::editor
