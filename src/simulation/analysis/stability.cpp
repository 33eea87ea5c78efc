#include "simulation/analysis/stability.hpp"

#include "simulation/simulator/stride_runner.hpp"

namespace chromalife::analysis {

Disturbance disturbance(const Scene& scene, std::int64_t first) {
    Settings settings = scene.settings;
    for (const Keyframe& keyframe : scene.timeline.upcoming) {
        if (keyframe.generation > first) {
            return Disturbance::keyframe;
        }
        settings = after(settings, keyframe);
    }
    if (settings.world.rain > 0 || scene.timeline.script.brings_rain()) {
        return Disturbance::rain;
    }
    const auto moves_parameter = [](const Pulse& pulse) {
        return pulse.loudness && !pulse.loud.world.parameters.empty();
    };
    if (settings.world.reads_time() || std::ranges::any_of(scene.timeline.script.pulses, moves_parameter)) {
        return Disturbance::program;
    }
    if (settings.world.stencils.has_videos()) {
        return Disturbance::video;
    }
    return settings.world.stencils.emitter ? Disturbance::emitter : Disturbance::none;
}

StabilityWatch::StabilityWatch(const Simulator& simulator, std::int64_t generations, Heartbeat heartbeat)
    : first_(simulator.generation()), scout_(simulator, {0, 1, 2}, CycleFinder::marks, std::move(heartbeat)),
      finder_(scout_, Likeness::in_place, generations) {}

std::int64_t StabilityWatch::free_generations(std::int64_t generation) try {
    const std::int64_t done = generation - first_;
    if (done == finder_.cleared() && !finder_.is_done()) {
        finder_.search_further();
    }
    const std::optional<Cycle>& cycle = finder_.cycle();
    if (cycle && done == cycle->first_repeat()) {
        cycle_ = {first_ + cycle->start, cycle->period};
    }
    return (cycle ? cycle->first_repeat() : finder_.cleared()) - done;
} catch (const Canceled&) {
    return 0;
}

PerChannel<std::optional<Cycle>> StabilityWatch::cycles_of_channels(std::int64_t generation) {
    PerChannel<std::optional<Cycle>> cycles{cycle_, cycle_, cycle_};
    const World& world = scout_.engine().world();
    const bool are_apart = !world.is_coupled();
    for (int channel = 0; are_apart && channel < channel_count; ++channel) {
        scout_.heed_only(channel);
        CycleFinder finder(scout_, Likeness::in_place, generation - first_);
        while (!finder.is_done()) {
            finder.search_further();
        }
        const std::optional<Cycle>& own = finder.cycle();
        cycles[channel] = own && first_ + own->first_repeat() <= generation
                              ? std::optional(Cycle{first_ + own->start, own->period})
                              : std::nullopt;
    }
    return cycles;
}

} // namespace chromalife::analysis
