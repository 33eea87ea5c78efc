#include "simulation/opengl/opengl_backends.hpp"

#include "engine/cells/fragment/fragment_engine.hpp"
#include "engine/plane/steppers.hpp"
#include "render/painter.hpp"
#include "simulation/opengl/compute_engines.hpp"

namespace chromalife {
namespace {

using FindDevice = std::function<const gl::Device&()>;

/// It runs compute shaders where the device has them, and otherwise fragment shaders.
Backend gpu_backend(const std::function<Processor()>& processor, const FindDevice& device) {
    const auto make = [=](const World& world, const EngineOptions& options) -> std::unique_ptr<Engine> {
        if (device().has_compute) {
            return compute::make_gpu_engine(world, options, device());
        }
        return std::make_unique<fragment::FragmentEngine>(world, options, device());
    };
    const auto memory = [=](const EngineOptions& options) {
        const gl::Device& own = device();
        return EngineMemory{own.has_compute ? compute::footprint(options, own) : fragment::footprint(options),
                            own.free_bytes(), own.is_software};
    };
    const auto make_tiles = [=](const World& world, const Rule& rule, const EngineOptions& options,
                                std::int64_t most_bytes) {
        const auto make_atlas = [=](const World& atlas) { return make(atlas, options); };
        return std::make_unique<plane::TileCells>(
            world, rule, plane::make_atlas_stepper(world, rule, make_atlas),
            device().has_compute ? compute::pool_maker(world, rule, options, device()) : nullptr,
            most_bytes / channel_count);
    };
    return {
        .kind = EngineKind::gpu,
        .processor = processor,
        .make = make,
        .memory = memory,
        .make_sparse = make_tiles,
        .why_not = [=](const World& world) { return device().has_compute ? "" : fragment::why_not(world, device()); }};
}

/// `device` is called only where the processor has no shortcoming.
std::vector<Backend> all_backends(const std::function<Processor(EngineKind)>& processor, const FindDevice& device) {
    std::vector<Backend> all = host_backends();
    all.push_back(gpu_backend([=] { return processor(EngineKind::gpu); }, device));
    all.push_back({.kind = EngineKind::textbook,
                   .processor = [=] { return processor(EngineKind::textbook); },
                   .make =
                       [=](const World& world, const EngineOptions& options) {
                           return compute::make_textbook_engine(world, options, device());
                       }});
    return all;
}

std::vector<Backend> backends_in(gl::LazyContext& context) {
    const auto processor = [&](EngineKind kind) -> Processor {
        const gl::Device* const device = context.device();
        if (device == nullptr || (kind == EngineKind::textbook && !device->has_compute)) {
            return {.name = "", .shortcoming = context.shortcoming()};
        }
        return {.name = device->name,
                .is_software = device->is_software,
                .advice = device->is_software ? context.advice() : ""};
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
    return all_backends([=](EngineKind) { return Processor{device->name, device->is_software}; },
                        [=]() -> const gl::Device& { return *device; });
}

} // namespace chromalife
