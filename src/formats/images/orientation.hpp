#pragma once

#include "core/base/geometry.hpp"

namespace chromalife::io {

/// How a camera says that its stored pixels are to be turned or mirrored.
class Orientation {
public:
    Orientation() = default;
    /// From Exif data, which starts with "II" or "MM". Data that does not say, or is damaged, turns nothing.
    explicit Orientation(std::string_view exif);

    [[nodiscard]] bool is_upright() const { return tag_ == 1; }
    [[nodiscard]] Size upright(Size stored) const { return tag_ > 4 ? Size{stored.height, stored.width} : stored; }

    /// Where a stored pixel lies among those of the upright picture, which is of `size`.
    [[nodiscard]] Index offset_of(Point stored, Size size) const {
        const Point at = tag_ > 4 ? Point{stored.y, stored.x} : stored;
        const int quarter = (tag_ - 1) % 4;
        return whole(size).offset_of({quarter == 1 || quarter == 2 ? size.width - 1 - at.x : at.x,
                                      quarter >= 2 ? size.height - 1 - at.y : at.y});
    }

private:
    /// From 1 to 8.
    int tag_ = 1;
};

} // namespace chromalife::io
