#include "simulation/analysis/canonical_code.hpp"

#include "formats/patterns/apgcode.hpp"

namespace chromalife::analysis {
namespace {

constexpr int orientation_count = 8;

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

CanonicalCode::CanonicalCode(const Rule& rule) {
    for (int orientation = 0; orientation < orientation_count; ++orientation) {
        if (acts_the_same(rule, orientation)) {
            orientations_.push_back(orientation);
        }
    }
}

void CanonicalCode::add_phase(const std::vector<Point>& cells) {
    for (const int orientation : orientations_) {
        std::vector<Point> turned(cells.size());
        std::ranges::transform(cells, turned.begin(), [=](Point cell) { return oriented(cell, orientation); });
        std::string code = io::to_wechsler(std::move(turned));
        if (best_.empty() || code.size() < best_.size() || (code.size() == best_.size() && code < best_)) {
            best_ = std::move(code);
        }
    }
}

} // namespace chromalife::analysis
