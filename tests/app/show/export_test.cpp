#include "app/editor/workbench.hpp"
#include "app/show/export.hpp"

#include <thread>

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Workbench,
                 "an export is made beside the running world, and one that is canceled or fails leaves nothing") {
    using Kind = viewer::Export::Kind;
    const std::string program(trimmed(run("command -v chromalife")));
    const auto render = [&](const viewer::Export::Order& order) {
        for (viewer::Export job(controller, order, program); job.update();) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    };
    session.set("density", "0.4");
    go_to(5);
    session.set("zoom", "8");
    render({Kind::print, 0, {800, 800}});
    session.save_as(path("seen.png"), frame(), 0);
    run("convert chromalife-000005.png -sample 400x400 small.png; compare -metric AE seen.png small.png null:");
    render({Kind::loop, 0.5, {64, 36}});
    CHECK(run("ffprobe -v error -show_entries stream=width,nb_frames -of csv=p=0 chromalife-000005-loop.mp4") ==
          "64,15\n");
    CHECK(simulator.generation() == 5);

    const std::string files = run("ls -A");
    {
        viewer::Export job(controller, {Kind::clip, 30, {640, 360}}, program);
        while (job.update() && job.progress() == 0) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        CHECK(job.progress() > 0);
        CHECK(job.progress() < 1);
    }
    press("Ctrl+N");
    CHECK_THROWS_WITH(render({Kind::loop, 1, {64, 36}}), mentions("cannot export") && mentions("bounded worlds"));
    CHECK(run("ls -A") == files);
}
