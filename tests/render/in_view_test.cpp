#include "render/stage.hpp"
#include "support/random_rules.hpp"

#include <fmt/format.h>

#include <thread>

using namespace chromalife;
using namespace chromalife::test;

namespace {

EngineOptions keeping_view(EngineKind kind) {
    return {.kind = kind, .tile = 128, .fuse = 1, .keep_trails = KeepTrails::view};
}

std::vector<Rgb> frame_of(Simulator& simulator, const View& view, TrailWait trail_wait) {
    std::vector<Rgb> pixels;
    simulator.take_picture(
        view, [&](std::span<const Rgb> row) { pixels.insert(pixels.end(), row.begin(), row.end()); }, trail_wait);
    return pixels;
}

/// As the window does: it draws without waiting, and again whenever trails have come.
bool comes_to_show(Simulator& simulator, const View& view, const std::vector<Rgb>& expected) {
    for (int turn = 0; turn < 2000; ++turn) {
        if (frame_of(simulator, view, TrailWait::never) == expected) {
            return true;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return false;
}

} // namespace

TEST_CASE_METHOD(Stage, "a random walk over a running world, with edits, gives the frames of --keep-trails all") {
    const EngineKind kind = GENERATE(EngineKind::cpu, EngineKind::gpu);
    const std::string settings = "size=1500x1100 v1=0.6 v0=0.15 rain=50";
    Simulator all = start(settings, {EngineKind::cpu});
    context.most_trails_in_view = 20 * 128 * 128;
    Simulator in_view = start(settings, keeping_view(kind));
    Dice dice(kind == EngineKind::cpu ? 1 : 2);
    View view = view_of("frame=160x120 center=700,500");
    for (int turn = 0; turn < 80; ++turn) {
        INFO("turn " << turn);
        const int reach = dice.one_in(8) ? 800 : 60;
        view.center = {std::clamp<double>(view.center->x + dice.between(-reach, reach), 0, 1499),
                       std::clamp<double>(view.center->y + dice.between(-reach, reach), 0, 1099)};
        view.zoom = std::array{0.5, 1.0, 1.0, 2.0}[dice.between(0, 3)];
        const int generations = dice.one_in(10) ? 150 : dice.between(0, 5);
        const int deed = dice.between(0, 9);
        const Point near{std::llround(view.center->x) + dice.between(0, 90), std::llround(view.center->y)};
        for (Simulator* const simulator : {&all, &in_view}) {
            if (deed < channel_count) {
                sketch(simulator->engine_for_editing(), deed, near, "oooo$o.oo$ooo");
            } else if (deed == channel_count) {
                simulator->set("v0", turn % 2 == 0 ? "0.2" : "0.11");
            }
            simulator->advance(generations);
        }
        if (dice.one_in(3)) { // This leaves a rebuild under way, which the next turn's edits must reach.
            static_cast<void>(frame_of(in_view, view, TrailWait::never));
        } else if (dice.one_in(2)) {
            REQUIRE(comes_to_show(in_view, view, Picture(all, view).pixels));
        } else {
            REQUIRE(Picture(in_view, view).share_unlike(Picture(all, view)) == 0);
        }
    }
    CHECK(in_view.inexact_trails() == 0);
}

TEST_CASE_METHOD(Stage, "zoomed out past the kept trails, the window shows the cells and a picture the trails") {
    Simulator all = start("size=1500x1100", {EngineKind::cpu});
    Simulator bare = start("size=1500x1100 trail=off", {EngineKind::cpu});
    context.most_trails_in_view = 20 * 128 * 128;
    Simulator in_view = start("size=1500x1100", keeping_view(EngineKind::cpu));
    const View view = view_of("frame=160x120");
    for (const int generations : {20, 1}) {
        for (Simulator* const simulator : {&all, &bare, &in_view}) {
            simulator->advance(generations);
        }
        CHECK(Picture(in_view, view).share_unlike(Picture(all, view)) == 0);
        CHECK((frame_of(in_view, view, TrailWait::never) == Picture(bare, view).pixels));
    }
}

TEST_CASE_METHOD(Stage, "on a real device the trails in view are made there, and are those of --keep-trails all") {
    gl::Device posing = device();
    posing.is_software = false;
    OpenGlBackends card(posing);
    card.most_trails_in_view = 20 * 128 * 128;
    const std::string settings = GENERATE("size=1100x900 v1=1 v0=0.7 green-rule=B1357/S02468",
                                          "size=900x700 v1=1 v0=0.7 edges=dead red-rule=345/2/4");
    Simulator all = start(settings, {EngineKind::cpu});
    Simulator in_view(settings_of(settings), keeping_view(EngineKind::gpu), card);
    for (int turn = 0; const char* const look : {"center=500,400", "center=510,400", "center=30,20 zoom=0.5",
                                                 "center=30,20 zoom=2", "center=30,20", "center=880,690 zoom=0.25"}) {
        INFO(look);
        const View view = view_of(fmt::format("frame=80x60 zoom=1 {}", look));
        const Point near{std::llround(view.center->x), std::llround(view.center->y)};
        // These outlast the halo, through which green's rule carries any error at the speed of light.
        for (const int generations : {0, 3, 90, 90, 90}) {
            for (Simulator* const simulator : {&all, &in_view}) {
                sketch(simulator->engine_for_editing(), turn % channel_count, near, "oooo$o.oo$ooo");
                simulator->set("v0", turn % 2 == 0 ? "0.6" : "0.7");
                simulator->advance(turn < 3 || generations < 90 ? generations : 0);
            }
            CHECK((frame_of(in_view, view, TrailWait::never) == frame_of(all, view, TrailWait::never)));
        }
        const Engine* const source = in_view.engine().look_at({{near, {1, 1}}}, TrailWait::never).source;
        CHECK(source != &in_view.engine());
        CHECK(source->world().has_trails());
        ++turn;
    }
}

TEST_CASE_METHOD(Stage, "trails on the device follow other families, a twist and a wider rule, and serve no file") {
    gl::Device posing = device();
    posing.is_software = false;
    OpenGlBackends card(posing);
    card.most_trails_in_view = 6 * 128 * 128;
    const auto [settings, next_rule] = GENERATE(table<std::string, std::string>({
        {"size=768x512 v1=1 v0=0.7 edges=klein rule=B2/S34H", "B2/S13H"},
        {"size=768x512 v1=1 v0=0.7 red-rule=MNCA/1,g1/a0-1=0,a4-8=0,a3=1,b5-8=0", "R2,C2,S6-11,B8-10,NC"},
        {"size=768x256 v0=0.2 rule=Lenia/R2,T4/m0.25,s0.1", "Lenia/R3,T4/m0.25,s0.1"},
    }));
    INFO(settings);
    Simulator all = start(settings, {EngineKind::cpu});
    Simulator in_view(settings_of(settings), keeping_view(EngineKind::gpu), card);
    const View view = view_of("frame=60x40 zoom=1 center=30,20");
    for (const bool changes : {false, true}) {
        for (Simulator* const simulator : {&all, &in_view}) {
            if (changes) {
                simulator->set("rule", next_rule);
            }
            simulator->advance(3);
        }
        CHECK((frame_of(in_view, view, TrailWait::on_screen) == frame_of(all, view, TrailWait::never)));
        const Sampling corner{{{}, {60, 40}}};
        CHECK(in_view.engine().look_at(corner, TrailWait::on_screen).source != &in_view.engine());
        CHECK(in_view.engine().look_at(corner, TrailWait::if_storable).source == &in_view.engine());
    }
}
