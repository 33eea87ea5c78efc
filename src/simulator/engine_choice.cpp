#include "simulator/engine_choice.hpp"

#include "simulator/engines.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {

EngineKind choose_engine(EngineKind wanted, gl::LazyContext& context, std::vector<std::string>& notices) {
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
            fmt::format("{} is a software renderer, not a GPU; --engine cpu is faster here", context.device()->name));
        if (std::string advice = context.advice(); !advice.empty()) {
            notices.push_back(std::move(advice));
        }
    }
    return context.has_compute() ? EngineKind::gpu : EngineKind::cpu;
}

} // namespace chromalife
