#pragma once

#include "formats/patterns/pattern.hpp"

namespace chromalife {

/// With a block of `scale` cells a side for each cell of a flat pattern, and its position and grid to match.
/// Throws an InputError if that is too large.
[[nodiscard]] io::Pattern enlarged(io::Pattern pattern, int scale);

} // namespace chromalife
