#include "simulation/simulator/engine_choice.hpp"

#include "core/world/support.hpp"
#include "simulation/simulator/engines.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <utility>

namespace chromalife {
namespace {

bool has_real_gpu(gl::LazyContext& context) {
    return context.has_compute() && !context.device()->is_software;
}

EngineKind choose_dense_engine(EngineKind wanted, gl::LazyContext& context, std::vector<std::string>& notices) {
    if (wanted != EngineKind::automatic) {
        if (runs_on_device(wanted) && !context.has_compute()) {
            throw Error(fmt::format("the {} engine needs OpenGL 4.3; {}; use --engine cpu, or update the driver",
                                    to_string(wanted), context.shortcoming()));
        }
        return wanted;
    }
    if (!context.has_compute()) {
        notices.push_back(fmt::format("using the cpu engine, for want of OpenGL 4.3; {}", context.shortcoming()));
    } else if (context.device()->is_software) {
        notices.push_back(
            fmt::format("using the cpu engine, since {} is a software renderer, not a GPU", context.device()->name));
        if (std::string advice = context.advice(); !advice.empty()) {
            notices.push_back(std::move(advice));
        }
    }
    return has_real_gpu(context) ? EngineKind::gpu : EngineKind::cpu;
}

} // namespace

EngineOptions choose_engine(EngineOptions wanted, const World& world, bool is_orderly, gl::LazyContext& context,
                            std::vector<std::string>& notices) {
    if (wanted.kind != EngineKind::automatic || !world.is_unbounded()) {
        wanted.kind = choose_dense_engine(wanted.kind, context, notices);
        return wanted;
    }
    // The cells of an unbounded world travel to the device and back, which only a large soup pays for.
    const bool is_large_soup = !is_orderly && world.size.cells() >= Index{1} << 24;
    wanted.kind = is_large_soup && has_real_gpu(context) ? EngineKind::gpu : EngineKind::cpu;
    if (!suits(world, Way::hashlife)) {
        return wanted;
    }
    if (keeps_all_unbounded_trails(world, wanted)) {
        if (is_orderly && !wanted.keep_trails) {
            notices.emplace_back("these trails forget too slowly for hashlife, so every generation is made; to jump, "
                                 "give --engine hashlife or --trail off");
        }
    } else {
        const EngineKind other = is_orderly ? std::exchange(wanted.kind, EngineKind::hashlife) : EngineKind::hashlife;
        wanted.rival = wanted.may_race ? std::optional(other) : std::nullopt;
    }
    return wanted;
}

} // namespace chromalife
