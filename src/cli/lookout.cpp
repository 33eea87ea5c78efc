#include "cli/lookout.hpp"

#include "base/text.hpp"
#include "cli/console.hpp"
#include "platform/interrupts.hpp"
#include "simulator/stepper.hpp"

#include <fmt/format.h>

namespace chromalife::cli {
namespace {

void check_can_become_stable(const Scene& scene, std::int64_t first) {
    using analysis::Restlessness;
    switch (analysis::restlessness(scene, first)) {
    case Restlessness::none:
        return;
    case Restlessness::keyframe:
        throw InputError(fmt::format(
            "--until-stable: the scene has a keyframe still to come, at generation {}; run "
            "past the last with -o NAME.clife, and go on from that",
            std::ranges::upper_bound(scene.timeline.upcoming, first, {}, &Keyframe::generation)->generation));
    case Restlessness::rain:
        throw InputError("--until-stable: cells never settle while it rains; give --rain 0");
    case Restlessness::emitter:
        throw InputError("--until-stable: cells need never settle under --emit; leave out one of them");
    }
}

/// Whether the world wraps, would run on the infinite plane too, and gains cells only beside others.
bool is_worth_watching(const World& world) {
    return world.edges == Edges::wrap && world.dimensions() == 2 && world.rain == 0 && world.stencils.empty() &&
           std::ranges::none_of(world.rules, &Rule::births_from_nothing);
}

/// Channels that are sure to stay equal count once.
std::vector<int> channels_to_watch(const ResolvedScene& scene) {
    const bool stay_equal = scene.settings.world.has_one_rule() && scene.timeline.upcoming.empty();
    std::vector<int> channels;
    for (const PlacedPattern& placed : scene.patterns) {
        channels.insert(channels.end(), placed.channels.begin(),
                        stay_equal ? placed.channels.begin() + 1 : placed.channels.end());
    }
    return channels;
}

} // namespace

Lookout::Lookout(const ResolvedScene& scene, bool until_stable, std::int64_t first, std::int64_t generations)
    : until_stable_(until_stable), generations_(generations) {
    if (until_stable) {
        check_can_become_stable(scene, first);
    }
    if (scene.is_on_unasked_torus) {
        edge_watch_.emplace(channels_to_watch(scene));
    }
}

void Lookout::begin(const Simulator& simulator, gl::LazyContext& context) {
    if (!until_stable_) {
        return;
    }
    const auto heed_interrupts = [](std::int64_t) {
        if (platform::pending_interrupt() != 0) {
            throw Canceled();
        }
    };
    reading_at("--until-stable runs a second copy of the cells",
               [&] { stability_.emplace(simulator, context, generations_, heed_interrupts); });
}

std::int64_t Lookout::free_generations(const Simulator& simulator) {
    const std::int64_t clear_of_edge = generations_clear_of_edge(simulator);
    return stability_ ? std::min(clear_of_edge, stability_->free_generations(simulator.generation())) : clear_of_edge;
}

std::int64_t Lookout::generations_clear_of_edge(const Simulator& simulator) {
    const World& world = simulator.world();
    const std::int64_t now = simulator.generation();
    if (!edge_watch_ || !is_worth_watching(world)) {
        edge_watch_.reset();
        return max_generation;
    }
    if (now >= next_look_at_edge_) {
        const std::int64_t to_edge = edge_watch_->generations_to_edge(simulator.engine());
        if (to_edge == 0) {
            print_notice(fmt::format("at generation {} the pattern reached the edge of the {} torus, where cells wrap "
                                     "around; --edges infinite lets it run free",
                                     now, to_string(world.size, 2)));
            edge_watch_.reset();
            return max_generation;
        }
        // A keyframe may bring a wider rule.
        const std::deque<Keyframe>& upcoming = simulator.scene().timeline.upcoming;
        next_look_at_edge_ = std::min(now + to_edge, upcoming.empty() ? max_generation : upcoming.front().generation);
    }
    return next_look_at_edge_ - now;
}

} // namespace chromalife::cli
