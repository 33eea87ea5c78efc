#include "core/base/dice.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "support/debug_context.hpp"
#include "support/pictures.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

constexpr Index laptop_pixels = Index{1280} * 800;

class Laptop : public DebugContext {
public:
    [[nodiscard]] Simulator start(const std::string& settings, EngineKind kind = EngineKind::cpu) {
        return {settings_of(settings), {.kind = kind, .screen_pixels = laptop_pixels}, context};
    }

    OpenGlBackends context{device()};
};

std::vector<float> trails_in(Engine& engine, const Box& box) {
    std::vector<float> trails(box.size.cells());
    engine.read_trails(1, box, trails);
    return trails;
}

} // namespace

TEST_CASE_METHOD(Laptop, "auto takes a real GPU, and never a software renderer") {
    for (const bool is_software : {true, false}) {
        gl::Device posing = device();
        posing.is_software = is_software;
        OpenGlBackends machine(posing);
        const Simulator simulator(settings_of("size=16"), {}, machine);
        CHECK(simulator.engine_options().kind == (is_software ? EngineKind::cpu : EngineKind::gpu));
    }
}

TEST_CASE("the window keeps only the trails in view of a world that is much larger than the screen") {
    const EngineOptions window{.screen_pixels = laptop_pixels};
    CHECK(prefers_trails_in_view(world_of("size=16384"), window));
    CHECK(prefers_trails_in_view(world_of("size=16384"), {.screen_pixels = Index{7680} * 4320}));
    CHECK(prefers_trails_in_view(world_of("size=16384 edges=klein"), window));
    CHECK_FALSE(prefers_trails_in_view(world_of("size=4096"), window));
    CHECK_FALSE(prefers_trails_in_view(world_of("size=16384"), {}));
    CHECK_FALSE(prefers_trails_in_view(world_of("size=16384"),
                                       {.keep_trails = KeepTrails::all, .screen_pixels = laptop_pixels}));
    // Those would have to be guessed.
    for (const char* rest : {"v0=0", "v0=0.0001"}) {
        INFO(rest);
        CHECK_FALSE(prefers_trails_in_view(world_of(std::string("size=16384 ") + rest), window));
    }
}

TEST_CASE_METHOD(Laptop, "such a world keeps its exact trails through a change of engine, and of rates") {
    const std::string settings = "size=8192x4224";
    const Box box{{8000, 4100}, {150, 90}};
    Simulator simulator = start(settings);
    Simulator expected(settings_of(settings), {EngineKind::cpu}, context);
    const auto advance_and_compare = [&](KeepTrails kept) {
        simulator.advance(3);
        expected.advance(3);
        CHECK(simulator.engine().kept_trails() == kept);
        CHECK((trails_in(simulator.engine(), box) == trails_in(expected.engine(), box)));
        CHECK(simulator.inexact_trails() == 0);
    };
    advance_and_compare(KeepTrails::view);
    simulator.use_engine(EngineKind::gpu);
    advance_and_compare(KeepTrails::view);
    simulator.use_engine(EngineKind::cpu);
    simulator.set("v0", "0");
    expected.set("v0", "0");
    advance_and_compare(KeepTrails::all);
}

TEST_CASE_METHOD(Laptop, "zoomed far out, the window shows where each color is active") {
    Simulator simulator = start("size=1024 density=0.35");
    simulator.advance(3000);
    // Fresh soup in the ash, in green alone.
    const Box patch{{256, 256}, {128, 128}};
    std::vector<std::uint8_t> cells(patch.size.cells());
    Dice dice(5);
    std::ranges::generate(cells, [&] { return dice.one_in(3); });
    simulator.engine_for_editing().write_cells(1, patch, cells);
    simulator.advance(60);

    const auto mean_of = [](const Picture& picture, const Box& pixels, int channel) {
        double sum = 0;
        for_each_cell(pixels, [&](Point at) { sum += picture.at(at.x, at.y)[channel]; });
        return sum / static_cast<double>(pixels.size.cells());
    };
    View view{.frame = Frame{64, 64}};
    const Picture plain(simulator, view);
    view.stretches_contrast = true;
    const Picture stretched(simulator, view);
    const Box active{{17, 17}, {6, 6}};
    const Box settled{{32, 32}, {30, 30}};
    const auto contrast = [&](const Picture& picture) {
        return mean_of(picture, active, 1) - mean_of(picture, settled, 1);
    };
    CHECK(contrast(stretched) > 100);
    CHECK(contrast(stretched) > 1.5 * contrast(plain));
    CHECK(mean_of(stretched, active, 1) > 2 * mean_of(stretched, active, 0));
    CHECK(mean_of(stretched, settled, 1) > 20);
}
