#include "app/editor/workbench.hpp"
#include "core/world/extent.hpp"
#include "simulation/simulator/checksum.hpp"

using namespace chromalife;
using namespace chromalife::test;
using namespace chromalife::editor;

namespace {

class PlaneWorkbench : public Workbench {
public:
    PlaneWorkbench() {
        write("glider.rle", "#CXRLE Pos=-1000000000000,-50\nx = 3, y = 3\nbo$2bo$3o!");
        controller.handle(FileDrop{path("glider.rle")});
        controller.navigator().hold_still();
    }
};

} // namespace

TEST_CASE_METHOD(PlaneWorkbench, "a dropped pattern opens on the plane, in a view that stays where it is") {
    CHECK(simulator.world().edges == Edges::infinite);
    const Box seen = controller.placement().visible(extent_of(simulator.world()), 0);
    CHECK(intersection(seen, engine().bounds()) == engine().bounds());
    simulator.advance(4000);
    CHECK(controller.placement().visible(extent_of(simulator.world()), 0) == seen);
    press("F");
    controller.navigator().hold_still();
    CHECK(controller.placement().visible(engine().bounds(), 0) == engine().bounds());
}

TEST_CASE_METHOD(PlaneWorkbench,
                 "on the plane, painting, clearing and switching engines can all be undone or change nothing") {
    simulator.advance(9);
    const std::string before = checksum(engine());
    drag({20, 30}, {380, 60});
    const std::string painted = checksum(engine());
    CHECK(painted != before);
    for (const EngineKind kind : {EngineKind::hashlife, EngineKind::gpu, EngineKind::cpu}) {
        press("E");
        CHECK(simulator.engine_options().kind == kind);
        CHECK(checksum(engine()) == painted);
    }
    press("Delete");
    CHECK(engine().bounds().empty());
    press("Ctrl+Z");
    CHECK(checksum(engine()) == painted);
    press("Ctrl+Z");
    CHECK(checksum(engine()) == before);
    CHECK(simulator.inexact_trails() == 0);
}

TEST_CASE_METHOD(PlaneWorkbench, "from far away, a drag that covers too much is refused") {
    controller.handle(WheelTurn{-60});
    drag({20, 30}, {380, 360}, {.is_left = true, .control = true});
    press("Delete");
    CHECK_THAT(said, mentions("zoom in"));
    CHECK(engine().population()[0] == 5);
}

TEST_CASE_METHOD(PlaneWorkbench, "flat out, hashlife pauses at the last generation") {
    simulator.use_engine(EngineKind::hashlife);
    session.set("speed", "max");
    player.toggle_pause();
    for (int frame = 0; frame < 10'000 && !player.is_paused(); ++frame) {
        player.update(0.01, false);
    }
    CHECK(player.is_paused());
    CHECK(simulator.generation() == max_generation);
}
