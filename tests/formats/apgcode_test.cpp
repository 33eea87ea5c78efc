#include "formats/opening.hpp"
#include "formats/patterns/apgcode.hpp"

#include <random>

using namespace chromalife;
using namespace chromalife::test;

namespace {

std::vector<Point> cells_in_text(const std::string& text) {
    std::vector<Point> cells;
    io::read_pattern("input", text).for_each_run([&](const io::Run& run) {
        for_each_cell({run.first, {run.length, 1}}, [&](Point cell) { cells.push_back(cell); });
    });
    return cells;
}

} // namespace

TEST_CASE("an apgcode gives the cells of its RLE, and is made from them") {
    const auto [code, rle] = GENERATE(table<std::string, std::string>({
        {"153", "3o$2bo$bo!"},
        {"27deee6", "b2o$2ob4o$b6o$2b4o!"},
        {"w33z8kqrqk8zzzx33", "2b2o$2b2o4$3bo$2b3o$bo3bo$ob3obo$b5o11$3b2o$3b2o!"},
        {"1y01yz1yz01yzyzy01", "o4bo39bo40bo82bo!"},
    }));
    CHECK(cells_in_text("xp1_" + code) == cells_in_text(rle));
    CHECK(io::to_wechsler(cells_in_text(rle)) == code);
}

TEST_CASE("any cells come back from their apgcode") {
    std::mt19937 random(1);
    for (const unsigned rarity : {2, 7, 50, 900}) {
        std::vector<Point> cells;
        for_each_cell({{}, {300, 43}}, [&](Point cell) {
            if (cell == Point{} || random() % rarity == 0) {
                cells.push_back(cell);
            }
        });
        CHECK(cells_in_text("xs0_" + io::to_wechsler(cells)) == cells);
    }
}

TEST_CASE("an apgcode may stand among remarks and markup, and is a title beside other cells") {
    const std::string text = GENERATE(
        as<std::string>(), " XQ4_153\r\n", "#C a glider\nxq4_153", "The glider\nxq4_153\n", "`xq4_153`",
        "Look at this:\n[code]xq4_153[/code]\nIt moves.", "xs4_33\nx = 3, y = 3\n3o$2bo$bo!", "xs4_33\nOOO\n..O\n.O.");
    CAPTURE(text);
    CHECK(cells_in_text(text) == cells_in_text("3o$2bo$bo!"));
}

TEST_CASE("an apgcode takes the rule beside it, and warns if it has lost cells") {
    CHECK(to_string(*io::read_pattern("input", "xq4_153\nRule: B36/S23").rule) == "B36/S23");
    CHECK_THAT(io::read_pattern("input", "xs4_3").warning, mentions("states 4 cells and holds 2"));
    CHECK_THAT(io::read_pattern("input", "xs4_33").warning, is_empty());
}

TEST_CASE("a bad apgcode is refused at its place") {
    const auto [text, expected] = GENERATE(table<std::string, std::string>({
        {"xq4_15-3", "input:1:7: '-' is not part of an apgcode"},
        {"xs4_33y", "input:1:8: the apgcode ends in the middle of a gap"},
        {"xq1_3_03", "input:1:6: this apgcode has more than two states"},
        {"ov_p177", "holds no cells"},
        {"yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "holds no cells"},
        {"xs4_33\nxp2_7", "input:2:1: this is a second apgcode"},
        {"xp15_4r4\nz4r4", "input:2:1: 'z4r4' may be the rest of the apgcode"},
        {"xs1_" + std::string(300'000, 'z') + "1", "lies below the 1048576 rows"},
        {"xs1_" + std::string(400'000, 'x') + "1", "longer than the 1048576 cells"},
    }));
    CHECK_THAT(refusal([&input = text] { return io::read_pattern("input", input); }), mentions(expected));
}

TEST_CASE_METHOD(Opening, "a scene takes an apgcode as cells, or for a file that it lacks") {
    write("xp2_7", "o!");
    write("scene.toml", "red-cells = 'xq4_153'\ngreen = 'xs4_33'\nblue = 'xp2_7'\n");
    CHECK(open("scene.toml").engine().population() == Population{5, 4, 1});
}
