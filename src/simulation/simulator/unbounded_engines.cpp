#include "core/world/forgetting.hpp"
#include "engine/cells/cpu/cpu_engine.hpp"
#include "engine/cells/gpu/gpu_engine.hpp"
#include "engine/cells/hashlife/cells.hpp"
#include "engine/cells/reference/unbounded_reference.hpp"
#include "engine/plane/steppers.hpp"
#include "engine/plane/tile_cells.hpp"
#include "engine/trails/all_trails_engine.hpp"
#include "engine/trails/plane_in_view_engine.hpp"
#include "simulation/simulator/engines.hpp"
#include "system/platform/machine.hpp"

#include <fmt/format.h>

namespace chromalife {
namespace {

plane::Storage storage_for(EngineKind kind, const EngineOptions& options, const gl::Device* device,
                           std::int64_t most_bytes) {
    return {kind, [=](const World& world, const Rule& rule) -> std::unique_ptr<plane::SparseCells> {
                if (kind == EngineKind::hashlife) {
                    // Channels with one rule share their nodes.
                    return hashlife::make_cells(rule, most_bytes / (world.has_one_rule() ? 1 : channel_count));
                }
                const auto make_atlas = [=](const World& atlas) {
                    return std::make_unique<gpu::GpuEngine>(atlas, options, *device);
                };
                const cpu::Threads threads = cpu::threads_for(options);
                return std::make_unique<plane::TileCells>(world, rule,
                                                          kind == EngineKind::gpu
                                                              ? plane::make_atlas_stepper(world, rule, make_atlas)
                                                              : plane::make_cpu_stepper(world, rule, threads),
                                                          most_bytes / channel_count);
            }};
}

} // namespace

bool keeps_all_unbounded_trails(const World& world, const EngineOptions& options) {
    return world.has_trails() && options.kind != EngineKind::hashlife &&
           options.keep_trails.value_or(forgets_soon(world) ? KeepTrails::view : KeepTrails::all) == KeepTrails::all;
}

std::unique_ptr<Engine> make_unbounded_engine(const World& world, const EngineOptions& options,
                                              const gl::Device* device) try {
    // The rest is for trails, outputs and other programs.
    const std::int64_t most_bytes = options.most_bytes.value_or(platform::free_memory() / 2);
    if (options.kind == EngineKind::reference) {
        return std::make_unique<UnboundedReference>(world, most_bytes);
    }
    if (world.soup.density > 0) { // At once, and not when the soup has filled the memory.
        require_memory(world, [](const World& one) { return 8 * CellCopy::bytes_needed(one); }, most_bytes);
    }
    const bool keeps_all = keeps_all_unbounded_trails(world, options);
    std::optional<plane::Storage> rival;
    if (options.rival && !keeps_all) {
        rival = storage_for(*options.rival, options, device, most_bytes);
    }
    auto cells = std::make_unique<plane::PlaneEngine>(without_trails(world), options,
                                                      storage_for(options.kind, options, device, most_bytes), rival);
    if (keeps_all) {
        EngineOptions in_memory = options;
        in_memory.kept_cells = most_bytes / 2 / (channel_count * Index{sizeof(float)});
        return std::make_unique<in_view::AllTrailsEngine>(world, in_memory, std::move(cells));
    }
    if (world.has_trails()) {
        EngineOptions rerunning = options;
        rerunning.heartbeat = options.rebuilding_heartbeat;
        const auto make_cells = [=](const World& bare, EngineKind kind) {
            return std::make_unique<plane::PlaneEngine>(
                bare, rerunning, storage_for(kind, rerunning, device, most_bytes / 2), std::nullopt);
        };
        return std::make_unique<in_view::PlaneInViewEngine>(world, options, std::move(cells), make_cells);
    }
    return cells;
} catch (const Outgrown& error) { // It has not begun, so the input is at fault.
    throw InputError(error.what());
}

} // namespace chromalife
