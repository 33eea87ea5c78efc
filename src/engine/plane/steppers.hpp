#pragma once

#include "engine/cells/cpu/threads.hpp"
#include "engine/cells/packed/packed_engine.hpp"
#include "engine/plane/page.hpp"

namespace chromalife::plane {

/// Runs each page where it lies, on a thread of its own.
[[nodiscard]] std::unique_ptr<PageStepper> make_cpu_stepper(const World& world, const Rule& rule, cpu::Threads threads);

using MakeEngine = std::function<std::unique_ptr<PackedEngine>(const World&)>;

/// Lays pages end to end in the three channels of a bounded engine, the *atlas*, which a device runs all at once.
[[nodiscard]] std::unique_ptr<PageStepper> make_atlas_stepper(const World& world, const Rule& rule,
                                                              MakeEngine make_engine);

} // namespace chromalife::plane
