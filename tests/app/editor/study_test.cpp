#include "app/editor/workbench.hpp"

#include <cmath>

using namespace chromalife;
using namespace chromalife::test;
using namespace chromalife::editor;

namespace {

/// Four pixels a cell, with a glider at 9,9 and a selection from 8,8 to 13,12.
class Student : public Workbench {
public:
    Student() {
        controller.settle_view();
        copied = "bo$2bo$3o!";
        move_to({42, 42});
        press("Ctrl+V");
        drag({33, 33}, {54, 50}, {.is_left = true, .control = true});
    }

    const std::vector<Point> glider{{10, 9}, {11, 10}, {9, 11}, {10, 11}, {11, 11}};
};

} // namespace

TEST_CASE_METHOD(Workbench, "the pencil toggles one cell, and a drag goes on as it began") {
    press("F2");
    drag({42, 42}, {42, 42});
    CHECK(live_cells(engine()) == std::vector<Point>{{10, 10}});
    drag({34, 42}, {50, 42});
    CHECK(engine().population() == Population{5, 5, 5});
    drag({42, 42}, {60, 42});
    CHECK(live_cells(engine()) == std::vector<Point>{{8, 10}, {9, 10}});
}

TEST_CASE_METHOD(Student, "a cut is trimmed, and a paste waits for its click") {
    press("Ctrl+X");
    CHECK(copied == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    controller.has_interface = true;
    press("Ctrl+V");
    CHECK(engine().population() == Population{});
    SECTION("flipped") {
        press("X");
        drag({82, 42}, {82, 42});
        CHECK(live_cells(engine()) == std::vector<Point>{{20, 9}, {19, 10}, {19, 11}, {20, 11}, {21, 11}});
    }
    SECTION("dropped") {
        press("Esc");
        CHECK(engine().population() == Population{});
    }
    CHECK(controller.toolbox.tool() == Tool::brush);
}

TEST_CASE_METHOD(Student,
                 "a selection moves, turns and flips, each as one edit, and never loses a cell over the edge") {
    drag({42, 42}, {82, 46}, {.is_left = true, .control = true});
    CHECK(live_cells(engine()) == std::vector<Point>{{20, 10}, {21, 11}, {19, 12}, {20, 12}, {21, 12}});
    const std::vector<Point> moved_cells = live_cells(engine());
    for (const auto& [key, times] : {std::pair{"T", 4}, {"X", 2}}) {
        for (int turn = 1; turn <= times; ++turn) {
            press(key);
            CHECK((live_cells(engine()) == moved_cells) == (turn == times));
        }
    }
    drag({82, 46}, {2, 46}, {.is_left = true, .control = true});
    CHECK_THAT(said, mentions("outside the world"));
    for (int edit = 0; edit < 7; ++edit) {
        press("Ctrl+Z");
    }
    CHECK(live_cells(engine()) == glider);
}

TEST_CASE_METHOD(Student, "the selection is identified by itself") {
    copied = "3o!";
    move_to({200, 200});
    press("Ctrl+V");
    drag({33, 33}, {54, 50}, {.is_left = true, .control = true});
    press("W");
    CHECK_THAT(said, mentions("spaceship of period 4, moving by (1, 1)") && mentions("xq4_153"));
}

TEST_CASE_METHOD(Student, "the view follows a spaceship around a torus at any speed") {
    press("L");
    simulator.advance(4 * 1095);
    controller.settle_view();
    CHECK(simulator.view().center == Position{5.5, 5.5});
    CHECK(controller.toolbox.selection.box().origin == Point{3, 3});
    simulator.back_to_start();
    CHECK(simulator.view().center == Position{10.5, 10.5});
}

TEST_CASE_METHOD(Student, "the view follows what cannot be identified by its cells, until they are gone") {
    session.set("blue-rule", "MNCA/r1/a8=1"); // It reads the red channel.
    press("L");
    double gone = 0;
    for (int turn = 0; turn < 100; ++turn) {
        const Position before = simulator.view().center.value();
        simulator.advance(5);
        controller.settle_view();
        const Position now = simulator.view().center.value();
        gone += std::hypot(std::remainder(now.x - before.x, 100), std::remainder(now.y - before.y, 100));
    }
    CHECK(gone > 100);
    CHECK(controller.follower.is_on());
    simulator.clear();
    controller.settle_view();
    CHECK_FALSE(controller.follower.is_on());
}

TEST_CASE_METHOD(Workbench,
                 "a pattern opens close up and highlighted, with the pencil, on the plane or on its own grid") {
    copied = GENERATE("bo$2bo$3o!", "x = 3, y = 3, rule = B3/S23:T300,300\nbo$2bo$3o!");
    press("Ctrl+Shift+O");
    controller.settle_view();
    CHECK(controller.placement().zoom == 16);
    CHECK(controller.toolbox.tool() == Tool::pencil);
    CHECK(controller.placement().visible(simulator.studied_pattern(), 0).size == Size{3, 3});

    simulator.advance(8);
    View view = simulator.view();
    view.frame = frame();
    std::array<int, 256> pixels{};
    simulator.take_picture(
        view, [&](std::span<const Rgb> row) { std::ranges::for_each(row, [&](Rgb pixel) { ++pixels[pixel[0]]; }); });
    CHECK(pixels[255] == 5 * 16 * 16);
    CHECK(std::ranges::count(std::span(pixels).subspan(86, 169), 0) == 169);
    CHECK(pixels[0] + pixels[255] < 400 * 400);
}

TEST_CASE_METHOD(Workbench, "a kiosk heeds nothing but Ctrl+Q") {
    controller.is_kiosk = true;
    drag({40, 40}, {90, 90});
    for (const char* key : {"N", "Q", "F11", "S"}) {
        press(key);
    }
    controller.handle(CloseRequest{});
    CHECK(simulator.generation() == 0);
    CHECK(engine().population() == Population{});
    CHECK(!fullscreen);
    CHECK(!controller.has_quit());
    press("Ctrl+Q");
    CHECK(controller.has_quit());
    CHECK(run("ls").empty());
}
