#pragma once

#include "core/settings/view.hpp"

namespace chromalife::film {

/// Keeps a pattern on the plane in the frames of a film that states no frame or zoom. It holds still while the cells
/// stay in sight, and else backs away gently, since fitting each frame by itself would shake with every phase.
class Framer {
public:
    /// Call it for each frame in turn, with the box around the cells.
    [[nodiscard]] View follow(const View& view, const Box& cells);

private:
    /// Around the cells of all frames so far.
    Box seen_;
    double zoom_ = 0;
    Position center_;
    bool has_moved_ = false;
};

} // namespace chromalife::film
