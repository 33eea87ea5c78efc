#include "engine/cells/packed/packed_engine.hpp"
#include "render/stage.hpp"

#include <fmt/format.h>

#include <numeric>

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Stage, "a picture's pixels are the trails' color bytes, with or without OpenGL") {
    Simulator simulator = start("size=70x33");
    simulator.advance(9);
    const Picture plain(simulator, view_of("zoom=3"));
    const std::vector<float> green = trails_of(simulator.engine(), 1);
    for_each_cell(whole({210, 99}), [&](Point pixel) {
        REQUIRE(plain.at(pixel.x, pixel.y)[1] == static_cast<int>(green[pixel.y / 3 * 70 + pixel.x / 3] * 255.0F));
    });
    CHECK(Picture(simulator, view_of("frame=210x99")).share_unlike(plain) == 0);
    CHECK(Picture(simulator, view_of("frame=70x33 palette=paper"))
              .share_unlike({simulator, view_of("palette=paper")}, 1) == 0);
}

TEST_CASE_METHOD(Stage, "the center cell is in the middle of the frame, as a crisp square") {
    Simulator simulator = start("size=1000x300 density=0 trail=off");
    sketch(simulator.engine(), 2, {900, 7}, "o");
    const Picture picture(simulator, view_of("frame=45x25 zoom=5 center=900,7"));
    for_each_cell(whole({45, 25}), [&](Point pixel) {
        REQUIRE(picture.at(pixel.x, pixel.y) == (Box{{20, 10}, {5, 5}}.contains(pixel) ? Rgb{0, 0, 255} : Rgb{}));
    });
}

TEST_CASE_METHOD(Stage, "zoomed out, a pixel is the mean of its cells") {
    const int factor = GENERATE(2, 4, 8, 32, 128, 256);
    Simulator simulator = start("size=512x256 soup=patchy", {EngineKind::gpu, {}, 128, {}});
    simulator.advance(5);
    const Picture picture(simulator, view_of(fmt::format("zoom={}", 1.0 / factor)));
    const Picture full(simulator, {});
    for_each_cell(whole({512 / factor, 256 / factor}), [&](Point pixel) {
        double sum = 0;
        for_each_cell({{pixel.x * factor, pixel.y * factor}, {factor, factor}},
                      [&](Point cell) { sum += full.at(cell.x, cell.y)[0]; });
        REQUIRE(std::abs(picture.at(pixel.x, pixel.y)[0] - sum / (factor * factor)) <= 1);
    });
}

TEST_CASE_METHOD(Stage, "a small pattern keeps its brightness wherever it lies among the pixels") {
    const double zoom = GENERATE(0.7, 0.37, 0.21);
    for (Index shift = 0; shift < 7; ++shift) {
        Simulator simulator = start("size=64 density=0 trail=off");
        sketch(simulator.engine(), 0, {20 + shift, 30 - shift}, "ooo$ooo$ooo");
        const Picture picture(simulator, view_of(fmt::format("zoom={}", zoom)));
        const double light = std::accumulate(picture.pixels.begin(), picture.pixels.end(), 0.0,
                                             [](double sum, Rgb pixel) { return sum + pixel[0]; });
        CHECK(std::abs(light - 9 * 255 * zoom * zoom) < 4);
    }
}

TEST_CASE_METHOD(Stage, "every engine and tiling draws the same picture, and drawing changes nothing") {
    const std::string world = GENERATE("size=389x271", "size=389x271 trail=off", "size=389x271 trail=transition");
    Simulator expected = start(world, {EngineKind::reference});
    std::vector<Simulator> others;
    for (const EngineOptions& options : std::initializer_list<EngineOptions>{
             {EngineKind::gpu}, {EngineKind::gpu, 5, 128}, {EngineKind::cpu, 5, 128}, {EngineKind::textbook}}) {
        others.push_back(start(world, options));
    }
    for (const char* view : {"frame=100x80 zoom=1 center=128,128", "frame=60x60 zoom=2.5 center=0,270", "frame=300x200",
                             "frame=90x90", "frame=40x9 zoom=0.11 center=250,140", "frame=2x2",
                             "frame=30x30 zoom=1 center=9000,0", "frame=4200x3 zoom=11"}) {
        expected.advance(2);
        for (Simulator& other : others) {
            INFO(world << ' ' << view << " on " << to_string(other.engine_options().kind));
            other.advance(2);
            CHECK(Picture(other, view_of(view)).share_unlike({expected, view_of(view)}, 1) == 0);
        }
    }
    for (Simulator& other : others) {
        CHECK_THAT(first_difference(other.engine(), expected.engine()), is_empty());
    }
}

TEST_CASE_METHOD(Stage, "only what is in view folds every frame, and the rest takes turns") {
    Simulator simulator = start("size=1024", {EngineKind::gpu, 16, 128, {}});
    const auto& engine = dynamic_cast<PackedEngine&>(simulator.engine());
    for (int frame = 0; frame < 40; ++frame) {
        simulator.advance(1);
        static_cast<void>(Picture(simulator, view_of("frame=50x50 zoom=1 center=60,60")));
        int just_folded = 0;
        for (Index tile = 1; tile < 64; ++tile) {
            just_folded += engine.pending_generations(tile) <= 1 ? 1 : 0;
        }
        CHECK(engine.pending_generations(0) == 0);
        CHECK((frame == 0 || just_folded <= 64 / 16));
    }
}
