#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/simulator/checksum.hpp"
#include "simulation/simulator/simulator.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// A small soup on the CPU, and all that a listener has heard of it.
class Listening {
public:
    [[nodiscard]] Simulator start(std::string_view settings) {
        return {settings_of(settings), {EngineKind::cpu}, context};
    }

    OpenGlBackends context;
    Simulator simulator = start("size=60x40");
    std::vector<Change> heard;
    Subscription subscription = simulator.on_change([this](const Change& change) { heard.push_back(change); });
};

} // namespace

TEST_CASE_METHOD(Listening, "a change costs what its effect says, and a listener is told which value it was") {
    const auto [key, text, effect] = GENERATE(table<std::string, std::string, Effect>({
        {"zoom", "3", Effect::view},
        {"v1", "0.5", Effect::rate},
        {"rain", "7", Effect::rate},
        {"edges", "dead", Effect::rule},
        {"trail", "transition", Effect::rule},
        {"red-rule", "B36/S23", Effect::rule},
        {"red-rule", "23/3/4", Effect::storage},
        {"trail", "off", Effect::storage},
    }));
    INFO(key << '=' << text);
    simulator.advance(5);
    const Engine* const engine = &simulator.engine();
    const std::vector<Point> alive = live_cells(simulator.engine());
    simulator.set(key, text);

    REQUIRE(heard.size() == 1);
    CHECK(heard[0].generation == 5);
    CHECK(heard[0].effect == effect);
    CHECK(heard[0].values.back().setting->key == key);
    CHECK(heard[0].values.back().text == text);
    CHECK(heard[0].renews_rules() == (key == "red-rule"));
    CHECK((&simulator.engine() != engine) == (effect == Effect::storage));
    CHECK(simulator.generation() == 5);
    CHECK(live_cells(simulator.engine()) == alive);
    CHECK(simulator.engine().world() == simulator.world());
    CHECK(simulator.scene().timeline.past.size() == (effect == Effect::view ? 0U : 1U));
}

TEST_CASE_METHOD(Listening, "a value that is refused, or is no change, is neither recorded nor heard of") {
    simulator.set("v1", "0.3");
    CHECK_THAT(refusal([&] { simulator.set("v1", "3"); }), mentions("from 0 to 1"));
    CHECK_THAT(refusal([&] { simulator.set("size", "1000000"); }), mentions("is free"));
    CHECK(heard.empty());
    CHECK(simulator.scene().timeline.past.empty());
    CHECK(simulator.settings() == settings_of("size=60x40"));
}

TEST_CASE_METHOD(Listening, "a restart gives the world that its settings start, and forgets changes and edits") {
    const auto [key, text] = GENERATE(table<std::string, std::string>({{"seed", "5"}, {"size", "33x20"}}));
    simulator.advance(3);
    simulator.set("v1", "0.5");
    sketch(simulator.engine_for_editing(), 0, {}, "ooo");
    simulator.set(key, text);
    CHECK(
        (heard.back().effect == Effect::restart && simulator.scene().timeline.past.empty() && simulator.scene().start));
    CHECK_THAT(first_difference(simulator.engine(), start("size=60x40 v1=0.5 " + key + '=' + text).engine()),
               is_empty());
}

TEST_CASE_METHOD(Listening, "a listener sees the old cells before a restart, and can call it off") {
    simulator.advance(3);
    const std::string before = checksum(simulator.engine());
    std::vector<Effect> restarts;
    Subscription refusing = simulator.before_change([&](Effect restart) {
        restarts.push_back(restart);
        throw InputError("not now");
    });
    CHECK(refusal([&] { simulator.new_soup(); }) == "not now");
    CHECK(refusal([&] { simulator.open({.preset = "bosco"}); }) == "not now");
    CHECK(restarts == std::vector{Effect::restart, Effect::restart});
    CHECK(checksum(simulator.engine()) == before);
    CHECK(heard.empty());

    refusing.reset();
    simulator.new_soup();
    CHECK(simulator.generation() == 0);
}

TEST_CASE_METHOD(Listening, "opening another scene keeps the listeners, and hands the heir a world that still runs") {
    std::vector<Simulator> left;
    simulator.set_heir([&](Simulator&& one) { left.push_back(std::move(one)); });
    simulator.open({.preset = "bosco"});
    Simulator& previous = left.at(0);
    CHECK(heard.size() == 1);
    CHECK(simulator.preset() == "bosco");
    previous.set("v1", "0.5");
    previous.advance(2);
    CHECK(heard.size() == 1);
    CHECK(previous.generation() == 2);
    CHECK(previous.world().size == Size{60, 40});
    simulator.set("size", "50");
    CHECK(heard.size() == 2);
    CHECK(simulator.preset() == "bosco");
}

TEST_CASE_METHOD(Listening, "a replay stops at the picture's generation, however it is cut up") {
    simulator.open({.file = data_path("samples/v1.png")});
    CHECK(simulator.replay_end() == 12);
    CHECK(simulator.replay(5) == 5);
    SECTION("to the end") {
        CHECK(simulator.replay(100) == 7);
        CHECK(!simulator.replay_end());
        CHECK(simulator.replay() == 0);
        CHECK(checksum(simulator.engine()) == "15ff7ec1e296cfd91c56beac6ac95204");
    }
    SECTION("unless it is canceled") {
        CHECK(simulator.cancel_replay() == "canceled the replay at generation 5 of 12");
        CHECK(simulator.replay() == 0);
    }
    SECTION("or the rules change") {
        simulator.set("rule", "B2/S");
        CHECK(simulator.replay() == 0);
    }
}
