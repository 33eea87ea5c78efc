#include "render/stage.hpp"

#include <set>

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Stage, "bloom on a light ground tints the ground, and leaves the ink its color") {
    Simulator simulator = start("size=200x200 density=0 trail=off");
    simulator.engine_for_editing().place_cells(0, {{80, 80}, {40, 40}}, std::vector<std::uint8_t>(1600, 1));
    const std::string view = "palette=108080,ffffff,ffffff,ffffff frame=200x200 ";
    const Picture plain(simulator, view_of(view));
    const Picture glowing(simulator, view_of(view + "bloom=" + GENERATE("0.5", "3")));
    for (int component = 0; component < 3; ++component) {
        CHECK(std::abs(glowing.at(100, 100)[component] - plain.at(100, 100)[component]) <= 2);
        CHECK(glowing.at(78, 100)[component] < plain.at(78, 100)[component] - 4);
        CHECK(glowing.at(78, 100)[component] > plain.at(100, 100)[component]);
    }
}

TEST_CASE_METHOD(Stage, "a camera inside a solid sees the walls of a hollow") {
    Simulator simulator = start("size=32 rule=3D4,5/5 soup=uniform density=1");
    const Picture inside(simulator, view_of("rule=3D4,5/5 frame=96x64 camera=32,24,0.05"));
    CHECK(std::set(inside.pixels.begin(), inside.pixels.end()).size() > 40);
}
