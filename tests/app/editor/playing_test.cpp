#include "app/editor/workbench.hpp"
#include "simulation/simulator/checksum.hpp"

#include <limits>

using namespace chromalife;
using namespace chromalife::test;
using namespace chromalife::editor;

TEST_CASE("speed is in generations a second, whatever the frame rate") {
    for (const int frames : {7, 60, 144}) {
        Pacer pacer;
        pacer.record(1000, 0.001);
        std::int64_t generations = 0;
        for (int frame = 0; frame < 10 * frames; ++frame) {
            generations += pacer.due(1.0 / frames, 30, 0.015);
        }
        CHECK((generations == 299 || generations == 300));
    }
}

TEST_CASE("a device that cannot keep up gets short frames and no backlog") {
    Pacer pacer;
    pacer.record(1, 0.01);
    CHECK(pacer.due(10, 1000, 0.015) == 5);
    CHECK(pacer.due(0, 1000, 0.015) == 0);
    CHECK(pacer.due(0, std::numeric_limits<double>::infinity(), 0.015) == 1);
}

TEST_CASE("flat out, stepping and drawing together fit the screen's refresh") {
    for (const double hertz : {30, 60, 144, 240}) {
        for (const double drawing : {0.0, 0.001, 0.004, 0.012, 0.016, 0.1}) {
            Pacer pacer;
            pacer.record(1'000'000, 1);
            const auto generations =
                pacer.due(0, std::numeric_limits<double>::infinity(), stepping_budget(1 / hertz, drawing));
            const double stepping = static_cast<double>(generations) / 1e6;
            const double periods = (stepping + drawing) * hertz;
            const double frames = std::round(periods / 0.9);
            INFO(hertz << " Hz, drawing for " << drawing);
            CHECK(periods < frames);
            CHECK(periods > 0.85 * frames);
            CHECK(stepping >= drawing / 3.01);
            CHECK((frames == 1) == (drawing * hertz < 0.67));
        }
    }
}

TEST_CASE_METHOD(Workbench, "keys pause, step, change speed and leave fullscreen without quitting") {
    press("N");
    press("Enter");
    player.update(0.04);
    CHECK(engine().generation() == 2);
    press("Space");
    player.update(1);
    CHECK(engine().generation() == 2);
    press("+");
    CHECK(simulator.view().speed == 60);
    press("Alt+Enter");
    CHECK(fullscreen);
    press("Esc");
    press("Esc");
    CHECK(!fullscreen);
    CHECK(!controller.has_quit());
}

TEST_CASE_METHOD(Workbench, "zooming keeps the cell under the cursor, and dragging pans") {
    move_to({90, 310});
    const Position before = controller.cell_at_cursor();
    controller.handle(WheelTurn{3});
    CHECK(controller.placement().zoom == 12);
    CHECK(std::abs(controller.cell_at_cursor().x - before.x) < 0.1);
    CHECK(std::abs(controller.cell_at_cursor().y - before.y) < 0.1);
    const Index left = controller.placement().left;
    drag({100, 100}, {63, 100}, {false});
    CHECK(controller.placement().left == left - 37);
    press("F");
    CHECK(controller.placement().zoom == 4);
    CHECK(controller.placement().left == 0);
    press("1");
    CHECK(controller.placement().zoom == 1);
}

TEST_CASE_METHOD(Workbench, "in 3D a drag orbits instead of painting") {
    session.set("rule", "4/4/5/M");
    const std::string before = checksum(engine());
    drag({200, 200}, {300, 200});
    CHECK(simulator.view().camera.yaw == Camera{}.yaw - 45);
    CHECK(checksum(engine()) == before);
}

TEST_CASE_METHOD(Workbench, "another dimension keeps the settings that suit both, and a slice follows the size") {
    session.set("v1", "0.1");
    session.set("rule", "4555");
    CHECK(simulator.world().v1 == 0.1F);
    session.set("slice", "7");
    session.set("slice", "100");
    CHECK(simulator.view().slice == 100);
    session.set("size", "32");
    CHECK(simulator.view().slice == 31);
}

TEST_CASE_METHOD(Workbench, "rules, trails and the engine change under a running world") {
    session.set("density", "0.4");
    session.set("rule", "345/2/4");
    engine().advance(3);
    const std::vector<Point> alive = live_cells(engine());
    const std::vector<float> trails = trails_of(engine(), 0);
    press("E");
    CHECK(simulator.engine_options().kind == EngineKind::gpu);
    session.set("red-rule", "R2,C2,S5-9,B7-8");
    CHECK(engine().generation() == 3);
    CHECK(live_cells(engine()) == alive);
    CHECK(trails_of(engine(), 0) == trails);
    CHECK(engine().population()[0] == std::ssize(alive));
}

TEST_CASE_METHOD(Workbench, "a new soup is another one, and the start comes back") {
    controller.handle(FileDrop{data_path("cases/across-workgroups.rle")});
    const std::string start = checksum(engine());
    press("N");
    press("Ctrl+R");
    CHECK(checksum(engine()) == start);
    CHECK(engine().generation() == 0);
    press("R");
    CHECK(engine().population()[0] > 60);
    const std::string soup = checksum(engine());
    press("R");
    CHECK(checksum(engine()) != soup);
}

TEST_CASE_METHOD(Workbench, "a rule that strobes waits for the user") {
    press("Space");
    session.set("rule", "B0/S");
    player.update(1);
    CHECK(player.warns_of_strobing());
    CHECK(engine().generation() == 0);
    CHECK_THAT(said, mentions("flash"));
    press("Space");
    player.update(1);
    CHECK(engine().generation() > 0);
    for (const char* rule : {"Life", "B0/S"}) {
        session.set("rule", rule);
        player.update(1);
    }
    CHECK(player.warns_of_strobing());
}

TEST_CASE_METHOD(Workbench, "a dropped picture replays to its generation, unless that is canceled") {
    controller.handle(FileDrop{data_path("samples/v1.png")});
    player.update(0);
    CHECK(player.replay_progress().has_value());
    SECTION("to the end") {
        for (int frame = 0; frame < 20; ++frame) {
            player.update(0);
        }
        CHECK(engine().generation() == 12);
    }
    SECTION("canceled") {
        press("Esc");
        player.update(1);
        CHECK(engine().generation() == 1);
    }
}

TEST_CASE_METHOD(Workbench, "a screenshot overwrites nothing, and reopens as its world") {
    press("S");
    drag({40, 40}, {90, 90});
    press("S");
    CHECK(opened("chromalife-000000.png").engine().population() == Population{});
    CHECK(opened("chromalife-000000-2.png").engine().population() == engine().population());
}

TEST_CASE_METHOD(Workbench, "a recording drops no generation at any speed") {
    session.set("speed", "1000");
    press("V");
    press("Space");
    while (engine().generation() < 20) {
        player.update(0.1);
    }
    press("V");
    CHECK(run("ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 chromalife-000000.mp4") ==
          std::to_string(engine().generation() + 1) + '\n');
}
