#include "engine/hashlife/fixtures.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

struct Sample {
    explicit Sample(unsigned seed)
        : dice(seed), states(std::array{2, 3, 7, 256}[seed % 4]),
          map(scattered_cells(dice, states, std::array<Index, 3>{0, 150, Index{1} << 59}[seed % 3])),
          cells(cells_from(map, fmt::format("23/3/{}", states))) {}

    /// Around one of the cells, in units of 2^level.
    Box box_near_a_cell(int level, int reach) {
        const auto [y, x] = std::next(map.begin(), dice.between(0, static_cast<int>(map.size()) - 1))->first;
        return {{(x >> level) - dice.between(-2, reach), (y >> level) - dice.between(-2, reach)},
                {dice.between(1, 2 * reach), dice.between(1, 2 * reach)}};
    }

    Dice dice;
    int states;
    CellMap map;
    Cells cells;
};

} // namespace

TEST_CASE("the tree, population and bounds are those of the cells") {
    const Sample sample(GENERATE(range(0U, 36U)));
    CHECK((map_of(sample.cells->tree()) == sample.map));
    CHECK(sample.cells->population() == std::ssize(sample.map));
    std::optional<Box> bounds;
    for (const auto& [place, state] : sample.map) {
        const Box cell{{place.second, place.first}, {1, 1}};
        bounds = box_around(bounds.value_or(cell), cell);
    }
    CHECK(sample.cells->bounds() == bounds);
}

TEST_CASE("a box has cells if any lies in it") {
    Sample sample(GENERATE(range(0U, 24U)));
    for (int i = 0; i < 100; ++i) {
        Box box = sample.box_near_a_cell(0, i % 2 == 0 ? 3 : 50);
        box.size.height = i % 5 == 0 ? 1 : box.size.height;
        REQUIRE(sample.cells->has_cells_in(box) == std::ranges::any_of(sample.map, [&](const auto& cell) {
                    return box.contains({cell.first.second, cell.first.first});
                }));
    }
}

TEST_CASE("the blocks that have cells are marked, at every level") {
    Sample sample(GENERATE(range(0U, 12U)));
    for (const int level : {0, 1, 2, 3, 4, 5, 6, 7, 9, 30, 57, 60, 61, 62}) {
        CAPTURE(level);
        const Box blocks = sample.box_near_a_cell(level, 20);
        std::vector<std::uint8_t> marks(blocks.size.cells(), 7);
        std::vector<std::uint8_t> expected = marks;
        for (const auto& [place, state] : sample.map) {
            if (const Point block{place.second >> level, (place.first - 1) >> level}; blocks.contains(block)) {
                expected[blocks.offset_of(block)] = 1;
            }
        }
        sample.cells->mark_blocks(level, blocks, marks);
        REQUIRE((marks == expected));
    }
}

TEST_CASE("the planes hold the live cells and the ages") {
    Sample sample(GENERATE(range(0U, 24U)));
    Box area = sample.box_near_a_cell(0, 30);
    area.origin.x = floor_div(area.origin.x, group_cells);
    area.size.width = sample.dice.between(1, 3);
    for (int plane = 0; plane < 9; ++plane) {
        std::vector<CellGroup> expected(area.size.cells());
        for (const auto& [place, state] : sample.map) {
            const Point group{floor_div(place.second, group_cells), place.first};
            if (area.contains(group) && (plane == 0 ? state == 1 : ((state - 1) >> (plane - 1) & 1) != 0)) {
                const Index x = wrapped(place.second, group_cells);
                expected[area.offset_of(group)][x / 32] |= 1U << x % 32;
            }
        }
        std::vector<CellGroup> groups(expected.size(), {1, 2, 3, 4});
        sample.cells->load_plane(plane, area, groups);
        REQUIRE((groups == expected));
    }
}

TEST_CASE("writing replaces the cells of a box, and those of no clone") {
    Sample sample(GENERATE(range(0U, 12U)));
    const Cells clone = sample.cells->clone();
    CellMap expected = sample.map;
    for (int i = 0; i < 4; ++i) {
        const Box box = sample.box_near_a_cell(0, 30);
        std::vector<std::uint8_t> states;
        for_each_cell(box, [&](Point cell) {
            const int state = sample.dice.one_in(3) ? sample.dice.between(1, sample.states - 1) : 0;
            states.push_back(static_cast<std::uint8_t>(state));
            expected[{cell.y, cell.x}] = state;
        });
        sample.cells->write(box, states);
    }
    std::erase_if(expected, [](const auto& cell) { return cell.second == 0; });
    CHECK((map_of(sample.cells->tree()) == expected));
    CHECK((map_of(clone->tree()) == sample.map));
}

TEST_CASE("empty cells stay empty, and the smallest tree keeps its place") {
    const Cells none = cells_from({})->after(1000, {});
    CHECK(none->population() == 0);
    CHECK(none->bounds().empty());
    CHECK(none->tree().empty());
    CHECK_FALSE(none->has_cells_in({{-50, -50}, {100, 100}}));
    const CellMap corners{{{-7, -8}, 1}, {{-7, 7}, 1}, {{0, 0}, 1}, {{8, -8}, 1}, {{8, 6}, 1}};
    CHECK((map_of(cells_from(corners)->tree()) == corners));
}

TEST_CASE("a vast field of blocks is asked and stepped by its distinct squares") {
    CellTree::Leaf block{};
    block[9] = block[10] = block[17] = block[18] = 1;
    const Cells cells = cells_from({});
    cells->assign(tiled(block, 33));
    const Index half = Index{1} << 32;
    CHECK(cells->population() == Index{1} << 62);
    CHECK(cells->bounds() == Box{{1 - half, 2 - half}, {2 * half - 6, 2 * half - 6}});
    CHECK_FALSE(cells->has_cells_in({{-half, 4}, {2 * half, 6}}));
    CHECK(cells->has_cells_in({{-half, 4}, {2 * half, 7}}));
    CHECK(cells->after(12345, {})->equals(*cells));
    CHECK(cells->tree().squares.size() == tiled(block, 33).squares.size());

    cells->assign(tiled(block, 34));
    CHECK_THAT(outgrowing([&] { return cells->population(); }), mentions("count of its cells"));
}
