#include "core/world/bitmap.hpp"

namespace chromalife {

Box Bitmap::fitted_into(Size world) const {
    const auto scaled = [](Index length, Index numerator, Index denominator) {
        return std::max<Index>(1, (length * numerator + denominator / 2) / denominator);
    };
    const Size fitted = size.width * world.height > size.height * world.width
                            ? Size{world.width, scaled(size.height, world.width, size.width)}
                            : Size{scaled(size.width, world.height, size.height), world.height};
    return {{world.width / 2 - fitted.width / 2, world.height / 2 - fitted.height / 2}, fitted};
}

Rgb Bitmap::color_at(const Box& area, Point cell) const {
    const Size cells = area.size;
    if (cells == size) {
        return pixels[area.offset_of(cell)];
    }
    // In units of 1/cells of a pixel, every border is a whole number.
    const Box covered{{(cell.x - area.origin.x) * size.width, (cell.y - area.origin.y) * size.height}, size};
    const Point first{covered.origin.x / cells.width, covered.origin.y / cells.height};
    const Size under{ceil_div(covered.end().x, cells.width) - first.x,
                     ceil_div(covered.end().y, cells.height) - first.y};
    if (under.cells() == 1) {
        return pixels[whole(size).offset_of(first)];
    }
    std::array<Index, 3> sums{};
    for_each_cell({first, under}, [&](Point pixel) {
        const Index weight =
            intersection(covered, {{pixel.x * cells.width, pixel.y * cells.height}, cells}).size.cells();
        const Rgb color = pixels[whole(size).offset_of(pixel)];
        std::ranges::transform(sums, color, sums.begin(), [=](Index sum, int level) { return sum + weight * level; });
    });
    Rgb mean{};
    std::ranges::transform(sums, mean.begin(), [total = size.cells()](Index sum) {
        return static_cast<std::uint8_t>((sum + total / 2) / total);
    });
    return mean;
}

void Bitmap::read_row(const Box& area, Index y, std::span<Rgb> row) const {
    std::ranges::fill(row, Rgb{});
    const Box cells = intersection(area, {{0, y}, {std::ssize(row), 1}});
    if (area.size != size) {
        for_each_cell(cells, [&](Point cell) { row[cell.x] = color_at(area, cell); });
    } else if (!cells.empty()) {
        std::copy_n(&pixels[area.offset_of(cells.origin)], cells.size.width, &row[cells.origin.x]);
    }
}

void Bitmap::invert() {
    for (Rgb& pixel : pixels) {
        std::ranges::transform(pixel, pixel.begin(), [](int level) { return static_cast<std::uint8_t>(255 - level); });
    }
}

} // namespace chromalife
