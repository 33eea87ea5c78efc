#pragma once

#include "engine/plane/tile_cells.hpp"
#include "engine/registry/backend.hpp"
#include "system/gl/device.hpp"

/// The engines on a device that has compute shaders. A build for the browser has its own version, with none.
namespace chromalife::compute {

[[nodiscard]] std::unique_ptr<Engine> make_gpu_engine(const World& world, const EngineOptions& options,
                                                      const gl::Device& device);
[[nodiscard]] std::unique_ptr<Engine> make_textbook_engine(const World& world, const EngineOptions& options,
                                                           const gl::Device& device);
[[nodiscard]] Footprint footprint(const EngineOptions& options, const gl::Device& device);
/// Null where the blocks of an unbounded world cannot sleep on the device.
[[nodiscard]] plane::TileCells::MakePool pool_maker(const World& world, const Rule& rule, const EngineOptions& options,
                                                    const gl::Device& device);

} // namespace chromalife::compute
