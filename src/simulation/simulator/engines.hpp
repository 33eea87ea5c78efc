#pragma once

#include "engine/cells/packed/plan.hpp"
#include "system/gl/device.hpp"

#include <memory>

namespace chromalife {

[[nodiscard]] constexpr bool runs_on_device(EngineKind kind) {
    return kind == EngineKind::gpu || kind == EngineKind::textbook;
}

/// Makes the engine that `options` names, which is not `automatic`. Only engines that run on it need a device.
[[nodiscard]] std::unique_ptr<Engine> make_engine(const World& world, const EngineOptions& options,
                                                  const gl::Device* device);

/// The same for a world with an infinite side. Throws an InputError that names another engine if this one cannot run
/// it.
[[nodiscard]] std::unique_ptr<Engine> make_unbounded_engine(const World& world, const EngineOptions& options,
                                                            const gl::Device* device);

/// The same for a world of Lenia's levels.
[[nodiscard]] std::unique_ptr<Engine> make_lenia_engine(const World& world, const EngineOptions& options,
                                                        const gl::Device* device);

/// Whether the unbounded engine stores every trail. By default it does only where they never forget.
[[nodiscard]] bool keeps_all_unbounded_trails(const World& world, const EngineOptions& options);

/// For a bounded world on the gpu or the cpu engine.
[[nodiscard]] bool has_room_for_all_trails(const World& world, const EngineOptions& options, const gl::Device* device);
/// Whether the trails that come into view can be rebuilt in a moment, and are likely to prove exact.
[[nodiscard]] bool rebuilds_trails_well(const World& world);
/// Whether a bounded world keeps only those, even where all would fit, since it is much larger than the screen.
[[nodiscard]] bool prefers_trails_in_view(const World& world, const EngineOptions& options);

/// The least memory for KeepTrails::view. The trails are in the host's, so they count only if the cells are too.
[[nodiscard]] Footprint footprint_in_view(const EngineOptions& options, const Capacity& capacity, bool is_in_host);

} // namespace chromalife
