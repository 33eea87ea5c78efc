#include "app/editor/workbench.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

class Ash : public Workbench {
public:
    Ash() {
        for (const Point corner : {Point{10, 10}, {60, 70}}) {
            sketch(simulator.engine_for_editing(), 1, corner, "oo$oo");
        }
        sketch(simulator.engine_for_editing(), 1, {40, 20}, ".o$..o$ooo");
    }
};

} // namespace

TEST_CASE_METHOD(Ash, "W names the object under the cursor, and elsewhere tells of the whole") {
    move_to({42, 42});
    press("W");
    CHECK(controller.identity == "green: block (xs4_33), a still life");
    move_to({165, 85});
    press("W");
    CHECK(controller.identity == "green: glider (xq4_153), a spaceship of period 4, moving by (1, 1)");
    move_to({300, 20});
    press("W");
    CHECK(controller.identity == "settles at generation 0: 13 cells; 2 block (xs4_33), 1 glider (xq4_153)");
    simulator.advance(4);
    press("W");
    CHECK_THAT(controller.identity, mentions("settles at generation 4:"));
}

TEST_CASE_METHOD(Ash, "the census goes to each object in turn, where it is now") {
    controller.census.take(1);
    REQUIRE(controller.census.rows().size() == 2);
    CHECK(controller.census.rows()[0].label == "block (xs4_33)");
    controller.go_to_object("xs4_33");
    CHECK(controller.toolbox.selection.box() == Box{{10, 10}, {2, 2}});
    controller.go_to_object("xs4_33");
    CHECK(std::hypot(simulator.view().center->x - 61, simulator.view().center->y - 71) < 0.1);
    simulator.advance(8);
    controller.go_to_object("xq4_153");
    CHECK(controller.toolbox.selection.box() == Box{{42, 22}, {3, 3}});
}
