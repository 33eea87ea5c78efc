#pragma once

#include "engine/cells/cpu/threads.hpp"
#include "engine/cells/packed/packed_engine.hpp"
#include "engine/plane/page.hpp"

namespace chromalife::plane {

/// Runs each page where it lies, on a thread of its own. It is for a channel that runs by itself.
[[nodiscard]] std::unique_ptr<PageStepper> make_cpu_stepper(const World& world, const Rule& rule, cpu::Threads threads);

/// Whether a channel's cells may be left to a BlockPool.
[[nodiscard]] inline bool suits_pool(const World& world, const EngineOptions& options) {
    return options.sleeps() && world.topology().x.is_infinite && world.topology().y.is_infinite &&
           !world.runs_channels_together();
}

/// For a rule that cpu::can_step_blocks().
[[nodiscard]] std::unique_ptr<BlockPool> make_cpu_pool(const Rule& rule, cpu::Threads threads, std::int64_t most_bytes);

using MakeEngine = std::function<std::unique_ptr<Engine>(const World&)>;

/// Lays pages end to end in a bounded engine, the *atlas*, which runs them all at once. A channel that runs by itself
/// has the use of all three of its channels.
[[nodiscard]] std::unique_ptr<PageStepper> make_atlas_stepper(const World& world, const Rule& rule,
                                                              MakeEngine make_engine);

} // namespace chromalife::plane
