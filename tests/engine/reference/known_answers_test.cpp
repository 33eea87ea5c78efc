#include "engine/cells/cpu/cpu_engine.hpp"
#include "engine/cells/reference/reference_engine.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

#include <map>

using namespace chromalife;
using namespace chromalife::test;

namespace {

constexpr const char* r_pentomino = ".oo$oo$.o";
constexpr const char* acorn = ".o$...o$oo..ooo";

float trail_at(Engine& engine, Point cell) {
    return trails_of(engine, 0)[whole(engine.world().size).offset_of(cell)];
}

/// Runs a pattern on the open plane with the reference alone. Nothing travels faster than a cell a generation, so
/// each occupied square can be advanced a few generations by itself, with a margin, and empty space costs nothing.
std::size_t population_on_plane(const char* pattern, int generations) {
    constexpr Index side = 32;
    constexpr Index margin = 6;
    constexpr Index far_from_zero = 100'000;
    ReferenceEngine square(world_of("size=44 density=0 trail=off edges=dead"));
    sketch(square, 0, {}, pattern);
    std::vector<Point> cells = live_cells(square);
    std::ranges::for_each(cells, [](Point& cell) { cell = {cell.x + far_from_zero, cell.y + far_from_zero}; });

    const Box grid = whole(square.world().size);
    for (; generations > 0; generations -= margin) {
        std::map<std::pair<Index, Index>, std::vector<std::uint8_t>> squares;
        for (const Point cell : cells) {
            for (const Index x : {(cell.x - margin) / side * side, (cell.x + margin) / side * side}) {
                for (const Index y : {(cell.y - margin) / side * side, (cell.y + margin) / side * side}) {
                    auto& states = squares.try_emplace({x, y}, grid.size.cells()).first->second;
                    states[grid.offset_of({cell.x - x + margin, cell.y - y + margin})] = 1;
                }
            }
        }
        cells.clear();
        for (auto next = squares.begin(); next != squares.end();) {
            std::vector<std::pair<Index, Index>> corners;
            for (; next != squares.end() && corners.size() < channel_count; ++next) {
                square.write_cells(static_cast<int>(corners.size()), grid, next->second);
                corners.push_back(next->first);
            }
            square.advance(std::min<Index>(margin, generations));
            for (int channel = 0; const auto& [x, y] : corners) {
                for (const Point cell : live_cells(square, channel++)) {
                    if (Box{{margin, margin}, {side, side}}.contains(cell)) {
                        cells.push_back({x + cell.x - margin, y + cell.y - margin});
                    }
                }
            }
        }
    }
    return cells.size();
}

bool has_density(Engine& engine, double expected, double tolerance) {
    const Population population = engine.population();
    const auto mean = static_cast<double>(population[0] + population[1] + population[2]) / 3;
    UNSCOPED_INFO(mean / static_cast<double>(engine.world().size.cells()));
    return std::abs(mean / static_cast<double>(engine.world().size.cells()) - expected) < tolerance;
}

} // namespace

TEST_CASE("a block's cell brightens, and a lone cell fades, by the formula") {
    ReferenceEngine engine(world_of("size=12 density=0"));
    sketch(engine, 0, {1, 1}, "oo$oo$$$.....o");
    const std::array<float, 4> block{0.3F, 0.3F + 0.3F, 0.3F + 0.3F + 0.3F, 1};
    const std::array<int, 4> bytes{76, 153, 229, 255};
    float lone = 0.3F;
    for (std::size_t generation = 0; generation < 12; ++generation) {
        CHECK(trail_at(engine, {1, 1}) == block[std::min<std::size_t>(generation, 3)]);
        CHECK(color_byte(trail_at(engine, {1, 1})) == bytes[std::min<std::size_t>(generation, 3)]);
        CHECK(trail_at(engine, {6, 5}) == lone);
        CHECK((generation != 1 || color_byte(lone) == 66));
        lone = std::max(0.0F, lone - 0.04F);
        engine.advance(1);
    }
}

TEST_CASE("in transition mode only births and deaths move a trail") {
    ReferenceEngine engine(world_of("size=9 density=0 trail=transition"));
    sketch(engine, 0, {3, 4}, "ooo");
    engine.advance(3);
    CHECK(trail_at(engine, {4, 4}) == 0.3F);
    CHECK(trail_at(engine, {3, 4}) == 0.3F - 0.04F + 0.3F - 0.04F);
    CHECK(trail_at(engine, {4, 3}) == 0.3F - 0.04F + 0.3F);
}

TEST_CASE("a dying cell is no neighbor, feeds no trail and cannot be born") {
    ReferenceEngine engine(world_of("size=9x1 density=0 rule=/1/4 edges=dead"));
    sketch(engine, 0, {}, "o");
    engine.advance(3);
    CHECK(cells_of(engine, 0) == std::vector<std::uint8_t>{0, 3, 2, 1, 0, 0, 0, 0, 0});
    CHECK(trail_at(engine, {2, 0}) == 0.3F - 0.04F);
}

TEST_CASE("on a torus of one cell, that cell is all eight of its neighbors") {
    for (const auto& [settings, population] :
         {std::pair{"rule=B/S8", 1}, {"rule=B/S01234567", 0}, {"rule=B/S0 edges=dead", 1}}) {
        ReferenceEngine engine(world_of(std::string("size=1 density=1 ") + settings));
        engine.advance(1);
        CHECK(engine.population()[0] == population);
    }
}

TEST_CASE("diehard vanishes at generation 130") {
    ReferenceEngine engine(world_of("size=32 density=0"));
    sketch(engine, 0, {12, 14}, "......o$oo$.o...ooo");
    engine.advance(129);
    CHECK(engine.population()[0] > 0);
    engine.advance(1);
    CHECK(engine.population()[0] == 0);
}

TEST_CASE("the R-pentomino and the acorn settle as is known") {
    for (const auto& [pattern, size, generations, population] :
         {std::tuple{r_pentomino, "1024", 1103, 116}, {acorn, "2560", 5206, 633}}) {
        CHECK(population_on_plane(pattern, generations) == static_cast<std::size_t>(population));
        cpu::CpuEngine on_torus(world_of(std::string("density=0 trail=off size=") + size), {});
        sketch(on_torus, 0, {}, pattern);
        on_torus.advance(generations);
        CHECK(on_torus.population()[0] == population);
    }
}

TEST_CASE("a soup thins out to the known densities") {
    ReferenceEngine small(world_of("size=256 density=0.5 trail=off"));
    small.advance(1000);
    CHECK(has_density(small, 0.043, 0.005));

    cpu::CpuEngine large(world_of("size=512 density=0.5 trail=off"), {});
    large.advance(1000);
    CHECK(has_density(large, 0.043, 0.003));
    large.advance(11'000);
    CHECK(has_density(large, 0.0287, 0.001));
}
