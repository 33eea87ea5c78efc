#include "app/editor/player.hpp"

#include "app/editor/flashing.hpp"
#include "core/base/stopwatch.hpp"
#include "core/programs/program.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace chromalife::editor {
namespace {

constexpr double flat_out = std::numeric_limits<double>::infinity();

} // namespace

Player::Player(EditSession& session, Messages& messages, bool paused, std::optional<std::int64_t> pause_after,
               bool can_ask)
    : recorder(session), simulator_(session.simulator()), messages_(messages), history_(session.history),
      can_ask_(can_ask) {
    paused_ = paused || pause_after == 0;
    warn_of_strobing();
    if (pause_after.value_or(0) > 0) {
        pause_at_ = simulator_.replay_end().value_or(simulator_.generation()) + *pause_after;
    }
}

void Player::follow(const Change& change) {
    if (change.effect == Effect::restart || change.cause == Change::Cause::going_back) {
        replay_start_ = simulator_.generation();
    }
    if (change.renews_rules()) {
        if (change.cause != Change::Cause::keyframe) {
            pause_at_.reset();
        }
        pacers_ = {};
        clock->forget();
        speedometer_ = {};
        warn_of_strobing();
    }
}

void Player::watch_parameters() {
    // A program that reads the generation may begin to flash at any time. A trial looks over a second ahead.
    const bool may_have_turned = !paused_ && std::ranges::any_of(simulator_.world().rules, [](const Rule& rule) {
        return rule.is_program() && rule.as<RuleProgram>()->circuit.has(program::Op::generation);
    });
    // A trial takes some milliseconds, and a slider moves in every frame.
    if ((may_have_turned || simulator_.world().parameters != parameters_tried_) && since_tried_.seconds() > 0.5) {
        warn_of_strobing();
    }
}

void Player::warn_of_strobing() {
    parameters_tried_ = simulator_.world().parameters;
    since_tried_.lap();
    const PerChannel<Rule>& rules = simulator_.world().rules;
    const bool has_b0 =
        std::ranges::any_of(rules, [](const Rule& rule) { return !rule.is_program() && rule.births_from_nothing(); });
    if (!has_b0 && rules_warned_of_ != rules && !flashes(simulator_)) {
        warning_ = false;
        rules_warned_of_.reset();
    } else if (std::exchange(rules_warned_of_, rules) != rules) {
        warning_ = can_ask_;
        paused_ = paused_ || can_ask_;
        messages_.echo(fmt::format(
            can_ask_
                ? fmt::runtime("paused: this rule{} can make the whole picture flash rapidly; press Space to play it")
                : fmt::runtime("this rule{} can make the whole picture flash rapidly"),
            has_b0 ? " (B0)" : ""));
    }
}

std::optional<double> Player::replay_progress() const {
    const std::optional<std::int64_t> end = simulator_.replay_end();
    return end ? std::optional(static_cast<double>(simulator_.generation() - replay_start_) /
                               static_cast<double>(*end - replay_start_))
               : std::nullopt;
}

double Player::position() const {
    const Pacer& present = pacers_[static_cast<std::size_t>(simulator_.engine_options().kind)];
    return static_cast<double>(simulator_.generation()) + (stride() == 1 ? present.phase() : 0);
}

double Player::stride() const {
    constexpr double most_frames_a_second = 64;
    const double speed = simulator_.settings().view.speed;
    return simulator_.engine().method().jumps() && speed > most_frames_a_second && !std::isinf(speed)
               ? std::exp2(std::ceil(std::log2(speed / most_frames_a_second)))
               : 1;
}

bool Player::is_flat_out() const {
    return replay_progress() || (!paused_ && std::isinf(simulator_.settings().view.speed));
}

void Player::toggle_pause() {
    if (replay_progress()) {
        cancel_replay();
    } else {
        set_paused(!paused_);
    }
}

void Player::set_paused(bool paused) {
    paused_ = paused;
    warning_ = warning_ && paused;
}

void Player::cancel_replay() {
    history_.note_cancel();
    messages_.tell(simulator_.cancel_replay());
    paused_ = true;
}

void Player::step() {
    paused_ = true;
    advance(1);
}

void Player::go_to(std::int64_t generation) {
    if (recorder.is_on()) {
        throw InputError("a video takes every generation in turn; stop recording first (V)");
    }
    if (generation < simulator_.now().generation) {
        history_.go_back(generation);
    } else {
        simulator_.replay_to(generation);
        replay_start_ = simulator_.generation();
    }
    paused_ = true;
    begin_replay();
}

void Player::undo() {
    history_.undo() ? begin_replay() : messages_.show("Nothing to undo");
}

void Player::redo() {
    history_.redo() ? begin_replay() : messages_.show("Nothing to redo");
}

void Player::back_to_start() {
    const bool is_drawn = simulator_.now().log.edits() > 0;
    history_.back_to_start();
    if (const HistoryPoint now = simulator_.now(); is_drawn) {
        messages_.show(now.generation > now.first_generation() ? "Back to your last edit; once more goes to the start"
                                                               : "Back to your pattern");
        begin_replay();
    }
}

