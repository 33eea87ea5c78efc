#pragma once

#include "core/world/rule_string.hpp"
#include "engine/cells/hashlife/cells.hpp"
#include "support/catch.hpp"
#include "support/sparse.hpp"

namespace chromalife::test {

using Cells = std::unique_ptr<plane::SparseCells>;

inline constexpr std::int64_t ample_bytes = 256 << 20;

[[nodiscard]] inline Cells cells_from(const CellMap& map, std::string_view rule = "B3/S23",
                                      std::int64_t most_bytes = ample_bytes) {
    Cells cells = hashlife::make_cells(parse_rule(rule), most_bytes);
    cells->assign(tree_of(map));
    return cells;
}

/// From a sketch such as ".o$..o$ooo".
[[nodiscard]] inline CellMap sketched(std::string_view sketch, Point origin = {}) {
    CellMap cells;
    Point at = origin;
    for (const char letter : sketch) {
        if (letter == 'o') {
            cells[{at.y, at.x}] = 1;
        }
        at = letter == '$' ? Point{origin.x, at.y + 1} : Point{at.x + 1, at.y};
    }
    return cells;
}

/// The message of the Outgrown that `action` throws.
template <typename Action>
std::string outgrowing(Action action) {
    try {
        static_cast<void>(action());
    } catch (const Outgrown& error) {
        return error.what();
    }
    return "(it fits)";
}

} // namespace chromalife::test
