#include "engine/cells/cpu/block_page.hpp"
#include "engine/cells/cpu/cpu_engine.hpp"
#include "engine/cells/hashlife/cells.hpp"
#include "engine/cells/lenia_cpu/block_engine.hpp"
#include "engine/cells/reference/reference_engine.hpp"
#include "engine/cells/reference/unbounded_reference.hpp"
#include "engine/plane/steppers.hpp"
#include "engine/plane/tile_cells.hpp"
#include "engine/registry/backend.hpp"
#include "system/platform/machine.hpp"

namespace chromalife {
namespace {

Processor host_processor() {
    return {platform::processor_name()};
}

std::unique_ptr<Engine> make_cpu_engine(const World& world, const EngineOptions& options) {
    if (world.has_levels()) {
        return std::make_unique<lenia_cpu::BlockEngine>(world, options);
    }
    return std::make_unique<cpu::CpuEngine>(world, options);
}

EngineMemory cpu_memory(const EngineOptions& options) {
    const Capacity capacity = cpu::CpuEngine::capacity(options);
    const auto footprint = [of_bits = least_footprint(options, capacity),
                            threads = cpu::threads_for(options).most](const World& world) {
        return world.has_levels() ? lenia_cpu::BlockEngine::bytes_needed(world, threads) : of_bits(world);
    };
    return {footprint, capacity.free_bytes, true};
}

std::unique_ptr<plane::SparseCells> make_cpu_tiles(const World& world, const Rule& rule, const EngineOptions& options,
                                                   std::int64_t most_bytes) {
    EngineOptions of_atlas = options;
    of_atlas.most_bytes.reset(); // That is a limit on the tiles.
    const auto make_atlas = [=](const World& atlas) { return make_cpu_engine(atlas, of_atlas); };
    plane::TileCells::MakePool make_pool;
    if (plane::suits_pool(world, options) && cpu::can_step_blocks(rule)) {
        make_pool = [=] {
            return plane::make_cpu_pool(rule, cpu::threads_for(options), most_bytes / channel_count / 2);
        };
    }
    return std::make_unique<plane::TileCells>(world, rule,
                                              world.runs_channels_together()
                                                  ? plane::make_atlas_stepper(world, rule, make_atlas)
                                                  : plane::make_cpu_stepper(world, rule, cpu::threads_for(options)),
                                              make_pool, most_bytes / channel_count);
}

std::unique_ptr<Engine> make_reference(const World& world, const EngineOptions& options) {
    if (world.is_unbounded()) {
        return std::make_unique<UnboundedReference>(world, bytes_for_plane(options));
    }
    require_memory(world, ReferenceEngine::bytes_needed, options.share_of(platform::free_memory()));
    return std::make_unique<ReferenceEngine>(world);
}

std::unique_ptr<plane::SparseCells> make_hashlife_cells(const World& world, const Rule& rule,
                                                        const EngineOptions& /*options*/, std::int64_t most_bytes) {
    // Channels with one rule share their nodes.
    return hashlife::make_cells(rule, most_bytes / (world.has_one_rule() ? 1 : channel_count));
}

} // namespace

std::vector<Backend> host_backends() {
    return {{.kind = EngineKind::cpu,
             .processor = [] { return Processor{cpu::device_name()}; },
             .make = make_cpu_engine,
             .memory = cpu_memory,
             .make_sparse = make_cpu_tiles},
            {.kind = EngineKind::reference, .processor = host_processor, .make = make_reference},
            {.kind = EngineKind::hashlife,
             .processor = host_processor,
             .make = nullptr,
             .make_sparse = make_hashlife_cells}};
}

} // namespace chromalife
