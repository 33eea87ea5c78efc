#include "engine/conformance/contenders.hpp"

#include "core/world/support.hpp"
#include "engine/cells/cpu/kernels.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "support/worlds.hpp"

#include <hwy/highway.h>

namespace chromalife::test {
namespace {

bool suits_textbook(const World& world) {
    return world.size.longest_side() <= 16384 && suits(world, Way::textbook);
}

void check_mixed(Engine& engine, Mixed wanted) {
    const Population population = engine.population();
    const auto mixed = std::ranges::count_if(
        population, [&](Index cells) { return cells > 0 && cells < engine.world().size.cells(); });
    INFO("the populations are " << population[0] << ", " << population[1] << " and " << population[2]);
    CHECK(mixed >= (wanted == Mixed::every_channel ? channel_count : (wanted == Mixed::some_channel ? 1 : 0)));
}

} // namespace

void Contenders::conform(const std::string& settings, const Script& script, const Conditions& conditions) const {
    INFO(settings.substr(0, 500));
    conform(world_of(settings), script, conditions);
}

void Contenders::conform(const World& world, const Script& script, const Conditions& conditions) const {
    if (!gpu_runs(world)) {
        CHECK_THROWS_WITH(make_engine(world, {.kind = EngineKind::gpu}, &device()), mentions("use --engine cpu"));
        return;
    }
    const auto expected = make_engine(world, {.kind = EngineKind::reference}, nullptr);
    script(*expected);
    check_mixed(*expected, conditions.mixed);

    const auto compare = [&](EngineKind kind, const gl::Device& device, int threads, const std::string& variant) {
        INFO("on " << to_string(kind) << ' ' << variant);
        const auto engine = make_engine(
            world, {kind, conditions.batch, conditions.tile, threads, conditions.fuse.value_or(1)}, &device);
        script(*engine);
        CHECK(engine->population() == expected->population());
        CHECK_THAT(first_difference(*engine, *expected), is_empty());
    };

    if (!device().has_compute) {
        compare(EngineKind::gpu, device(), 1, "in fragment shaders");
        return;
    }
    // Strips, lanes and tiles are sized from the device, so each kind of device takes its own path through the shaders.
    for (const bool is_software : {true, false}) {
        gl::Device posing = device();
        posing.is_software = is_software;
        compare(EngineKind::gpu, posing, 1, is_software ? "sized for software" : "sized for hardware");
    }
    if (conditions.fuse) { // The other engines know nothing of it.
        return;
    }
    if (suits_textbook(world)) {
        compare(EngineKind::textbook, device(), 1, "");
    }
    if (is_second_driver()) {
        return;
    }
    int threads = 0;
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        compare(EngineKind::cpu, device(), 3 - threads++ % 3, cpu::simd_name());
    }
    hwy::SetSupportedTargetsForTest(0);
}

void Contenders::conform(const std::string& settings, int generations, const Conditions& conditions) const {
    conform(settings, [=](Engine& engine) { engine.advance(generations); }, conditions);
}

} // namespace chromalife::test
