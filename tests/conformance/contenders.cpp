#include "conformance/contenders.hpp"

#include "engine/cpu/kernels.hpp"
#include "simulator/engines.hpp"
#include "support/worlds.hpp"

#include <hwy/highway.h>

namespace chromalife::test {
namespace {

bool suits_textbook(const World& world) {
    return world.size.longest_side() <= 16384 && std::ranges::all_of(world.rules, [](const Rule& rule) {
               return rule.dimensions() == 2 && rule.radius() == 1 && rule.states == 2 && !rule.table;
           });
}

} // namespace

void Contenders::conform(const std::string& settings, const Script& script, const EngineOptions& base) const {
    const World world = world_of(settings);
    const auto expected = make_engine(world, {.kind = EngineKind::reference}, nullptr);
    script(*expected);

    const auto compare = [&](EngineKind kind, const gl::Device& device, int threads, const std::string& variant) {
        INFO(settings.substr(0, 500) << " on " << to_string(kind) << ' ' << variant);
        const auto engine = make_engine(world, {kind, base.batch, base.tile, threads}, &device);
        script(*engine);
        CHECK(engine->population() == expected->population());
        CHECK_THAT(first_difference(*engine, *expected), is_empty());
    };

    // Strips and tiles are sized from the device, so each kind of device takes its own path through the shaders.
    for (const bool is_software : {true, false}) {
        gl::Device posing = device();
        posing.is_software = is_software;
        compare(EngineKind::gpu, posing, 1, is_software ? "sized for software" : "sized for hardware");
    }
    if (suits_textbook(world)) {
        compare(EngineKind::textbook, device(), 1, "");
    }
    int threads = 0;
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        compare(EngineKind::cpu, device(), 3 - threads++ % 3, cpu::simd_name());
    }
    hwy::SetSupportedTargetsForTest(0);
}

void Contenders::conform(const std::string& settings, int generations, const EngineOptions& base) const {
    conform(settings, [=](Engine& engine) { engine.advance(generations); }, base);
}

} // namespace chromalife::test
