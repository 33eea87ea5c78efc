#include "render/painter.hpp"
#include "render/plain/picture.hpp"
#include "render/stage.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

using namespace chromalife;
using namespace chromalife::test;

namespace {

View volume_view(const std::string& settings) {
    return view_of("rule=4555 " + settings);
}

Position center_of_light(const Picture& picture) {
    Position sum;
    double lit = 0;
    for_each_cell(whole({picture.frame.width, picture.frame.height}), [&](Point pixel) {
        if (picture.at(pixel.x, pixel.y)[0] > 8) {
            sum = {sum.x + static_cast<double>(pixel.x) + 0.5, sum.y + static_cast<double>(pixel.y) + 0.5};
            ++lit;
        }
    });
    REQUIRE(lit > 0);
    return {sum.x / lit, sum.y / lit};
}

int strongest(Rgb color) {
    return static_cast<int>(std::ranges::max_element(color) - color.begin());
}

} // namespace

TEST_CASE_METHOD(Stage, "a single red voxel lands on the pixel that the camera predicts") {
    const auto [yaw, pitch] = GENERATE(std::pair{0, 0}, std::pair{90, 0}, std::pair{-130, 35}, std::pair{20, -90});
    Simulator simulator = start("rule=4555 size=40x30x20 density=0 v1=1");
    sketch(simulator.engine(), 0, {31, 6, 4}, "o");

    // The voxel's middle from the world's, turned into the camera's frame by hand.
    const double x = 11.5;
    const double y = -8.5;
    const double z = -5.5;
    const double a = yaw * std::numbers::pi / 180;
    const double b = pitch * std::numbers::pi / 180;
    const double right = x * std::cos(a) + z * std::sin(a);
    const double level = -x * std::sin(a) + z * std::cos(a);
    const double down = y * std::cos(b) - level * std::sin(b);
    const double ahead = 2 * 40 + y * std::sin(b) + level * std::cos(b);
    const double focal = 100 / std::tan(20 * std::numbers::pi / 180);

    for (const char* style : {"solid", "glow"}) {
        const Picture picture(simulator,
                              volume_view(fmt::format("frame=300x200 camera={},{},2 style={}", yaw, pitch, style)));
        const Position seen = center_of_light(picture);
        CHECK(std::abs(seen.x - (150 + focal * right / ahead)) < 0.7);
        CHECK(std::abs(seen.y - (100 + focal * down / ahead)) < 0.7);
        CHECK(strongest(picture.at(static_cast<Index>(seen.x), static_cast<Index>(seen.y))) == 0);
    }
}

TEST_CASE_METHOD(Stage, "a nearer voxel hides a farther one, unless it is cut away") {
    Simulator simulator = start("rule=4555 size=21 density=0");
    sketch(simulator.engine(), 1, {10, 10, 3}, "o");
    sketch(simulator.engine(), 2, {10, 10, 17}, "o");
    const auto middle = [&](const char* view) {
        return strongest(Picture(simulator, volume_view(std::string("frame=101x101 ") + view)).at(50, 50));
    };
    CHECK(middle("camera=0,0,2") == 1);
    CHECK(middle("camera=180,0,2") == 2);
    CHECK(middle("camera=0,0,2 cut=z:4") == 2);
    CHECK(middle("camera=0,0,0.1") == 2);
    CHECK(middle("camera=0,0,2 palette=ff0000,000000,0000ff,000000") == 2);
}

TEST_CASE_METHOD(Stage, "orbiting adds to the yaw with each generation") {
    Simulator simulator = start("rule=4/4/5/M size=24");
    simulator.advance(10);
    CHECK(Picture(simulator, volume_view("frame=80x60 camera=5,20,2 orbit=3"))
              .share_unlike({simulator, volume_view("frame=80x60 camera=35,20,2")}) == 0);
}

TEST_CASE_METHOD(Stage, "skipping empty space does not change the picture") {
    Simulator simulator = start("rule=4555 size=70x61x50 density=0.2");
    simulator.advance(60);
    for (const char* style : {"solid", "glow"}) {
        const View view = volume_view(fmt::format("frame=240x180 style={}", style));
        const Picture skipping(simulator, view);
        Picture plodding = skipping;
        plodding.pixels.clear();
        Painter painter(simulator.engine(), device(), false);
        painter.take_picture({view}, *view.frame, [&](std::string_view row) {
            for (std::size_t i = 0; i < row.size(); i += 3) {
                plodding.pixels.push_back(
                    {Rgb::value_type(row[i]), Rgb::value_type(row[i + 1]), Rgb::value_type(row[i + 2])});
            }
        });
        CHECK(std::ranges::count(skipping.pixels, Rgb{}) < std::ssize(skipping.pixels) - 200);
        CHECK(skipping.share_unlike(plodding, 2) < 0.0005);
    }
}

TEST_CASE_METHOD(Stage, "both engines draw the same volume, reduced or sliced too") {
    const std::string world =
        fmt::format("rule=4/4/5/M size=131x20x133 soup=uniform density=0.1 trail={}", GENERATE("state", "off"));
    Simulator on_device = start(world, {EngineKind::gpu, {}, 128, {}});
    Simulator on_host = start(world, {EngineKind::cpu});
    on_device.advance(4);
    on_host.advance(4);
    for (const char* view : {"frame=200x200", "frame=50x50", "frame=60x60 style=glow", "slice=130",
                             "slice=5 frame=131x20", "slice=77 frame=20x20"}) {
        INFO(view);
        CHECK(Picture(on_device, view_of(world + ' ' + view)).share_unlike({on_host, view_of(world + ' ' + view)}) ==
              0);
    }
}

TEST_CASE_METHOD(Stage, "on hardware, four rays a pixel give nearly the same picture") {
    gl::Device posing = device();
    posing.is_software = !posing.is_software;
    OpenGlBackends other(posing);
    Simulator one = start("rule=4555 size=6 density=0.5");
    Simulator four(one.settings(), {EngineKind::cpu}, other);
    const double unlike =
        Picture(one, volume_view("frame=200x200")).share_unlike({four, volume_view("frame=200x200")}, 12);
    CHECK(unlike > 0);
    CHECK(unlike < 0.15);
}
