#pragma once

#include "core/world/world.hpp"

#include <vector>

namespace chromalife {

/// The border is a copy of the cells that are seen just outside a twisted world, a bit each. It is gathered before
/// every generation, so that a step need not know how the edges join. These are the first bits of its four sides, each
/// a multiple of 128.
struct BorderLayout {
    explicit BorderLayout(Size size);

    /// The columns include the corners, so they run from y = -1 to the height.
    Index west = 0;
    Index above;
    Index below;
    Index east;
    Index end;
};

/// Bits of the border in a row, which copy cells that lie in a line.
struct BorderRun {
    Index first_bit;
    Index count;
    /// The cell of the first bit, and the way from each cell to the next.
    Point source;
    Point step;
};

/// The whole border. No run's bits cross a multiple of `longest`, and no run's cells a multiple of `band_rows`.
[[nodiscard]] std::vector<BorderRun> border_runs(const World& world, Index longest, Index band_rows);

} // namespace chromalife
