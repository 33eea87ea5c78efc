#include "formats/patterns/macrocell_writer.hpp"
#include "support/catch.hpp"
#include "support/sparse.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

std::string macrocell_of(const CellTree& tree, std::string_view rule, std::int64_t generation = 0) {
    std::string text;
    io::write_macrocell(tree, parse_rule(rule), generation, [&](std::string_view more) { text += more; });
    return text;
}

CellMap tree_in(const std::string& text) {
    return map_of(*io::read_pattern("a.mc", text).tree);
}

} // namespace

TEST_CASE("a macrocell file's tree lies around the origin, however small its root") {
    CHECK((tree_in("[M2]\n*$\n4 1 0 0 1") == CellMap{{{-7, -8}, 1}, {{1, 0}, 1}}));
    CHECK((tree_in("[M2]\n$.*$") == CellMap{{{-2, -3}, 1}}));
    CHECK((tree_in("[M2]\n#R /2/4\n1 1 0 2 3") == CellMap{{{0, -1}, 1}, {{1, -1}, 2}, {{1, 0}, 3}}));
    CHECK((tree_in("[M2]\n#R /2/3\n1 2 0 0 0\n2 0 1 0 0") == CellMap{{{-1, 0}, 2}}));
    CHECK(io::read_pattern("a.rle", "x = 1, y = 1\no!").tree == nullptr);
}

TEST_CASE("a macrocell file's tree leaves out the squares that are empty or unused") {
    CHECK(io::read_pattern("a.mc", "[M2]\n*$\n$\n4 2 0 0 0").tree->empty());
    const auto tree = io::read_pattern("a.mc", "[M2]\n**$\n*$\n$\n4 2 3 0 2").tree;
    CHECK(tree->squares.size() == 3);
    CHECK(tree->leaves.size() == 1);
}

TEST_CASE("a tree is written as macrocell with its rule and generation") {
    CHECK(macrocell_of(tree_of({{{2, 1}, 1}}), "B36/S23", 12) ==
          "[M2] (chromalife)\n#R B36/S23\n#G 12\n$.*$$$$$$$\n4 0 0 0 1\n");
    CHECK(macrocell_of(tree_of({{{2, 1}, 2}}), "/2/3").ends_with("\n1 0 0 0 2\n2 1 0 0 0\n3 2 0 0 0\n4 0 0 0 3\n"));
    CHECK(tree_in(macrocell_of({}, "B3/S23")).empty());
    CHECK(macrocell_of(tiled({1}, 60), "B3/S23").size() < 1000);
}

TEST_CASE("a tree comes back from its macrocell file") {
    Dice dice(GENERATE(range(0U, 8U)));
    for (const char* rule : {"B3/S23", "/2/256"}) {
        const CellMap cells = scattered_cells(dice, parse_rule(rule).states, dice.one_in(2) ? 30 : 400'000);
        CHECK((tree_in(macrocell_of(tree_of(cells), rule)) == cells));
    }
}

TEST_CASE("a tree's runs are whole and in row order, across any empty space") {
    Dice dice(GENERATE(range(0U, 8U)));
    const CellMap cells = scattered_cells(dice, 3, dice.one_in(2) ? 30 : Index{1} << 60);
    std::vector<CellMap::value_type> listed;
    io::for_each_run(tree_of(cells), [&](const io::Run& run) {
        REQUIRE((listed.empty() || listed.back() != CellMap::value_type{{run.first.y, run.first.x - 1}, run.state}));
        for (Index x = run.first.x; x < run.first.x + run.length; ++x) {
            listed.emplace_back(std::pair(run.first.y, x), run.state);
        }
    });
    CHECK(std::ranges::equal(listed, cells));
}
