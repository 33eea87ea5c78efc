#include "render/stage.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

void put_glider(Simulator& simulator, int channel, Point corner) {
    constexpr std::array<std::uint8_t, 9> glider{0, 1, 0, 0, 0, 1, 1, 1, 1};
    simulator.engine_for_editing().place_cells(channel, {corner, {3, 3}}, glider);
}

int brightest(const Picture& picture, int channel) {
    return std::ranges::max(picture.pixels, {}, [=](Rgb pixel) { return pixel[channel]; })[channel];
}

} // namespace

TEST_CASE_METHOD(Stage, "a near view of the plane is that of a large bounded world") {
    Simulator bounded = start("size=400 edges=dead density=0", {EngineKind::cpu});
    Simulator unbounded = start("edges=infinite density=0", {GENERATE(EngineKind::cpu, EngineKind::hashlife)});
    put_glider(bounded, 1, {190, 188});
    put_glider(unbounded, 1, {-10, -12});
    bounded.advance(41);
    unbounded.advance(41);
    for (const char* zoom : {"3", "1", "0.7", "0.3"}) {
        const Picture expected(bounded, view_of(fmt::format("frame=90x70 center=201,198 zoom={}", zoom)));
        CHECK(brightest(expected, 1) > 0);
        CHECK(Picture(unbounded, view_of(fmt::format("frame=90x70 center=1,-2 zoom={}", zoom)))
                  .share_unlike(expected, 1) == 0);
    }
}

TEST_CASE_METHOD(Stage, "a lone glider never vanishes, at any zoom and on any engine") {
    constexpr Index far = Index{1} << 39;
    std::vector<Picture> fitted;
    for (const EngineKind kind : {EngineKind::reference, EngineKind::cpu, EngineKind::hashlife}) {
        Simulator simulator = start("edges=infinite density=0", {kind});
        put_glider(simulator, 0, {-far, -far});
        put_glider(simulator, 1, {far - 1, far - 1});
        put_glider(simulator, 2, {-1, -1});
        simulator.advance(30);
        fitted.emplace_back(simulator, view_of("frame=101x80"));
        for (int channel = 0; channel < channel_count; ++channel) {
            CHECK(brightest(fitted.back(), channel) >= 128);
        }
        CHECK(fitted.back().share_unlike(fitted.front()) == 0);
        View view = view_of("frame=64x64 center=0,0");
        for (view.zoom = 1.5; *view.zoom > min_zoom; *view.zoom /= 3.7) {
            INFO("at zoom " << *view.zoom);
            CHECK(brightest(Picture(simulator, view), 2) >= 32);
        }
    }
}
