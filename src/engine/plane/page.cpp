#include "engine/plane/page.hpp"

#include "core/world/extent.hpp"
#include "engine/cells/cpu/kernels.hpp"
#include "engine/cells/packed/plan.hpp"

namespace chromalife::plane {
namespace {

/// A page's two generations then stay in a core's cache.
constexpr Size usual_page{2048, 768};

class PieceCutter {
public:
    PieceCutter(const World& world, Index reach)
        : size_(world.size), is_open_{world.topology().x.is_infinite, world.topology().y.is_infinite},
          halo_{round_up(reach, tile_side), reach} {}

    /// Halves the box around the tiles for as long as it is too large, or the halves cost less.
    void cut(std::span<Point> tiles) {
        const Piece whole = piece_around(tiles);
        const Size size = whole.tiles.size;
        const bool is_wide = is_open_[0] && whole.cells.size.width > std::max(usual_page.width, 4 * halo_.width);
        const bool is_tall = is_open_[1] && whole.cells.size.height > std::max(usual_page.height, 4 * halo_.height);
        const bool cuts_across = is_wide || (!is_tall && is_open_[0] && (!is_open_[1] || size.width > size.height));
        const Index length = cuts_across ? size.width : size.height;
        if (length == 1 || (!is_wide && !is_tall && 8 * std::ssize(tiles) >= 7 * size.cells())) {
            pieces.push_back(whole);
            return;
        }
        const auto place = [&](Point tile) {
            return cuts_across ? tile.x - whole.tiles.origin.x : tile.y - whole.tiles.origin.y;
        };
        const auto second = std::ranges::partition(tiles, [&](Point tile) { return place(tile) < length / 2; });
        const std::size_t before = pieces.size();
        cut(tiles.first(tiles.size() - second.size()));
        cut(tiles.last(second.size()));
        if (!is_wide && !is_tall) {
            Index cost = 0;
            std::for_each(pieces.begin() + static_cast<std::ptrdiff_t>(before), pieces.end(),
                          [&](const Piece& one) { cost += one.cells.size.cells(); });
            if (whole.cells.size.cells() <= cost) {
                pieces.resize(before);
                pieces.push_back(whole);
            }
        }
    }

    std::vector<Piece> pieces;

private:
    [[nodiscard]] Piece piece_around(std::span<const Point> tiles) const {
        const auto [left, right] = std::ranges::minmax(tiles, {}, &Point::x);
        const auto [top, bottom] = std::ranges::minmax(tiles, {}, &Point::y);
        const Box box{{left.x, top.y}, {right.x - left.x + 1, bottom.y - top.y + 1}};
        Box cells = widened(cells_of_squares(box, tile_side), halo_);
        if (!is_open_[0]) {
            cells = {{0, cells.origin.y}, {size_.width, cells.size.height}};
        } else if (!is_open_[1]) {
            cells = {{cells.origin.x, 0}, {cells.size.width, size_.height}};
        }
        return {box, cells};
    }

    Size size_;
    std::array<bool, 2> is_open_;
    Size halo_;
};

} // namespace

std::vector<PagePlan> plan_pages(std::vector<Point> tiles, const World& world, Index reach) {
    PieceCutter cutter(world, reach);
    if (!tiles.empty()) {
        cutter.cut(tiles);
    }
    // The tallest first, so that those on a page are about as tall.
    std::ranges::stable_sort(cutter.pieces, std::greater(), [](const Piece& one) { return one.cells.size.height; });
    std::vector<PagePlan> pages;
    for (Piece& piece : cutter.pieces) {
        const Size size = piece.cells.size;
        if (pages.empty() || !world.topology().x.is_infinite ||
            pages.back().size.width + size.width > usual_page.width || 4 * size.height < 3 * pages.back().size.height) {
            pages.push_back({{0, size.height}, {}});
        }
        piece.first_word = pages.back().size.width / tile_side;
        pages.back().size.width += size.width;
        pages.back().pieces.push_back(piece);
    }
    return pages;
}

Page::Page(const World& world, const Rule& rule, Size size)
    : layout_(cut_out(world, size)), planes_(1 + age_planes(rule)), odd_ages_(cpu::first_age_plane(rule, 1)),
      words_((planes_ + odd_ages_ + 1) * layout_.plane_words + 2 * layout_.guard_words()) {}

} // namespace chromalife::plane
