#include "render/stage.hpp"
#include "scene/presets.hpp"
#include "simulator/launch.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Stage, "every preset loads and draws something that is neither blank nor washed out") {
    CHECK(presets().size() >= 20);
    for (const Preset& preset : presets()) {
        INFO(preset.name);
        CHECK((!preset.scene.description.empty() && !preset.scene.credit.empty()));
        const Launch launch({preset.name, {}, {}, {}});
        Runner runner = launch.start({EngineKind::cpu}, context);
        View view = launch.scene().settings.view;
        view.frame = {320, 180};
        for (const int generations : {50, 250}) {
            runner.engine().advance(generations);
            const std::vector<Rgb> pixels = Picture(runner, view).pixels;
            const auto share_near = [&](Rgb color) {
                const auto is_near = [&](Rgb pixel) {
                    return std::ranges::equal(pixel, color, [](int a, int b) { return std::abs(a - b) < 12; });
                };
                return static_cast<double>(std::ranges::count_if(pixels, is_near)) / static_cast<double>(pixels.size());
            };
            CHECK(share_near(view.palette.background) < 0.99);
            CHECK(share_near(InkMixer(view.palette)({255, 255, 255})) < 0.5);
        }
    }
}

TEST_CASE("the first preset is the default scene") {
    CHECK(Launch({presets().front().name, {}, {}, {{"seed", "1", ""}}}).scene().settings == settings_of(""));
}
