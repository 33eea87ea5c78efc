#include "app/editor/workbench.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Workbench, "the brush sprays the same cells into each image, and one undo takes all back") {
    session.set("symmetry", "rotate4");
    controller.toolbox.brush_size = 9;
    controller.toolbox.brush_fill = 0.5;
    drag({40, 60}, {260, 230});
    const std::vector<Point> cells = live_cells(engine());
    CHECK(cells.size() > 900);
    CHECK(std::ranges::all_of(cells, [&](Point at) { return std::ranges::count(cells, Point{99 - at.y, at.x}) == 1; }));
    press("Ctrl+Z");
    CHECK(engine().population() == Population{});
}

TEST_CASE_METHOD(Workbench, "choosing a symmetry sows a soup again, and leaves painted cells alone") {
    session.set("density", "0.4");
    press("N");
    session.set("symmetry", "mirror");
    CHECK(engine().generation() == 0);
    CHECK(engine().population()[0] % 2 == 0);
    drag({40, 60}, {50, 60});
    const std::vector<Point> painted = live_cells(engine());
    session.set("symmetry", "octo");
    CHECK(live_cells(engine()) == painted);
}

TEST_CASE_METHOD(Workbench, "the brush paints any state of a table, and picks one up from the world") {
    session.set("rule", "WireWorld");
    controller.toolbox.brush_state = 3;
    drag({42, 42}, {42, 42});
    CHECK(cells_of(engine(), 2)[10 * 100 + 10] == 3);
    controller.toolbox.brush_state = 2;
    press("P");
    CHECK(controller.toolbox.brush_state == 3);
    session.set("rule", "B3/S23");
    drag({42, 42}, {42, 42});
    CHECK(cells_of(engine(), 2)[10 * 100 + 10] == 1);
}

TEST_CASE_METHOD(Workbench, "a dab of the usual brush comes alive under Lenia") {
    session.set("rule", "Lenia/R13,T10/m0.15,s0.017");
    drag({200, 200}, {200, 200});
    simulator.advance(100);
    CHECK(std::ranges::max(engine().population()) > 100);
}

TEST_CASE_METHOD(Workbench, "the brush paints left of the origin of the plane") {
    session.set("edges", "infinite");
    session.set("center", "-500,-500");
    session.set("zoom", "4");
    drag({200, 200}, {200, 200});
    CHECK(engine().population() == Population{21, 21, 21});
}

TEST_CASE_METHOD(Workbench,
                 "among hexagons the brush paints the one under the cursor, which a drag and a zoom keep there") {
    session.set("lattice", "hexagonal");
    session.set("zoom", "16");
    controller.toolbox.brush_size = 1;
    // Near the top corner of a hexagon, where the rows interlock.
    const Position middle = controller.placement().pixel_at({47.5, 53.5});
    const Position tip{middle.x, middle.y - 8.5};
    drag(tip, tip);
    CHECK(live_cells(engine()) == std::vector<Point>{{47, 53}});

    drag(middle, {330, 71}, {false});
    controller.handle(editor::WheelTurn{2});
    CHECK(controller.cell_at_cursor() == Position{47.5, 53.5});
    controller.toolbox.brush_size = 3;
    drag({330, 71}, {330, 71});
    CHECK(engine().population()[0] == 7);
}
