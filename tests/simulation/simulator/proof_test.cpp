#include "formats/opening.hpp"
#include "simulation/simulator/saving.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Opening, "a world that keeps only the trails in view unasked stores no guess") {
    const Settings settings = settings_of("size=8192x4200 density=0 seed=1");
    Simulator simulator(settings, {.kind = EngineKind::cpu, .screen_pixels = 1000}, context);
    REQUIRE(simulator.engine().kept_trails() == KeepTrails::view);
    simulator.engine_for_editing().set_generation(100); // Nothing is known of the trails before that.
    simulator.engine_for_editing().write_cells(0, {{4, 4}, {3, 1}}, std::array<std::uint8_t, 3>{1, 1, 1});
    const View corner{.frame = Frame{16, 16}, .zoom = 1, .center = Position{8, 8}};
    CHECK_THROWS_WITH(save_picture(simulator, corner, path("a.png")), mentions("--keep-trails view to accept"));
    CHECK_FALSE(exists("a.png"));

    const io::TrailGaps gaps = save_checkpoint(simulator, path("a.clife"));
    CHECK(gaps.has_unknown);
    CHECK(gaps.guesses == 0);
    CHECK_THAT(refusal([&] { return open("a.clife"); }), mentions("lacks trails"));
    CHECK(open("a.clife", {{"trail", "off", ""}}).engine().population()[0] == 3);

    simulator.advance(40);
    CHECK_NOTHROW(save_picture(simulator, corner, path("a.png")));
}
