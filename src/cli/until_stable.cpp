#include "cli/until_stable.hpp"

#include "core/base/text.hpp"
#include "simulation/simulator/stride_runner.hpp"
#include "system/platform/interrupts.hpp"

#include <fmt/format.h>

namespace chromalife::cli {
namespace {

void check_can_become_stable(const Scene& scene, std::int64_t first) {
    using analysis::Disturbance;
    switch (analysis::disturbance(scene, first)) {
    case Disturbance::none:
        return;
    case Disturbance::keyframe:
        throw InputError(fmt::format(
            "--until-stable: the scene has a keyframe still to come, at generation {}; run "
            "past the last with -o NAME.clife, and go on from that",
            std::ranges::upper_bound(scene.timeline.upcoming, first, {}, &Keyframe::generation)->generation));
    case Disturbance::rain:
        throw InputError("--until-stable: cells never settle while it rains; give --rain 0");
    case Disturbance::program:
        throw InputError(
            "--until-stable: cells need never settle under a program that reads random(), the generation or a pulse");
    case Disturbance::video:
        throw InputError("--until-stable: cells need never settle under a video; give a picture in its place");
    case Disturbance::emitter:
        throw InputError("--until-stable: cells need never settle under --emit; leave out one of them");
    }
}

} // namespace

UntilStable::UntilStable(const Scene& scene, bool is_wanted, std::int64_t first, std::int64_t generations)
    : is_wanted_(is_wanted), generations_(generations) {
    if (is_wanted) {
        check_can_become_stable(scene, first);
    }
}

void UntilStable::begin(const Simulator& simulator) {
    if (!is_wanted_) {
        return;
    }
    const auto heed_interrupts = [](std::int64_t) {
        if (platform::pending_interrupt() != 0) {
            throw Canceled();
        }
    };
    reading_at("--until-stable runs a second copy of the cells",
               [&] { watch_.emplace(simulator, generations_, heed_interrupts); });
}

} // namespace chromalife::cli
