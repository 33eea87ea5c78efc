#pragma once

#include "cli/arguments.hpp"
#include "simulation/scene/scene.hpp"
#include "simulation/simulator/backends.hpp"

/// Each returns the exit status, or throws.
namespace chromalife::cli {

[[nodiscard]] int window_command(const Arguments& arguments);
[[nodiscard]] int run_command(const Arguments& arguments);
/// `run` with an engine that is made in another way. `check` may refuse the scene before any world is made.
[[nodiscard]] int run_with(const Arguments& arguments, const Backends::WorldMaker& make_world,
                           const std::function<void(const Scene&)>& check);
[[nodiscard]] int identify_command(const Arguments& arguments);
[[nodiscard]] int bench_command(const Arguments& arguments);
[[nodiscard]] int check_command(const Arguments& arguments);
[[nodiscard]] int info_command(const Arguments& arguments);
[[nodiscard]] int presets_command(const Arguments& arguments);

} // namespace chromalife::cli
