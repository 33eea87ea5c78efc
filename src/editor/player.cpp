#include "editor/player.hpp"

#include "base/stopwatch.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <utility>

namespace chromalife::viewer {
namespace {

constexpr double flat_out = std::numeric_limits<double>::infinity();

} // namespace

Player::Player(Studio& studio, Messages& messages, bool paused, std::optional<std::int64_t> pause_after)
    : recorder(studio, messages), studio_(studio), messages_(messages), paused_(paused || pause_after == 0) {
    notice_new_world();
    if (pause_after.value_or(0) > 0) {
        pause_at_ = std::max(studio.engine().generation(), replay_until_) + *pause_after;
    }
}

void Player::notice_new_world() {
    if (std::exchange(era_, studio_.era()) == studio_.era()) {
        return;
    }
    replay_until_ = studio_.generations_to_replay();
    pause_at_.reset();
    pacers_ = {};
    const PerChannel<Rule>& rules = studio_.world().rules;
    if (std::ranges::none_of(rules, &Rule::births_from_nothing)) {
        warning_ = false;
        rules_warned_of_.reset();
    } else if (std::exchange(rules_warned_of_, rules) != rules) {
        warning_ = paused_ = true;
        messages_.echo("paused: this rule (B0) can make the whole picture flash rapidly; press Space to play it");
    }
}

std::optional<double> Player::replay_progress() const {
    const std::int64_t generation = studio_.engine().generation();
    return generation < replay_until_
               ? std::optional(static_cast<double>(generation) / static_cast<double>(replay_until_))
               : std::nullopt;
}

void Player::toggle_pause() {
    if (replay_progress()) {
        cancel_replay();
    } else {
        paused_ = !paused_;
        warning_ = false;
    }
}

void Player::cancel_replay() {
    messages_.tell(
        fmt::format("canceled the replay at generation {} of {}", studio_.engine().generation(), replay_until_));
    replay_until_ = 0;
    paused_ = true;
}

void Player::step() {
    paused_ = true;
    advance(1);
}

void Player::change_speed(bool faster) {
    constexpr std::array ladder{0.5, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 120.0, 240.0, 500.0, 1000.0, flat_out};
    double& speed = studio_.settings().view.speed;
    const auto above = faster ? std::ranges::upper_bound(ladder, speed) : std::ranges::lower_bound(ladder, speed);
    if (above != (faster ? ladder.end() : ladder.begin())) {
        speed = faster ? *above : *(above - 1);
    }
    messages_.show(std::isinf(speed) ? "As fast as possible" : fmt::format("{} generations a second", speed));
}

void Player::advance(std::int64_t generations) {
    Engine& engine = studio_.engine();
    engine.wait(); // The last frame's drawing is not part of the time.
    const Stopwatch stopwatch;
    for (std::int64_t done = 0; done < generations;) {
        const std::int64_t now = recorder.is_on() ? 1 : generations - done;
        engine.advance(now);
        done += now;
        if (recorder.is_on()) {
            recorder.take_frame();
        }
    }
    engine.wait();
    pacer().record(generations, stopwatch.seconds());
}

void Player::update(double seconds, bool busy) {
    notice_new_world();
    const std::int64_t generation = studio_.engine().generation();
    if (replay_progress()) {
        advance(std::min(pacer().due(seconds, flat_out), replay_until_ - generation));
        return;
    }
    replay_until_ = 0;
    if (paused_ || (busy && pacer().top_speed() > 0 && pacer().top_speed() < 5)) {
        return;
    }
    std::int64_t generations = pacer().due(seconds, studio_.settings().view.speed);
    if (pause_at_ && generation + generations >= *pause_at_) {
        generations = *std::exchange(pause_at_, std::nullopt) - generation;
        paused_ = true;
    }
    if (generations > 0) {
        advance(generations);
    }
}

double Player::seconds_to_wait() {
    if (replay_progress()) {
        return 0;
    }
    return paused_ ? flat_out : pacer().seconds_to_wait(studio_.settings().view.speed);
}

} // namespace chromalife::viewer
