#include "engine/cells/packed/leaper.hpp"

#include "core/world/forgetting.hpp"
#include "engine/cells/packed/packed_engine.hpp"
#include "engine/cells/packed/step_kind.hpp"

#include <chromalife/error.hpp>

#include <utility>

namespace chromalife {
namespace {

/// The windows from one snapshot to the next, a window being the generations that a proof is expected to need. A proof
/// can reach back at least this far.
constexpr std::int64_t snapshot_spacing = 4;
/// The most windows from one probe to the next, which bounds what a proof that fails has to fold.
constexpr std::int64_t longest_probe_spacing = 64;

/// Ending a leap folds about three windows' worth, and steps through about three again. So the more a rule's step costs
/// compared to a fold, the longer a leap must be to save time.
std::int64_t windows_to_pay(const Rule& rule) {
    switch (step_kind(rule)) {
    case StepKind::counted:
        return 4;
    case StepKind::arranged:
    case StepKind::volume:
    case StepKind::tree:
        return 12;
    case StepKind::wide:
    case StepKind::program:
        return 32;
    }
    unknown_family();
}

} // namespace

Leaper::Leaper(PackedEngine& engine, const EngineOptions& options) : engine_(engine), may_leap_(options.may_leap) {
    start_afresh();
}

void Leaper::start_afresh() {
    const World& world = engine_.world();
    window_ = forced_window_ && world.trail == TrailMode::state ? *forced_window_ : generations_to_forget(world);
    start_.reset();
    halos_ = {};
    last_look_ = foreseen_look_ = resting_until_ = engine_.generation();
    next_rest_ = 0;
}

double Leaper::bytes_needed() const {
    constexpr int snapshots = 4;
    const Plan& plan = engine_.plan();
    const auto trails = static_cast<double>(channel_count * plan.groups() * group_cells * plan.sheet.height);
    return snapshots * CellCopy::bytes_needed(engine_.world()) + trails * sizeof(std::uint16_t);
}

std::int64_t Leaper::shortest_leap() const {
    const PerChannel<Rule>& rules = engine_.world().rules;
    return forced_window_ ? 1 : *window_ * windows_to_pay(std::ranges::max(rules, {}, windows_to_pay));
}

bool Leaper::has_settled() const {
    return !forced_window_ && engine_.restless_share() < 0.02;
}

bool Leaper::is_worth_leaping(std::int64_t end) const {
    const std::int64_t now = engine_.generation();
    // A signal has to wait for a landing, which slow rates must not draw out.
    const bool lands_soon = *window_ <= 8 * max_batch || *window_ * engine_.world().size.cells() <= Index{1} << 31;
    // A stretch that has been long without a look is likely to go on as long again.
    return now >= resting_until_ && lands_soon && !has_settled() &&
           std::max({end - now, foreseen_look_ - now, (now - last_look_) / 2}) >= shortest_leap();
}

bool Leaper::make_workspace() try {
    // Like a batch, a leap only buys speed, so it leaves room for others.
    if (!workspace_ &&
        1.5 * bytes_needed() <= static_cast<double>(std::min(engine_.free_bytes(), engine_.plan().spare_bytes))) {
        const auto snapshot = [&] { return Snapshot{engine_.make_cell_copy()}; };
        workspace_ = Workspace{snapshot(), snapshot(), {snapshot(), snapshot()}, engine_.make_trail_bounds()};
    }
    return may_leap_ = workspace_.has_value();
} catch (const InputError&) {
    return may_leap_ = false;
} catch (const std::bad_alloc&) {
    return may_leap_ = false;
}

void Leaper::advance(std::int64_t generations) {
    const std::int64_t end = engine_.generation() + generations;
    while (engine_.generation() < end) {
        const std::int64_t now = engine_.generation();
        if (start_) {
            leap_until(end);
        } else if (may_leap_ && window_ && is_worth_leaping(end) && make_workspace()) {
            take_off();
        } else {
            // In pieces, since a world that has settled may stir again.
            const std::int64_t until = now < resting_until_ ? resting_until_ : now + 128 * max_batch;
            engine_.run(std::min(end, until) - now, Pace::folding);
        }
    }
}

void Leaper::take(Snapshot& snapshot) {
    snapshot.cells->take();
    snapshot.generation = engine_.generation();
}

void Leaper::go_back_to(const Snapshot& snapshot) {
    snapshot.cells->put_back();
    engine_.Engine::set_generation(snapshot.generation);
    write_logged_halos();
}

void Leaper::note_halo(Layers layers, std::string_view bytes) {
    const double room = std::max(8 * CellCopy::bytes_needed(engine_.world()), double{64 << 20});
    if (start_ && static_cast<double>(halos_.bytes()) > room) {
        land();
    }
    if (start_) {
        halos_.add(engine_.generation(), layers, bytes);
    }
}

void Leaper::write_logged_halos() {
    halos_.for_each_at(engine_.generation(),
                       [&](const HaloLog::Halo& halo) { engine_.store_halo(halo.layers, halo.bytes); });
}

void Leaper::run_until(std::int64_t end, Pace pace) {
    for (std::int64_t now = engine_.generation(); now < end; now = engine_.generation()) {
        engine_.run(std::min(end, halos_.next_after(now)) - now, pace);
        write_logged_halos();
    }
}

void Leaper::take_off() {
    engine_.fold_all();
    take(workspace_->anchor);
    start_ = workspace_->recent[0].generation = workspace_->recent[1].generation = engine_.generation();
    // The first probe comes early, in case the trails turn out not to forget their past at these rates.
    next_probe_ = *start_ + snapshot_spacing * *window_;
}

void Leaper::leap_until(std::int64_t end) {
    auto& [older, newer] = workspace_->recent;
    const std::int64_t next_snapshot = newer.generation + snapshot_spacing * *window_;
    if (engine_.generation() >= next_probe_) {
        probe();
    } else if (engine_.generation() >= next_snapshot) {
        std::swap(older, newer);
        take(newer);
    } else {
        engine_.run(std::min({end, next_snapshot, next_probe_}) - engine_.generation(), Pace::bare);
    }
}

void Leaper::probe() {
    const std::int64_t now = engine_.generation();
    const std::int64_t behind = now - workspace_->anchor.generation;
    if (foreseen_look_ > now && foreseen_look_ - now < 2 * behind) { // Landing will prove it soon enough.
        next_probe_ = foreseen_look_ + 1;
    } else if (has_settled()) {
        land();
    } else if (move_anchor(2 * *window_)) { // No folding follows, so a window to spare costs little.
        run_until(now, Pace::bare);
        next_probe_ = now + std::min(16 * (now - *start_), longest_probe_spacing * *window_);
    } else {
        fold_from_anchor(now);
        rest();
    }
}

bool Leaper::move_anchor(std::int64_t window) {
    const std::int64_t now = engine_.generation();
    auto& [anchor, candidate, recent, bounds] = *workspace_;
    // A proof costs about as much as folding its window, so a longer one than this would save nothing.
    const std::int64_t longest = std::min((now - anchor.generation) / 2, now - recent[0].generation);
    for (std::int64_t tried = 0; tried < longest; window += (window + 1) / 2) {
        tried = std::min(window, longest);
        const std::int64_t first = now - tried;
        const Snapshot& before = recent[recent[1].generation <= first ? 1 : 0];
        // A snapshot that was not taken in this leap bears the generation of its start, which the anchor holds.
        go_back_to(before.generation > anchor.generation ? before : anchor);
        run_until(first, Pace::bare);
        take(candidate);
        if (const std::optional<std::int64_t> needed = generations_to_prove(tried)) {
            leapt_ += first - anchor.generation;
            std::swap(anchor, candidate);
            halos_.forget_before(first);
            window_ = forced_window_.value_or(*needed + max_batch);
            return true;
        }
    }
    if (longest >= *window_ && !forced_window_) {
        *window_ *= 2;
    }
    return false;
}

std::optional<std::int64_t> Leaper::generations_to_prove(std::int64_t most) {
    for (std::int64_t done = 0; done < most;) {
        const auto batch = static_cast<int>(std::min<std::int64_t>(most - done, engine_.plan().batch));
        run_until(engine_.generation() + batch, Pace::into_ring);
        done += batch;
        if (workspace_->bounds->narrow(batch, done == batch)) {
            return done;
        }
    }
    return std::nullopt;
}

void Leaper::fold_from_anchor(std::int64_t end) {
    start_.reset();
    go_back_to(workspace_->anchor);
    run_until(end, Pace::folding);
    halos_ = {};
}

void Leaper::rest() {
    next_rest_ = std::max(2 * next_rest_, 4 * shortest_leap());
    resting_until_ = engine_.generation() + next_rest_;
}

void Leaper::land() {
    const std::int64_t now = engine_.generation();
    if (start_) {
        const bool was_long = now - *start_ >= shortest_leap();
        const bool has_paid = now - workspace_->anchor.generation < 2 * *window_ || move_anchor(*window_);
        fold_from_anchor(now);
        if (was_long && has_paid) {
            next_rest_ = 0;
        } else {
            rest();
        }
    }
    if (last_look_ != now) { // Only the first caller writes, so later ones may run in parallel.
        last_look_ = now;
    }
}

} // namespace chromalife
