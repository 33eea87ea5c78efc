#include "simulation/film/projector.hpp"

#include <cmath>
#include <utility>

namespace chromalife::film {

Projector::Projector(const Schedule& schedule, const ResolvedScene& scene, bool takes_pictures,
                     std::int64_t frames_before)
    : schedule_(schedule), takes_pictures_(takes_pictures), frames_before_(frames_before) {
    const std::int64_t generations = schedule.last() - schedule.first();
    if (schedule.options().loops && generations > 0) {
        if (scene.settings.world.is_unbounded()) {
            throw InputError("--loop is for bounded worlds; use --edges wrap or dead");
        }
        constexpr std::int64_t longest_join = 150;
        join_generations_ =
            std::min({longest_join, schedule.first() - scene.first_generation(), ceil_div(2 * generations, 3)});
    }
}

void Projector::visit(const Simulator& simulator) {
    const std::int64_t now = simulator.generation();
    if (join_generations_ > 0 && now == schedule_.first() - join_generations_ && !before_start_) {
        before_start_ = simulator.twin();
    }
    if (before_start_ && now == schedule_.last() - join_generations_) {
        join_.emplace(std::move(*before_start_), simulator.twin(), join_generations_);
        before_start_.reset();
    }
    while (join_ && join_->world().generation() < now) {
        join_->step();
    }
}

std::int64_t Projector::next_stop(std::int64_t generation) const {
    std::int64_t stop = schedule_.last();
    const auto stop_at = [&](std::int64_t one) { stop = one > generation ? std::min(stop, one) : stop; };
    stop_at(schedule_.first() - join_generations_);
    stop_at(schedule_.last() - join_generations_);
    if (taken_ < schedule_.frames()) {
        const Instant next = schedule_.instant(taken_);
        stop_at(next.generation);
        stop_at(next.earlier_share > 0 ? next.generation - 1 : 0);
    }
    return stop;
}

std::optional<FilmFrame> Projector::next_take(Simulator& simulator) {
    if (taken_ == schedule_.frames()) {
        return std::nullopt;
    }
    Instant instant = schedule_.instant(taken_);
    instant.earlier_share = takes_pictures_ ? instant.earlier_share : 0;
    if (instant.generation != simulator.generation()) {
        if (instant.earlier_share > 0 && instant.generation == simulator.generation() + 1) {
            if (earlier_) {
                earlier_->catch_up_with(shown(simulator));
            } else {
                earlier_ = shown(simulator).twin();
            }
        }
        return std::nullopt;
    }
    FilmFrame take{shown(simulator), {.view = view_at(simulator, instant)}, frames_before_ + taken_};
    ++taken_;
    if (instant.earlier_share > 0) {
        take.shot.earlier = &earlier_->renderer();
        take.shot.earlier_share = instant.earlier_share;
    }
    return take;
}

Settings Projector::directed(const Simulator& simulator, const Instant& instant) const {
    const Script& script = simulator.scene().timeline.script;
    Settings settings = simulator.settings();
    script.direct_view(settings, instant.time);
    if (schedule_.options().duration || schedule_.options().loops) {
        // The camera circles a frozen world as it would one at the usual speed.
        const double frozen_turns = script.clock.stands_still() ? View{}.speed * instant.time : 0;
        const double turns = static_cast<double>(instant.generation) - instant.earlier_share + frozen_turns;
        settings.view.camera.yaw += std::exchange(settings.view.orbit, 0) * turns;
    }
    return settings;
}

/// In a loop, any setting that would end on another value than it starts with glides back during the last third. A
/// camera that circles does so a whole number of times.
void Projector::ease_back_to_start(Settings& settings, const Simulator& simulator, double progress) const {
    Settings first = directed(simulator, schedule_.instant(0));
    Settings last = directed(simulator, schedule_.end());
    const double turned = last.view.camera.yaw - first.view.camera.yaw;
    if (const double rounds = 360 * std::round(turned / 360); rounds != 0) {
        settings.view.camera.yaw += (rounds - turned) * progress;
        first.view.camera.yaw = last.view.camera.yaw = settings.view.camera.yaw;
    }
    for (const SettingValue& value : differences(last, first)) {
        value.setting->type.glide(settings, Settings(settings), first, eased(Ease::smooth, 3 * progress - 2));
    }
}

View Projector::view_at(const Simulator& simulator, const Instant& instant) {
    Settings settings = directed(simulator, instant);
    if (schedule_.options().loops) {
        ease_back_to_start(settings, simulator, static_cast<double>(taken_) / static_cast<double>(schedule_.frames()));
    }
    simulator.scene().timeline.script.pulse_view(settings, instant.time);
    View& view = settings.view;
    view.camera.yaw = std::fmod(view.camera.yaw, 360);
    if (takes_pictures_ && simulator.frames_by_itself(view)) {
        const Box cells = simulator.engine().bounds();
        return framer_.follow(view, cells.empty() && taken_ == 0 ? simulator.subject() : cells);
    }
    if (instant.earlier_share > 0 && simulator.world().is_unbounded() &&
        view.frame) { // Or each generation would be fitted by itself.
        const Placement fitted = place(view, simulator.subject(), *view.frame);
        view.zoom = fitted.zoom / zoom_scale(view, *view.frame);
        view.center =
            fitted.cell_at({static_cast<double>(view.frame->width) / 2, static_cast<double>(view.frame->height) / 2});
    }
    return view;
}

} // namespace chromalife::film
