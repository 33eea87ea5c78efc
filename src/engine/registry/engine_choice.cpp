#include "engine/registry/engine_choice.hpp"

#include "core/world/support.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <utility>

namespace chromalife {
namespace {

bool runs_on_real_gpu(const World& world, const EngineRegistry& engines) {
    return engines.can_run(EngineKind::gpu, world) && !engines.processor(EngineKind::gpu).is_software;
}

EngineKind choose_dense_engine(EngineKind wanted, const World& world, const EngineRegistry& engines,
                               std::vector<std::string>& notices) {
    if (wanted != EngineKind::automatic) {
        if (runs_on_device(wanted) && !engines.can_run(wanted)) {
            throw Error(fmt::format("the {} engine needs OpenGL {}; {}; use --engine cpu, or update the driver",
                                    to_string(wanted), wanted == EngineKind::gpu ? "3.3" : "4.3",
                                    engines.processor(wanted).shortcoming));
        }
        return wanted;
    }
    const Processor gpu = engines.processor(EngineKind::gpu);
    if (!gpu.shortcoming.empty()) {
        notices.push_back(fmt::format("using the cpu engine, for want of OpenGL 3.3; {}", gpu.shortcoming));
    } else if (gpu.is_software) {
        notices.push_back(fmt::format("using the cpu engine, since {} is a software renderer, not a GPU", gpu.name));
        if (!gpu.advice.empty()) {
            notices.push_back(gpu.advice);
        }
    } else if (const std::string reason = engines.why_not(EngineKind::gpu, world); !reason.empty()) {
        notices.push_back("using the cpu engine: " + reason.substr(0, reason.rfind(';')));
    }
    return runs_on_real_gpu(world, engines) ? EngineKind::gpu : EngineKind::cpu;
}

} // namespace

EngineOptions choose_engine(EngineOptions wanted, const World& world, bool is_orderly, const EngineRegistry& engines,
                            std::vector<std::string>& notices) {
    if (wanted.kind != EngineKind::automatic || !world.is_unbounded()) {
        wanted.kind = choose_dense_engine(wanted.kind, world, engines, notices);
        return wanted;
    }
    // The cells of an unbounded world are read on the host, so only a large soup pays for their way back from the
    // device.
    const bool is_large_soup = !is_orderly && world.size.cells() >= Index{1} << 24;
    wanted.kind = is_large_soup && runs_on_real_gpu(world, engines) ? EngineKind::gpu : EngineKind::cpu;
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
