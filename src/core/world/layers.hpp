#pragma once

#include "core/base/geometry.hpp"

namespace chromalife {

/// A run of whole layers of a volume, or of whole rows of a flat world, which count as its layers.
struct Layers {
    Index first = 0;
    Index count = 0;

    [[nodiscard]] constexpr Index end() const { return first + count; }
    [[nodiscard]] constexpr bool empty() const { return count <= 0; }
    bool operator==(const Layers&) const = default;
};

[[nodiscard]] constexpr Layers intersection(Layers a, Layers b) {
    const Index first = std::max(a.first, b.first);
    return {first, std::max<Index>(std::min(a.end(), b.end()) - first, 0)};
}

[[nodiscard]] constexpr Layers layers_of(const Box& box, int dimensions) {
    return dimensions == 3 ? Layers{box.origin.z, box.size.depth} : Layers{box.origin.y, box.size.height};
}

/// The box with those layers in place of its own.
[[nodiscard]] constexpr Box in_layers(Box box, Layers layers, int dimensions) {
    (dimensions == 3 ? box.origin.z : box.origin.y) = layers.first;
    (dimensions == 3 ? box.size.depth : box.size.height) = layers.count;
    return box;
}

} // namespace chromalife
