#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/simulator/checksum.hpp"
#include "simulation/simulator/saving.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// A small soup, and a folder to save it in.
class Tweaking : public Shell {
public:
    [[nodiscard]] Simulator open(const std::string& name, std::vector<StatedSetting> flags = {}) {
        Simulator opened(resolve({.file = path(name), .settings = std::move(flags)}), {EngineKind::cpu}, context);
        opened.replay();
        return opened;
    }
    void save_all(Simulator& from) const {
        save_picture(from, from.view(), path("a.png"));
        save_checkpoint(from, path("a.clife"));
        save_scene(from.scene(), path("a.toml"));
    }
    /// v1 changes at generation 4, and the rule at 9.
    void write_two_keyframes() const {
        write("two.toml", "size = '60x40'\nseed = 1\n[[keyframe]]\ngeneration = 9\nease = 'step'\nrule = '23/3/4'\n"
                          "[[keyframe]]\ngeneration = 4\nease = 'step'\nv1 = 0.1\n");
    }

    OpenGlBackends context;
    Simulator simulator{settings_of("size=60x40 seed=1"), {EngineKind::cpu}, context};
};

} // namespace

TEST_CASE_METHOD(Tweaking, "a world whose settings changed comes back from its picture, checkpoint and scene") {
    // Trails that go off and on again within a generation are lost, and so are dying states.
    for (const auto& [generations, key, text] : {std::tuple{0, "v1", "0.6"},
                                                 {7, "v0", "0.2"},
                                                 {3, "blue-rule", "345/2/4"},
                                                 {5, "blue-rule", "345/2"},
                                                 {0, "blue-rule", "345/2/4"},
                                                 {2, "rain", "900"},
                                                 {4, "trail", "off"},
                                                 {0, "trail", "transition"},
                                                 {1, "rule", "B36/S23:P60,40"},
                                                 {6, "red-rule", "B2/S"}}) {
        simulator.advance(generations);
        simulator.set(key, text);
    }
    save_all(simulator);
    simulator.advance(3);
    for (const char* name : {"a.png", "a.clife", "a.toml"}) {
        INFO(name);
        Simulator copy = open(name);
        copy.advance(simulator.generation() - copy.generation());
        CHECK(copy.settings() == simulator.settings());
        CHECK_THAT(first_difference(copy.engine(), simulator.engine()), is_empty());
        save_picture(copy, copy.view(), path("b.png"));
        CHECK_THAT(first_difference(open("b.png").engine(), simulator.engine()), is_empty());
    }
}

TEST_CASE_METHOD(Tweaking, "keyframes do what changes at their generations do, also across a checkpoint") {
    write_two_keyframes();
    simulator.advance(4);
    simulator.set("v1", "0.1");
    simulator.advance(5);
    simulator.set("rule", "23/3/4");
    simulator.advance(11);

    Simulator halfway = open("two.toml");
    halfway.advance(GENERATE(0, 4, 6, 9));
    if (GENERATE(false, true)) {
        static_cast<void>(halfway.engine_for_editing());
    }
    save_checkpoint(halfway, path("a.clife"));
    Simulator resumed = open("a.clife");
    for (int round = 0; round < 2; ++round) {
        resumed.advance(20 - resumed.generation());
        CHECK_THAT(first_difference(resumed.engine(), simulator.engine()), is_empty());
        resumed.back_to_start();
    }
}

TEST_CASE_METHOD(Tweaking, "a flag overrides a scene's keyframes, and over a checkpoint is one more") {
    write_two_keyframes();
    Simulator overridden = open("two.toml", {{"v1", "0.3", ""}, {"rule", "Life", ""}});
    overridden.advance(12);
    simulator.advance(12);
    CHECK_THAT(first_difference(overridden.engine(), simulator.engine()), is_empty());

    save_checkpoint(simulator, path("a.clife"));
    Simulator resumed = open("a.clife", {{"v0", "0.5", ""}});
    resumed.advance(3);
    save_all(resumed);
    CHECK_THAT(first_difference(open("a.png").engine(), resumed.engine()), is_empty());
}

TEST_CASE_METHOD(Tweaking, "a painted world's picture and scene keep its settings") {
    simulator.set("rule", "B36/S23");
    simulator.set("palette", "ember");
    sketch(simulator.engine_for_editing(), 0, {}, "ooo");
    CHECK_FALSE(save_scene(simulator.scene(), path("a.toml")));
    save_all(simulator);
    CHECK(open("a.toml").settings() == simulator.settings());
    const Simulator from_picture = open("a.png");
    CHECK(from_picture.world().rules == simulator.world().rules);
    CHECK(from_picture.settings().view == simulator.settings().view);
    CHECK_THAT(from_picture.notices().at(0), mentions("its settings but not its cells"));
}

TEST_CASE_METHOD(Tweaking, "a checkpoint with more changes than a scene can hold still opens") {
    for (int i = 0; i < 22'000; ++i) {
        simulator.set("v1", i % 2 == 0 ? "0.123456" : "0.654321");
    }
    save_checkpoint(simulator, path("a.clife"));
    const Simulator resumed = open("a.clife");
    CHECK(resumed.settings() == simulator.settings());
    CHECK(!resumed.scene().start);
}
