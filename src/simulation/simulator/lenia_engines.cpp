#include "engine/cells/lenia_cpu/block_engine.hpp"
#include "engine/cells/lenia_gpu/tile_engine.hpp"
#include "engine/cells/packed/plan.hpp"
#include "engine/cells/reference/lenia_reference.hpp"
#include "simulation/simulator/engines.hpp"
#include "system/platform/machine.hpp"

#include <stdexcept>

namespace chromalife {

std::unique_ptr<Engine> make_lenia_engine(const World& world, const EngineOptions& options, const gl::Device* device) {
    switch (options.kind) {
    case EngineKind::gpu:
        return std::make_unique<lenia_gpu::TileEngine>(world, options, *device);
    case EngineKind::cpu:
        return std::make_unique<lenia_cpu::BlockEngine>(world, options);
    case EngineKind::reference:
        require_memory(world, LeniaReference::bytes_needed, options.share_of(platform::free_memory()));
        return std::make_unique<LeniaReference>(world);
    case EngineKind::textbook:
    case EngineKind::hashlife:
    case EngineKind::automatic:
        break;
    }
    throw std::logic_error("no engine has been chosen");
}

} // namespace chromalife
