#include "render/painter.hpp"
#include "render/stage.hpp"

#include <set>

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// Every component of every pixel, from 0 to 1.
std::vector<double> components_of(Simulator& simulator, const Shot& shot, Index widest = 4096) {
    std::vector<double> values;
    const auto take_row = [&](std::string_view row) {
        for (std::size_t at = 0; at < row.size(); at += shot.format.bits / 8) {
            const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(row[at + i]); };
            values.push_back(shot.format.bits == 8 ? byte(0) / 255.0 : (256 * byte(0) + byte(1)) / 65535.0);
        }
    };
    dynamic_cast<Painter&>(simulator.renderer())
        .take_in_parts(shot, simulator.picture_frame(shot.view), take_row, widest);
    return values;
}

/// In 255ths.
double largest_difference(const std::vector<double>& one, const std::vector<double>& other) {
    REQUIRE(one.size() == other.size());
    double largest = 0;
    for (std::size_t i = 0; i < one.size(); ++i) {
        largest = std::max(largest, 255 * std::abs(one[i] - other[i]));
    }
    return largest;
}

} // namespace

TEST_CASE_METHOD(Stage, "a finished print is the same whether or not it is drawn in parts, and on either engine") {
    const Shot shot{
        .view = view_of("frame=700x330 zoom=9.3 center=100,70 filter=smooth bloom=1 exposure=1.5 gradient=fire:0.5"),
        .format = {.bits = GENERATE(8, 16)}};
    Simulator on_cpu = start("size=200x150", {EngineKind::cpu});
    Simulator on_gpu = start("size=200x150", {.kind = EngineKind::gpu, .tile = 128});
    on_cpu.advance(20);
    on_gpu.advance(20);
    const std::vector<double> whole_print = components_of(on_cpu, shot);
    CHECK(std::set(whole_print.begin(), whole_print.end()).size() > (shot.format.bits == 8 ? 200 : 20'000));
    CHECK(largest_difference(components_of(on_gpu, shot, 256), whole_print) < (shot.format.bits == 8 ? 1.01 : 0.1));
}

TEST_CASE_METHOD(Stage,
                 "a picture with alpha over its background is the opaque one, and over another keeps its trails") {
    const std::string look =
        GENERATE("palette=rgb", "palette=paper", "palette=ember filter=smooth bloom=1", "palette=neon gradient=ice");
    INFO(look);
    Simulator simulator = start("size=60x40 soup=center:12", {EngineKind::cpu});
    simulator.advance(10);
    const View view = view_of("frame=240x160 " + look);
    const std::vector<double> opaque = components_of(simulator, {view});
    const std::vector<double> clear = components_of(simulator, {view, {.has_alpha = true}});
    CHECK(clear[3] == 0);
    double worst = 0;
    std::array<int, 2> faint_and_solid{};
    for (std::size_t pixel = 0; pixel < opaque.size() / 3; ++pixel) {
        const double alpha = clear[4 * pixel + 3];
        for (std::size_t i = 0; i < 3; ++i) {
            worst =
                std::max(worst, std::abs(std::lerp(opaque[i], clear[4 * pixel + i], alpha) - opaque[3 * pixel + i]));
        }
        faint_and_solid[0] += alpha > 0 && alpha < 0.3 ? 1 : 0;
        faint_and_solid[1] += alpha == 1 ? 1 : 0;
    }
    CHECK(255 * worst < 2.5);
    CHECK(std::ranges::min(faint_and_solid) > 20);
}

TEST_CASE_METHOD(Stage, "a solid volume is opaque, even in its shadows") {
    Simulator simulator = start("size=12 rule=4555 density=1 soup=uniform");
    const std::vector<double> clear = components_of(simulator, {view_of("rule=4555 frame=64x64"), {.has_alpha = true}});
    CHECK(clear[3] == 0);
    CHECK(clear[4 * (64 * 32 + 36) + 3] == 1);
}

TEST_CASE_METHOD(Stage, "exposure multiplies linear light, bloom spreads it, and a gradient maps it") {
    Simulator simulator = start("size=64 density=0 v1=0.5");
    for (int channel = 0; channel < channel_count; ++channel) {
        sketch(simulator.engine(), channel, {30, 30}, "oooo$oooo$oooo$oooo");
    }
    const auto red_at = [&](const char* look, Index x) { return int{Picture(simulator, view_of(look)).at(x, 31)[0]}; };
    CHECK(red_at("", 31) == 127);
    CHECK(red_at("exposure=2", 31) == 174); // 127 is 21.2% of white's light.
    CHECK(red_at("bloom=1", 35) > 5);
    CHECK(red_at("bloom=1", 55) == 0);
    CHECK(red_at("gradient=100000,900000,200000", 31) == 0x8f);
    CHECK(red_at("gradient=100000,900000,200000", 5) == 0x10);
}

TEST_CASE_METHOD(Stage, "the smooth filter rounds corners, keeps a lone cell, and takes the steps out of a trail") {
    Simulator simulator = start("size=40x20 density=0 v1=1 v0=0.1");
    sketch(simulator.engine(), 0, {4, 4}, "o");
    sketch(simulator.engine(), 0, {10, 2}, "oooo$oooo$oooo$oooo");
    std::vector<float> terraces;
    for_each_cell(whole({30, 8}),
                  [&](Point cell) { terraces.push_back(0.1F * static_cast<float>(Index{cell.x / 3})); });
    simulator.engine().write_trails(1, {{5, 11}, {30, 8}}, terraces);
    const Picture picture(simulator, view_of("zoom=10 filter=smooth"));
    CHECK(picture.at(45, 45)[0] == 255);
    CHECK(picture.at(120, 21)[0] > 200);
    CHECK(picture.at(100, 20)[0] == 0);
    for (Index x = 120; x < 280; x += 4) {
        const int rise = picture.at(x + 4, 150)[1] - picture.at(x, 150)[1];
        CHECK(rise >= 2);
        CHECK(rise <= 5);
    }
}

TEST_CASE_METHOD(Stage, "a view that covers its frame leaves no bars, and the default camera crops no volume") {
    Simulator flat = start("size=40x10 density=1");
    CHECK(Picture(flat, view_of("frame=40x40")).at(20, 2) == Rgb{});
    CHECK(Picture(flat, view_of("frame=40x40 fit=cover")).at(20, 2) != Rgb{});

    const Settings growing = settings_of("rule=4/4/5/M frame=64x64");
    Simulator full = start("size=16 rule=4555 density=1 soup=uniform");
    const Picture picture(full, growing.view);
    for (Index along = 0; along < 64; ++along) {
        CHECK(picture.at(along, 63) == Rgb{});
        CHECK(picture.at(0, along) == Rgb{});
        CHECK(picture.at(63, along) == Rgb{});
    }
}
