#include "app/show/playlist.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/scene/presets.hpp"
#include "support/debug_context.hpp"
#include "support/shell.hpp"

#include <cmath>
#include <set>
#include <utility>

using namespace chromalife;
using namespace chromalife::test;

namespace {

constexpr Frame small_frame{64, 36};

/// A playlist of ten seconds a preset, of which two are its fade, on a clock that the test turns.
class Screening : public DebugContext {
public:
    void wait(double seconds) {
        for (int tenth = 0; tenth < std::lround(10 * seconds); ++tenth) {
            playlist.update(0.1);
            crossfade.update(0.1, false);
        }
    }

    /// The mean color byte of what the playlist lays over a black frame.
    [[nodiscard]] double overlay_brightness() {
        const glm::ivec3 size = gl::ivec(small_frame.width, small_frame.height, 1);
        const gl::Texture target("frame", gl::rgba8, size);
        const gl::ScopedFramebuffer bound(GL_DRAW_FRAMEBUFFER, target, 0);
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        crossfade.draw(small_frame, small_frame);
        std::vector<std::array<std::uint8_t, 4>> texels(small_frame.width * small_frame.height);
        target.read({}, size, texels.data());
        double sum = 0;
        for (const auto& texel : texels) {
            sum += texel[0] + texel[1] + texel[2];
        }
        return sum / static_cast<double>(3 * texels.size());
    }

    OpenGlBackends context{device()};
    editor::Messages messages{[](const std::string&) {}};
    /// All white, and it stays so.
    Simulator simulator{resolve({.preset = "bosco",
                                 .settings = {{"size", "64x36"},
                                              {"rule", "B/S012345678"},
                                              {"density", "1"},
                                              {"soup", "uniform"},
                                              {"v1", "1"},
                                              {"palette", "rgb"}}}),
                        {EngineKind::cpu},
                        context};
    editor::EditSession session{simulator, messages, {}, {}};
    viewer::Crossfade crossfade{session};
    viewer::Playlist playlist{session, crossfade, {{}, 10, false, {}}};
};

} // namespace

TEST_CASE_METHOD(Screening, "a playlist opens the next preset on time, and fades the last one out over it") {
    playlist.update(9.9);
    CHECK(simulator.preset() == "bosco");
    CHECK(overlay_brightness() == 0);
    playlist.update(0.2);
    CHECK(simulator.preset() == "braids");
    CHECK(overlay_brightness() == 255);
    wait(1);
    CHECK(std::abs(overlay_brightness() - 127.5) < 2);
    wait(1.1);
    CHECK(!crossfade.is_fading());
    CHECK(overlay_brightness() == 0);
}

TEST_CASE_METHOD(Screening, "a playlist has its own scenes and durations, keeps the flags, and skips what is broken") {
    const Shell shell;
    shell.run("mkdir own; echo 'v1 = 0.5' >own/a.toml; touch own/a.png own/notes.txt; echo 'v1 = ' >own/b.toml; echo "
              "3o! >own/c.rle");
    const std::vector<std::string> list{shell.path("own").string() + "@3, nosuch,445 @ 7"};
    viewer::Playlist own(session, crossfade,
                         {list, 10, false, {.settings = {{"palette", "ember"}, {"size", "40x30"}}}});
    own.move_on();
    CHECK(simulator.world().v1 == 0.5F);
    CHECK(simulator.world().size == Size{40, 30});
    CHECK(own.seconds_left() == 3);
    own.move_on();
    CHECK(simulator.engine().population()[0] == 3);
    CHECK_THAT(messages.shown().at(1).text, mentions("skipped") && mentions("b.toml:1"));
    own.move_on();
    CHECK(
        (simulator.preset() == "445" && simulator.view().palette == parse_palette("ember") && own.seconds_left() == 7));
    own.move_on(false);
    CHECK(simulator.engine().population()[0] == 3);
    CHECK_THAT(shell.refused("chromalife --scenes nosuch,own/b.toml"), mentions("none can be played"));
    CHECK_THAT(shell.refused("chromalife --scenes bosco --v1 7"), mentions("chromalife: --v1"));
}

TEST_CASE("a shuffled list has each scene once in a round, and none twice in a row") {
    viewer::SceneList list({}, 10, true, {});
    std::set<std::vector<std::string>> orders;
    std::string last;
    for (int round = 0; round < 50; ++round) {
        std::vector<std::string> order;
        while (order.size() < list.size()) {
            order.push_back(list.move(true).preset);
            CHECK(std::exchange(last, order.back()) != order.back());
        }
        CHECK(std::ranges::is_permutation(order, preset_names()));
        orders.insert(order);
    }
    CHECK(orders.size() == 50);
}

TEST_CASE_METHOD(Screening,
                 "a playlist starts a world afresh when it has died or settled, and not while it is lively") {
    const auto [rule, is_stale] = GENERATE(std::pair{"B/S", true}, std::pair{"B3/S23", true}, std::pair{"/2/3", false});
    const std::vector<std::string> list{"article"};
    viewer::Playlist own(session, crossfade,
                         {list, 1000, false, {.settings = {{"rule", rule}, {"size", "128"}, {"seed", "2"}}}});
    own.move_on();
    simulator.advance(6000);
    for (int tenth = 0; tenth < 150 && simulator.world().seed == 2; ++tenth) {
        simulator.advance(3);
        own.update(0.1);
        crossfade.update(0.1, false);
    }
    CHECK((simulator.world().seed != 2) == is_stale);
    CHECK(own.seconds_left() < 999);
}

TEST_CASE_METHOD(Screening, "a playlist draws a seed in each round, unless one was given") {
    const std::vector<std::string> list{"article", "445"};
    const auto seeds_with = [&](const std::vector<StatedSetting>& flags) {
        viewer::Playlist own(session, crossfade, {list, 10, false, {.settings = flags}});
        std::set<std::uint64_t> seeds;
        for (int scene = 0; scene < 4; ++scene) {
            own.move_on();
            seeds.insert(simulator.world().seed);
        }
        return seeds;
    };
    CHECK(seeds_with({{"size", "16"}}).size() == 4);
    CHECK(seeds_with({{"size", "16"}, {"seed", "7"}}) == std::set<std::uint64_t>{7});
}

TEST_CASE_METHOD(Screening, "a change of scene cuts, unless a crossfade was asked for") {
    simulator.open({.preset = "article"});
    CHECK(!crossfade.is_fading());
    CHECK(!simulator.replay_end());
}

TEST_CASE_METHOD(Screening, "a crossfade covers any change of scene until the new world has made its skip") {
    crossfade.set_seconds(1);
    const bool is_soup = GENERATE(false, true);
    is_soup ? simulator.new_soup() : simulator.open({.settings = {{"size", "32"}}, .skip = 70});
    REQUIRE(simulator.replay_end() == (is_soup ? 30 : 70));
    wait(2);
    CHECK(overlay_brightness() == 255);
    simulator.replay();
    wait(0.5);
    CHECK(std::abs(overlay_brightness() - 127.5) < 2);
    wait(0.6);
    CHECK(!crossfade.is_fading());
    REQUIRE(session.history.undo());
    CHECK(simulator.preset() == "bosco");
    CHECK(simulator.world().seed == 1);
}

TEST_CASE_METHOD(Screening, "a change in the middle of a fade does not make the picture jump") {
    crossfade.set_seconds(1);
    const Request dark{.start = io::Start::empty(), .settings = {{"size", "32"}}};
    simulator.open(dark);
    wait(0.5);
    const double before = overlay_brightness();
    simulator.open(dark);
    CHECK(overlay_brightness() == before);
}
