#pragma once

#include "core/base/geometry.hpp"

#include <cstdint>
#include <span>

namespace chromalife {

using Rgb = std::array<std::uint8_t, 3>;

/// The pixels of a picture, row by row.
struct Bitmap {
    Size size;
    std::vector<Rgb> pixels;

    /// Where it lies in a flat world: in the middle, and as large as its proportions allow.
    [[nodiscard]] Box fitted_into(Size world) const;
    /// The mean of the pixels under one cell, where it is stretched over `area`.
    [[nodiscard]] Rgb color_at(const Box& area, Point cell) const;
    /// The same for a row of the world, whose cells beside `area` are black.
    void read_row(const Box& area, Index y, std::span<Rgb> row) const;
    void invert();
    bool operator==(const Bitmap&) const = default;
};

} // namespace chromalife
