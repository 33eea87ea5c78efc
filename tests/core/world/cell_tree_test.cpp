#include "support/catch.hpp"
#include "support/sparse.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE("a built tree has its cells in their places, and each square after its parts") {
    Dice dice(GENERATE(range(0U, 12U)));
    const CellMap cells = scattered_cells(dice, 256, dice.one_in(2) ? 60 : Index{1} << 60);
    const CellTree tree = tree_of(cells);
    CHECK((map_of(tree) == cells));
    for (std::uint32_t number = 1; number < tree.squares.size(); ++number) {
        const auto& [level, parts] = tree.squares[number];
        REQUIRE((level == CellTree::leaf_level || std::ranges::all_of(parts, [&, above = level](std::uint32_t part) {
                     return part == 0 || (part < number && tree.squares[part].level == above - 1);
                 })));
    }
}

TEST_CASE("a tree's root is the smallest that lies around the origin as Golly's do") {
    CHECK(tree_of({}).empty());
    CHECK(tree_of({{{-7, -8}, 1}, {{8, 7}, 1}}).corner() == Point{-8, -7});
    CHECK(tree_of({{{-8, 0}, 1}}).corner() == Point{-16, -15});
    CHECK(tree_of({{{0, 8}, 1}}).corner() == Point{-16, -15});
}

TEST_CASE("the builder stores equal squares once, and a box's dead cells erase nothing") {
    CellTreeBuilder builder;
    builder.add({0, 1}, 1024, 2);
    const CellTree line = builder.finish();
    CHECK(line.leaves.size() == 1);
    CHECK(line.squares.size() == 10);

    builder.add({{-1, 1}, {3, 1}}, std::array<std::uint8_t, 3>{5, 0, 6});
    CellMap expected = map_of(line);
    expected[{1, -1}] = 5;
    expected[{1, 1}] = 6;
    CHECK((map_of(builder.finish()) == expected));
}
