#include "core/world/rule_string.hpp"
#include "simulation/analysis/tree_digest.hpp"
#include "simulation/objects/canonical_code.hpp"
#include "support/catch.hpp"

#include <bit>
#include <set>

using namespace chromalife;
using namespace chromalife::analysis;

namespace {

std::uint64_t digest_at(Point origin, const std::vector<Point>& cells, int state = 1) {
    CellTreeBuilder builder;
    for (const Point cell : cells) {
        builder.add({origin.x + cell.x, origin.y + cell.y}, 1, state);
    }
    return tree_digest(builder.finish(), origin, 1);
}

std::string code_under(std::string_view rule, const std::vector<Point>& cells) {
    objects::Cells phase;
    for (const Point cell : cells) {
        phase.push_back({cell.y, cell.x});
    }
    std::ranges::sort(phase);
    const std::string code = objects::apgcode_of(parse_rule(rule), {}, [&](Index) { return phase; });
    return code.substr(code.find('_') + 1);
}

} // namespace

TEST_CASE("a tree's digest goes by its shape and states, wherever it lies") {
    const std::vector<Point> cells{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}, {700, 90}};
    for (const Point origin : {Point{1, 0}, Point{-3, 13}, Point{Index{1} << 50, -(Index{1} << 44) - 5}}) {
        CHECK(digest_at(origin, cells) == digest_at({}, cells));
    }
    CHECK(digest_at({}, cells, 2) != digest_at({}, cells));

    std::set<std::uint64_t> digests;
    for_each_cell({{-20, -20}, {40, 40}}, [&](Point cell) { digests.insert(digest_at({}, {cell})); });
    CHECK(digests.size() == 1600);
}

TEST_CASE("the rows that a replicator draws do not share a digest, as they would modulo a power of two") {
    std::array<std::vector<Point>, 2> rows;
    for (unsigned x = 0; x < 4096; ++x) {
        rows.at(std::popcount(x) % 2).push_back({x, 0});
    }
    CHECK(digest_at({}, rows[0]) != digest_at({}, rows[1]));
}

TEST_CASE("a code is turned only in ways that its rule allows") {
    const std::vector<Point> hook{{0, 0}, {1, 0}, {2, 0}, {0, 1}};
    CHECK(code_under("B3/S23", hook) == "17");
    CHECK(code_under("B2-a/S12", hook) == "17");
    // A hexagonal neighborhood has only the half turn and the mirrors in the diagonals.
    CHECK(code_under("B2/S34H", hook) == "47");
    // Here only the cell to the upper left counts, and the one beside it.
    CHECK(code_under("R1,C2,S1,B1,N@c0", hook) == "311");
}
