#include "render/stage.hpp"
#include "simulation/scene/presets.hpp"
#include "simulation/simulator/simulator.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

double share_near(const Picture& picture, Rgb color) {
    const auto is_near = [&](Rgb pixel) {
        return std::ranges::equal(pixel, color, [](int a, int b) { return std::abs(a - b) < 12; });
    };
    return static_cast<double>(std::ranges::count_if(picture.pixels, is_near)) /
           static_cast<double>(picture.pixels.size());
}

} // namespace

TEST_CASE_METHOD(Stage, "every preset loads, comes to fill a good part of its frame, and does not wash out") {
    CHECK(presets().size() >= 20);
    for (const Preset& preset : presets()) {
        INFO(preset.name);
        CHECK(!preset.scene.description.empty());
        CHECK(!preset.scene.credit.empty());
        Simulator simulator(resolve({.preset = preset.name}), {EngineKind::cpu}, context);
        View view = simulator.view();
        view.frame = {320, 180};
        // Some grow from a small start.
        for (const auto& [generation, most_blank] : {std::pair{50, 0.96}, {300, 0.8}}) {
            simulator.advance(generation - simulator.generation());
            const Picture picture(simulator, view);
            CHECK(share_near(picture, view.palette.background) < most_blank);
            CHECK(share_near(picture, InkMixer(view.palette)({255, 255, 255})) < 0.5);
            CHECK(std::ranges::max(simulator.engine().population()) > 0);
        }
    }
}

TEST_CASE("the featured presets come first, and article is the default scene") {
    CHECK(std::ranges::equal(std::span<const std::string>(preset_names()).first(featured_presets.size()),
                             featured_presets));
    CHECK(resolve({.preset = "article", .settings = {{"seed", "1"}}}).settings == settings_of(""));
}
