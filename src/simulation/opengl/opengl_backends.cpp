#include "simulation/opengl/opengl_backends.hpp"

#include "engine/cells/gpu/gpu_engine.hpp"
#include "engine/cells/gpu/pool.hpp"
#include "engine/cells/gpu/textbook_engine.hpp"
#include "engine/cells/lenia_gpu/tile_engine.hpp"
#include "engine/plane/steppers.hpp"
#include "engine/plane/tile_cells.hpp"
#include "render/painter.hpp"

namespace chromalife {
namespace {

std::unique_ptr<Engine> make_gpu_engine(const World& world, const EngineOptions& options, const gl::Device& device) {
    if (world.has_levels()) {
        return std::make_unique<lenia_gpu::TileEngine>(world, options, device);
    }
    return std::make_unique<gpu::GpuEngine>(world, options, device);
}

EngineMemory gpu_memory(const EngineOptions& options, const gl::Device& device) {
    const Capacity capacity = gpu::GpuEngine::capacity(device, options.fuse.value_or(1));
    const auto footprint = [options, of_bits = least_footprint(options, capacity)](const World& world) {
        return world.has_levels() ? lenia_gpu::TileEngine::bytes_needed(world, options) : of_bits(world);
    };
    return {footprint, capacity.free_bytes, device.is_software};
}

/// `device` is called only where the processor has no shortcoming.
std::vector<Backend> all_backends(const std::function<Processor()>& processor,
                                  const std::function<const gl::Device&()>& device) {
    const auto make = [=](const World& world, const EngineOptions& options) {
        return make_gpu_engine(world, options, device());
    };
    const auto make_tiles = [=](const World& world, const Rule& rule, const EngineOptions& options,
                                std::int64_t most_bytes) {
        const auto make_atlas = [=](const World& atlas) { return make(atlas, options); };
        const bool has_pool = plane::suits_pool(world, options) && gpu::takes_flat_step(rule);
        return std::make_unique<plane::TileCells>(world, rule, plane::make_atlas_stepper(world, rule, make_atlas),
                                                  has_pool ? gpu::pool_maker(rule, options, device()) : nullptr,
                                                  most_bytes / channel_count);
    };
    const auto make_textbook = [=](const World& world, const EngineOptions& options) {
        return std::make_unique<gpu::TextbookEngine>(world, device(), options.progress);
    };
    std::vector<Backend> all = host_backends();
    all.push_back({.kind = EngineKind::gpu,
                   .processor = processor,
                   .make = make,
                   .memory = [=](const EngineOptions& options) { return gpu_memory(options, device()); },
                   .make_sparse = make_tiles});
    all.push_back({.kind = EngineKind::textbook, .processor = processor, .make = make_textbook});
    return all;
}

std::vector<Backend> backends_in(gl::LazyContext& context) {
    const auto processor = [&]() -> Processor {
        if (!context.has_compute()) {
            return {.name = "", .shortcoming = context.shortcoming()};
        }
        const gl::Device& device = *context.device();
        return {.name = device.name,
                .is_software = device.is_software,
                .advice = device.is_software ? context.advice() : ""};
    };
    return all_backends(processor, [&]() -> const gl::Device& { return context.device_for("the gpu engine"); });
}

} // namespace

OpenGlBackends::OpenGlBackends(std::optional<int> device_number, std::function<void()> before_opening, int turn)
    : LazyContext(device_number, std::move(before_opening), turn), Backends(backends_in(*this)) {}

OpenGlBackends::OpenGlBackends(gl::Device borrowed) : LazyContext(std::move(borrowed)), Backends(backends_in(*this)) {}

std::unique_ptr<Renderer> OpenGlBackends::make_renderer(Engine& engine, std::string_view purpose) {
    return std::make_unique<Painter>(engine, device_for(purpose));
}

std::vector<Backend> backends_on(const gl::Device* device) {
    if (device == nullptr) {
        return host_backends();
    }
    return all_backends([=] { return Processor{device->name, device->is_software}; },
                        [=]() -> const gl::Device& { return *device; });
}

} // namespace chromalife
