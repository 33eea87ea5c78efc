#include "simulation/objects/canonical_code.hpp"

#include "formats/patterns/apgcode.hpp"

#include <fmt/format.h>

namespace chromalife::objects {
namespace {

constexpr int orientation_count = 8;
/// Past these an object is oversized: the cells of all its phases together, and a side of any.
constexpr std::int64_t most_cells_to_encode = 4'000'000;
constexpr Index longest_side_to_encode = 100'000;

Point oriented(Point cell, int orientation) {
    const Point flipped{(orientation & 1) != 0 ? -cell.x : cell.x, (orientation & 2) != 0 ? -cell.y : cell.y};
    return (orientation & 4) != 0 ? Point{flipped.y, flipped.x} : flipped;
}

unsigned oriented_block(unsigned block, int orientation) {
    unsigned turned = 0;
    for_each_cell({{-1, -1}, {3, 3}}, [&](Point offset) {
        turned |= (block & block_bit(offset)) != 0 ? block_bit(oriented(offset, orientation)) : 0;
    });
    return turned;
}

bool acts_the_same(const Rule& rule, int orientation) {
    const auto* const table = rule.as<BlockTable>();
    if (table == nullptr) {
        return std::ranges::all_of(rule.neighborhood.offsets(), [&](Point offset) {
            return rule.neighborhood.contains(oriented(offset, orientation));
        });
    }
    for (unsigned block = 0; block < table->size(); ++block) {
        if (table->test(block) != table->test(oriented_block(block, orientation))) {
            return false;
        }
    }
    return true;
}

} // namespace

bool is_symmetric(const Rule& rule) {
    return !rule.has_own_states() && acts_the_same(rule, 1) && acts_the_same(rule, 2);
}

std::string apgcode_of(const Rule& rule, const Velocity& velocity, const std::function<Cells(Index)>& phase_at) {
    std::vector<int> orientations(orientation_count);
    std::iota(orientations.begin(), orientations.end(), 0);
    std::erase_if(orientations, [&](int orientation) { return !acts_the_same(rule, orientation); });
    std::string prefix = fmt::format("{}{}", velocity.is_zero() ? 'p' : 'q', velocity.period);
    std::string best;
    std::int64_t cells_so_far = 0;
    for (Index phase = 0; phase < velocity.period; ++phase) {
        const Cells cells = phase_at(phase);
        prefix = prefix == "p1" ? fmt::format("s{}", cells.size()) : prefix;
        cells_so_far += std::ssize(cells);
        if (cells_so_far > most_cells_to_encode || bounds_of(cells).size.longest_side() > longest_side_to_encode) {
            return "ov_" + prefix;
        }
        for (const int orientation : orientations) {
            std::vector<Point> turned(cells.size());
            std::ranges::transform(cells, turned.begin(),
                                   [=](const Cell& cell) { return oriented(cell.place(), orientation); });
            std::string code = io::to_wechsler(std::move(turned));
            if (best.empty() || code.size() < best.size() || (code.size() == best.size() && code < best)) {
                best = std::move(code);
            }
        }
    }
    return fmt::format("x{}_{}", prefix, best);
}

} // namespace chromalife::objects
