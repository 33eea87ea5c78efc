#include "simulator/engines.hpp"

#include "engine/cpu/cpu_engine.hpp"
#include "engine/gpu/gpu_engine.hpp"
#include "engine/gpu/textbook_engine.hpp"
#include "engine/reference/reference_engine.hpp"
#include "platform/machine.hpp"

namespace chromalife {

std::unique_ptr<Engine> make_engine(const World& world, const EngineOptions& options, const gl::Device* device) {
    validate(world);
    switch (options.kind) {
    case EngineKind::gpu:
        return std::make_unique<gpu::GpuEngine>(world, options, *device);
    case EngineKind::textbook:
        return std::make_unique<gpu::TextbookEngine>(world, *device);
    case EngineKind::cpu:
        return std::make_unique<cpu::CpuEngine>(world, options);
    case EngineKind::reference:
        require_memory(world, ReferenceEngine::bytes_needed, platform::free_memory());
        return std::make_unique<ReferenceEngine>(world);
    case EngineKind::automatic:
        break;
    }
    throw std::logic_error("no engine has been chosen");
}

} // namespace chromalife
