#include "simulation/opengl/compute_engines.hpp"

#include "engine/cells/gpu/gpu_engine.hpp"
#include "engine/cells/gpu/pool.hpp"
#include "engine/cells/gpu/textbook_engine.hpp"
#include "engine/cells/lenia_gpu/tile_engine.hpp"
#include "engine/plane/steppers.hpp"

namespace chromalife::compute {

std::unique_ptr<Engine> make_gpu_engine(const World& world, const EngineOptions& options, const gl::Device& device) {
    if (world.has_levels()) {
        return std::make_unique<lenia_gpu::TileEngine>(world, options, device);
    }
    return std::make_unique<gpu::GpuEngine>(world, options, device);
}

std::unique_ptr<Engine> make_textbook_engine(const World& world, const EngineOptions& options,
                                             const gl::Device& device) {
    return std::make_unique<gpu::TextbookEngine>(world, device, options.progress);
}

Footprint footprint(const EngineOptions& options, const gl::Device& device) {
    const Capacity capacity = gpu::GpuEngine::capacity(device, options.fuse.value_or(1));
    return [options, of_bits = least_footprint(options, capacity)](const World& world) {
        return world.has_levels() ? lenia_gpu::TileEngine::bytes_needed(world, options) : of_bits(world);
    };
}

plane::TileCells::MakePool pool_maker(const World& world, const Rule& rule, const EngineOptions& options,
                                      const gl::Device& device) {
    const bool has_pool = plane::suits_pool(world, options) && gpu::takes_flat_step(rule);
    return has_pool ? gpu::pool_maker(rule, options, device) : nullptr;
}

} // namespace chromalife::compute
