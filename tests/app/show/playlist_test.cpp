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
        }
    }

    /// The mean color byte of what the playlist lays over a black frame.
    [[nodiscard]] double overlay_brightness() {
        const glm::ivec3 size = gl::ivec(small_frame.width, small_frame.height, 1);
        const gl::Texture target("frame", gl::rgba8, size);
        const gl::ScopedFramebuffer bound(GL_DRAW_FRAMEBUFFER, target, 0);
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        playlist.draw(small_frame, small_frame);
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
    viewer::Playlist playlist{session, {{}, 10, false, {}}};
};

} // namespace

TEST_CASE_METHOD(Screening, "a playlist opens the next preset on time, and fades the last one out over it") {
    playlist.update(9.9);
    CHECK(simulator.preset() == "bosco");
    CHECK(overlay_brightness() == 0);
    playlist.update(0.2);
    CHECK(simulator.settings() == resolve({.preset = "braids"}).settings);
    CHECK(overlay_brightness() == 255);
    wait(1);
    CHECK(std::abs(overlay_brightness() - 127.5) < 2);
    wait(1.1);
    CHECK(!playlist.is_fading());
    CHECK(overlay_brightness() == 0);
}

TEST_CASE_METHOD(Screening, "a playlist has its own scenes and durations, keeps the flags, and skips what is broken") {
    const Shell shell;
    shell.run("mkdir own; echo 'v1 = 0.5' >own/a.toml; touch own/a.png own/notes.txt; echo 'v1 = ' >own/b.toml; echo "
              "3o! >own/c.rle");
    const std::vector<std::string> list{shell.path("own").string() + "@3, nosuch,445 @ 7"};
    viewer::Playlist own(session, {list, 10, false, {.settings = {{"palette", "ember"}, {"size", "40x30"}}}});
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
    viewer::Playlist own(session, {list, 1000, false, {.settings = {{"rule", rule}, {"size", "128"}, {"seed", "2"}}}});
    own.move_on();
    simulator.advance(6000);
    for (int tenth = 0; tenth < 150 && simulator.world().seed == 2; ++tenth) {
        simulator.advance(3);
        own.update(0.1);
    }
    CHECK((simulator.world().seed != 2) == is_stale);
    CHECK(own.seconds_left() < 999);
}
