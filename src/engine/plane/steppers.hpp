#pragma once

#include "engine/cells/cpu/threads.hpp"
#include "engine/cells/packed/packed_engine.hpp"
#include "engine/plane/page.hpp"

namespace chromalife::plane {

/// Runs each page where it lies, on a thread of its own. It is for a channel that runs by itself.
[[nodiscard]] std::unique_ptr<PageStepper> make_cpu_stepper(const World& world, const Rule& rule, cpu::Threads threads);

using MakeEngine = std::function<std::unique_ptr<Engine>(const World&)>;

/// Lays pages end to end in a bounded engine, the *atlas*, which runs them all at once. A channel that runs by itself
/// has the use of all three of its channels.
[[nodiscard]] std::unique_ptr<PageStepper> make_atlas_stepper(const World& world, const Rule& rule,
                                                              MakeEngine make_engine);

} // namespace chromalife::plane
