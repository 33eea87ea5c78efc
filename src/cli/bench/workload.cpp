#include "cli/bench/workload.hpp"

#include "simulation/opengl/opengl_backends.hpp"
#include "system/gl/fence.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <cmath>

namespace chromalife::bench {
namespace {

constexpr Frame frame{1920, 1080};

Settings settings_for(Settings settings, Mode mode) {
    if (settings.world.is_unbounded()) {
        throw InputError("bench counts the cells of a bounded world; time an infinite one with run --json");
    }
    if (!has_trails(mode) || !settings.world.has_trails()) {
        settings.world.trail = has_trails(mode) ? TrailMode::state : TrailMode::off;
    }
    settings.view.zoom = mode == Mode::view ? std::optional(1.0) : std::nullopt;
    return settings;
}

EngineOptions options_for(EngineOptions options, Mode mode) {
    if (options.keep_trails == KeepTrails::view && !draws(mode) && has_trails(mode)) {
        throw InputError(
            fmt::format("--keep-trails view never completes all trails, as the mode {} does; time it with --mode view",
                        to_string(mode)));
    }
    options.keep_trails = options.keep_trails.value_or(KeepTrails::all);
    options.sleep = options.sleep.value_or(mode == Mode::settled);
    options.may_leap = mode == Mode::leap;
    return options;
}

} // namespace

Workload::Workload(Settings settings, const EngineOptions& options, Mode mode, OpenGlBackends& context)
    : mode_(mode), simulator_(settings_for(std::move(settings), mode), options_for(options, mode), context) {
    if (draws(mode)) {
        static_cast<void>(context.device_for("a mode that draws"));
        frame_ = gl::Texture("frame", gl::rgba8, gl::ivec(frame.width, frame.height, 1));
    }
    if (options.tunes_at_once && mode != Mode::settled && runs_unbroken(mode)) {
        tune();
    }
}

void Workload::tune() {
    if (!engine().method().is_tuning) {
        return;
    }
    // A slow device is timed well enough by the shortest batch that counts.
    const int shortest = std::max(shortest_tuned_run, engine().method().fuse.value_or(1));
    for (int generations = shortest; engine().method().is_tuning;) {
        const double seconds = seconds_for([&] { engine().advance(generations); });
        generations = seconds < 1e-3 * generations ? max_batch : shortest;
    }
    simulator_.back_to_start();
}

double Workload::run(std::int64_t generations) {
    return seconds_for([&] {
        if (runs_unbroken(mode_)) {
            simulator_.advance(generations);
            engine().finish();
        } else {
            run_frames(generations);
        }
    });
}

void Workload::run_frames(std::int64_t frames) {
    const bool uses_device = draws(mode_) || runs_on_device(simulator_.engine_options().kind);
    // As in the window. Waiting for each frame would time a card's latency, and not its work.
    gl::FramesInFlight in_flight;
    for (std::int64_t done = 0; done < frames; ++done) {
        simulator_.advance(1);
        if (draws(mode_)) {
            const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER, frame_, 0);
            simulator_.draw(simulator_.view(), frame, TrailWait::on_screen);
        } else {
            engine().complete_trails();
        }
        if (uses_device) {
            done + 1 < frames ? in_flight.end_frame() : in_flight.drain();
        }
    }
}

std::int64_t Workload::warm_up(double seconds) {
    const EngineKind kind = simulator_.engine_options().kind;
    if (mode_ == Mode::leap && (kind == EngineKind::gpu || kind == EngineKind::cpu)) {
        return leap_generations * std::max<std::int64_t>(1, std::llround(seconds / run(leap_generations)));
    }
    if (mode_ == Mode::settled) {
        run(std::max<std::int64_t>(0, settling_generations - engine().generation()));
        constexpr std::int64_t trial = 96;
        return std::clamp<std::int64_t>(std::llround(trial * seconds / run(trial)), trial, settling_generations);
    }
    // Where folding is put off, only whole batches pay their fair share of it. And only whole passes are fused.
    const std::int64_t unit = mode_ == Mode::cells ? method().fuse.value_or(1) : method().batch;
    run(unit);
    for (std::int64_t generations = unit;; generations *= 4) {
        if (const double taken = run(generations); taken > seconds / 8) {
            return round_up(std::llround(std::ceil(static_cast<double>(generations) * seconds / taken)), unit);
        }
    }
}

Timing Workload::time(std::int64_t generations, int runs) {
    const auto generations_stepped = [&] {
        return engine().share_stepped() * static_cast<double>(engine().generation());
    };
    const double stepped_before = mode_ == Mode::settled ? generations_stepped() : 0;
    std::vector<double> seconds(runs);
    std::ranges::generate(seconds, [&] { return run(generations); });
    std::ranges::sort(seconds);
    const double median = seconds[runs / 2];
    Timing timing{generations, median, seconds.front(), seconds.back(), runs};
    if (mode_ == Mode::settled) {
        timing.share_stepped =
            std::max(0.0, (generations_stepped() - stepped_before) / static_cast<double>(runs * generations));
    }
    return timing;
}

std::optional<double> Workload::bytes_per_generation() const {
    const World& world = engine().world();
    const auto cells = static_cast<double>(world.size.cells());
    if (draws(mode_) || mode_ == Mode::leap || mode_ == Mode::settled || world.radius() > 1 ||
        world.most_states() > 2 || simulator_.engine_options().kind == EngineKind::reference) {
        return std::nullopt;
    }
    if (simulator_.engine_options().kind == EngineKind::textbook) {
        return cells * 2 * (world.has_trails() ? 4 + 16 : 4);
    }
    // A pass reads a bit and writes one, or with trails one for each of its generations. The fold reads those again,
    // and reads and writes a float once in a batch.
    const Method method = this->method();
    const double fuse = method.fuse.value_or(1);
    const double bits = world.has_trails() ? 1 / fuse + 2 + 2.0 * 32 / method.batch : 2 / fuse;
    return cells * channel_count * bits / 8;
}

Method Workload::method() const {
    Method method = engine().method();
    if (!runs_unbroken(mode_)) {
        method = {.batch = mode_ == Mode::view ? method.batch : 1,
                  .fuse = method.fuse ? std::optional(1) : std::nullopt};
    }
    return method;
}

} // namespace chromalife::bench
