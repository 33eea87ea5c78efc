#include "bench/workload.hpp"

#include "engine/packed/packed_engine.hpp"

#include <cmath>

namespace chromalife::bench {
namespace {

constexpr Frame frame{1920, 1080};

Settings settings_for(Settings settings, Mode mode) {
    if (mode == Mode::cells || !settings.world.has_trails()) {
        settings.world.trail = mode == Mode::cells ? TrailMode::off : TrailMode::state;
    }
    settings.view.zoom = mode == Mode::view ? std::optional(1.0) : std::nullopt;
    return settings;
}

} // namespace

Workload::Workload(Settings settings, const EngineOptions& options, Mode mode, gl::LazyContext& context)
    : mode_(mode), simulator_(settings_for(std::move(settings), mode), options, context) {
    if (draws(mode)) {
        static_cast<void>(context.device_for("a mode that draws"));
        frame_ = gl::Texture("frame", gl::rgba8, gl::ivec(frame.width, frame.height, 1));
    }
}

double Workload::run(std::int64_t generations) {
    return seconds_for([&] {
        const std::int64_t at_once = mode_ == Mode::batch || mode_ == Mode::cells ? generations : 1;
        for (std::int64_t done = 0; done < generations; done += at_once) {
            simulator_.advance(at_once);
            if (draws(mode_)) {
                const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER, frame_, 0);
                simulator_.draw(simulator_.view(), frame);
                glFinish();
            } else {
                engine().finish();
            }
        }
    });
}

std::int64_t Workload::warm_up(double seconds) {
    // Where folding is put off, only whole batches pay their fair share of it.
    const auto* const packed = dynamic_cast<const PackedEngine*>(&engine());
    const std::int64_t unit =
        packed != nullptr && (mode_ == Mode::batch || mode_ == Mode::view) ? packed->plan().batch : 1;
    run(unit);
    for (std::int64_t generations = unit;; generations *= 4) {
        if (const double taken = run(generations); taken > seconds / 8) {
            return round_up(std::llround(std::ceil(static_cast<double>(generations) * seconds / taken)), unit);
        }
    }
}

Timing Workload::time(std::int64_t generations, int runs) {
    std::vector<double> seconds(runs);
    std::ranges::generate(seconds, [&] { return run(generations); });
    std::ranges::sort(seconds);
    const double median = seconds[runs / 2];
    return {generations, median, (seconds.back() - seconds.front()) / median, runs};
}

std::optional<double> Workload::bytes_per_generation() const {
    const World& world = engine().world();
    const auto cells = static_cast<double>(world.size.cells());
    if (draws(mode_) || world.radius() > 1 || world.most_states() > 2 ||
        simulator_.engine_options().kind == EngineKind::reference) {
        return std::nullopt;
    }
    const auto* const packed = dynamic_cast<const PackedEngine*>(&engine());
    if (packed == nullptr) {
        return cells * 2 * (world.has_trails() ? 4 + 16 : 4);
    }
    // The step reads and writes a bit. The fold reads it again, and reads and writes a float once in a batch.
    const double batch = mode_ == Mode::live ? 1 : packed->plan().batch;
    return cells * channel_count * (world.has_trails() ? 3.0 / 8 + 2 * 4 / batch : 2.0 / 8);
}

} // namespace chromalife::bench
