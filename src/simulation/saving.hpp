#pragma once

#include "simulation/launch.hpp"

/// The files that carry a scene. Each appears whole or not at all.
namespace chromalife {

/// It reopens as its own simulation if the scene says all there is to say without naming a file.
void save_picture(Runner& runner, const Scene& scene, const std::filesystem::path& path);
void save_checkpoint(Engine& engine, const Scene& scene, const std::filesystem::path& path);

/// Throws an InputError if no scene leads to this world.
void check_scene_can_be_saved(const Scene& scene, const std::filesystem::path& path);
void save_scene(const Scene& scene, const std::filesystem::path& path);

} // namespace chromalife
