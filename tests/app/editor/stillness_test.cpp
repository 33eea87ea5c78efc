#include "app/editor/workbench.hpp"

using namespace chromalife;
using namespace chromalife::test;
using namespace chromalife::editor;

namespace {

class Watching : public Workbench {
public:
    /// Plays until the world is found still, and says whether it was.
    bool play() {
        for (int frame = 0; frame < 300 && !watch.is_still(); ++frame) {
            watch.advance(7);
        }
        return watch.is_still();
    }

    StillnessWatch watch{simulator};
};

} // namespace

TEST_CASE_METHOD(Watching, "a world is found still only once its trails are, and until something changes it") {
    session.set("v0", "0.002");
    engine().write_trails(1, {{3, 90}, {1, 1}}, std::array{1.0F});
    sketch(engine(), 0, {5, 5}, "oo$o");
    REQUIRE(play());
    CHECK(trails_of(engine(), 1)[90 * 100 + 3] == 0);
    SECTION("an edit") {
        sketch(engine(), 2, {50, 50}, "o");
    }
    SECTION("a new rule") {
        session.set("rule", "B3/S2");
    }
    CHECK_FALSE(watch.is_still());
}

TEST_CASE_METHOD(Watching, "one blinker, far from the rows that are looked at first, keeps a world from being still") {
    sketch(engine(), 2, {90, 2}, "ooo");
    CHECK_FALSE(play());
}

TEST_CASE_METHOD(Watching, "a world under rain is never still, however rare the drops") {
    session.set("rain", "0.001");
    CHECK_FALSE(play());
}

TEST_CASE_METHOD(Watching, "a jump reaches the engine whole") {
    sketch(engine(), 0, {5, 5}, ".o$..o$ooo");
    session.set("trail", "off");
    session.set("edges", "infinite");
    simulator.use_engine(EngineKind::hashlife);
    for (int frame = 0; frame < 3; ++frame) {
        const std::int64_t revision = engine().revision();
        watch.advance(4096);
        CHECK(engine().revision() == revision + 1);
    }
}
