#include "engine/registry/engine_choice.hpp"

#include "core/world/support.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <utility>

namespace chromalife {
namespace {

bool is_real_gpu(const Processor& gpu) {
    return gpu.shortcoming.empty() && !gpu.is_software;
}

EngineKind choose_dense_engine(EngineKind wanted, const EngineRegistry& engines, std::vector<std::string>& notices) {
    if (wanted != EngineKind::automatic) {
        if (runs_on_device(wanted) && !engines.can_run(wanted)) {
            throw Error(fmt::format("the {} engine needs OpenGL 4.3; {}; use --engine cpu, or update the driver",
                                    to_string(wanted), engines.processor(wanted).shortcoming));
        }
        return wanted;
    }
    const Processor gpu = engines.processor(EngineKind::gpu);
    if (!gpu.shortcoming.empty()) {
        notices.push_back(fmt::format("using the cpu engine, for want of OpenGL 4.3; {}", gpu.shortcoming));
    } else if (gpu.is_software) {
        notices.push_back(fmt::format("using the cpu engine, since {} is a software renderer, not a GPU", gpu.name));
        if (!gpu.advice.empty()) {
            notices.push_back(gpu.advice);
        }
    }
    return is_real_gpu(gpu) ? EngineKind::gpu : EngineKind::cpu;
}

} // namespace

EngineOptions choose_engine(EngineOptions wanted, const World& world, bool is_orderly, const EngineRegistry& engines,
                            std::vector<std::string>& notices) {
    if (wanted.kind != EngineKind::automatic || !world.is_unbounded()) {
        wanted.kind = choose_dense_engine(wanted.kind, engines, notices);
        return wanted;
    }
    // The cells of an unbounded world are read on the host, so only a large soup pays for their way back from the
    // device.
    const bool is_large_soup = !is_orderly && world.size.cells() >= Index{1} << 24;
    wanted.kind = is_large_soup && is_real_gpu(engines.processor(EngineKind::gpu)) ? EngineKind::gpu : EngineKind::cpu;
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