void Player::begin_replay() {
    pause_at_.reset();
    for (const Stopwatch stopwatch; simulator_.replay_end() && stopwatch.seconds() < 0.3;) {
        replay_some();
    }
}

void Player::step_back() {
    const std::int64_t from = simulator_.replay_end().value_or(simulator_.generation());
    from > 0 ? go_to(from - 1) : messages_.show("This is generation 0");
}

void Player::replay_some() {
    // In halves, with a chance for a bookmark between.
    const std::int64_t half = ceil_div(simulator_.replay_end().value_or(0) - simulator_.generation(), 2);
    std::int64_t generations = std::min(half, pacer().due(0, flat_out, budget));
    if (simulator_.engine().method().jumps()) {
        generations = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(generations)));
    }
    try {
        run_and_record(generations, [this](std::int64_t most) { return simulator_.replay(most); });
    } catch (const Outgrown&) {
        cancel_replay();
        throw;
    }
}

void Player::change_speed(bool faster) {
    std::vector ladder{0.5, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 120.0, 240.0, 500.0, 1000.0};
    if (simulator_.engine().method().jumps()) {
        ladder.clear();
        for (int power = -1; power < 30; ++power) {
            ladder.push_back(std::exp2(power));
        }
    }
    ladder.push_back(flat_out);
    double& speed = simulator_.view().speed;
    const auto above = faster ? std::ranges::upper_bound(ladder, speed) : std::ranges::lower_bound(ladder, speed);
    if (above != (faster ? ladder.end() : ladder.begin())) {
        speed = faster ? *above : *(above - 1);
    }
    messages_.show(std::isinf(speed) ? "As fast as possible" : fmt::format("{:.10g} generations a second", speed));
}

void Player::advance(std::int64_t generations) {
    run_and_record(generations, [this](std::int64_t most) {
        stillness_.advance(most);
        return most;
    });
}

void Player::run_and_record(std::int64_t generations, const std::function<std::int64_t(std::int64_t)>& make) {
    if (const EngineKind kind = simulator_.engine_options().kind; std::exchange(timed_kind_, kind) != kind) {
        clock->forget();
    }
    using Pace = Bookmarks::Pace;
    const bool is_replay = simulator_.replay_end().has_value();
    if (!history_.is_held()) { // Amid a stroke the cells change in every frame, and are not worth a copy.
        history_.bookmarks.offer(paused_ ? Pace::step : (history_.is_on_show ? Pace::show : Pace::play));
    }
    clock->start();
    std::int64_t done = 0;
    while (done < generations) {
        const std::int64_t made = make(recorder.is_on() && !is_replay ? 1 : generations - done);
        if (made == 0) {
            break;
        }
        done += made;
        if (recorder.is_on() && !is_replay) {
            recorder.take_frame();
        }
    }
    clock->stop(done);
    take_timings();
}

void Player::take_timings() {
    while (const std::optional<WorkClock::Result> timed = clock->take()) {
        pacers_[static_cast<std::size_t>(timed_kind_)].record(timed->amount, timed->seconds);
        history_.bookmarks.record_stepping(timed->seconds);
    }
}

bool Player::is_slow() const {
    const double speed = top_speed(simulator_.engine_options().kind);
    return speed > 0 && speed < 20;
}

void Player::update(double seconds, bool busy) {
    take_timings();
    watch_parameters();
    if (paused_) {
        speedometer_ = {};
    }
    if (simulator_.replay_end()) {
        replay_some();
        return;
    }
    // At speeds that trails cannot keep up with, an engine that jumps (HashLife) shows only its cells.
    const bool jumps = simulator_.engine().method().jumps();
    simulator_.foresee_look(jumps && !paused_ && simulator_.view().speed > 1000 ? max_generation : 0);
    is_animating_ = !paused_ && simulator_.let_time_pass(seconds);
    if (paused_ || (busy && pacer().top_speed() > 0 && pacer().top_speed() < 5)) {
        return;
    }
    const std::int64_t generation = simulator_.generation();
    std::int64_t generations = pacer().due(seconds, simulator_.view().speed, budget, stride());
    if (jumps && is_flat_out()) { // One jump, and not one for each binary digit.
        generations = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(generations)));
    }
    if (generations >= pause_at_.value_or(max_generation) - generation) {
        generations = std::exchange(pause_at_, std::nullopt).value_or(max_generation) - generation;
        paused_ = true;
        if (generation + generations == max_generation) {
            messages_.tell("paused: this is the last generation that can be counted");
        }
    }
    if (generations <= 0) {
        return;
    }
    try {
        advance(generations);
        speedometer_.count(generations);
    } catch (const Outgrown&) {
        paused_ = true;
        throw;
    }
}

double Player::seconds_to_wait() {
    if (replay_progress() || is_animating()) {
        return 0;
    }
    return paused_ ? flat_out : pacer().seconds_to_wait(simulator_.view().speed / stride());
}

} // namespace chromalife::editor
