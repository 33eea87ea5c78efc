#pragma once

#include "engine/engine.hpp"
#include "simulation/scene/scene.hpp"

/// Bringing a resolved scene into an engine, which has been made or restarted with world_to_sow().
namespace chromalife {

/// The scene's world, but without its soup if the cells come from elsewhere.
[[nodiscard]] World world_to_sow(const ResolvedScene& scene);

/// Gives the engine the scene's own world, and shapes its soup or writes the patterns, the image or the checkpoint.
/// Adds a notice if the patterns or the image bring no cell to life. Returns how a checkpoint's trails fall short.
io::TrailGaps write_first_cells(const ResolvedScene& scene, Engine& engine, std::vector<std::string>& notices,
                                const ProgressSink& progress);

} // namespace chromalife
