#pragma once

#include "core/base/bytes.hpp"
#include "engine/engine.hpp"

namespace chromalife {

/// Whether a box of an unbounded world is small enough to go through cell by cell.
[[nodiscard]] constexpr bool can_be_streamed(Size size) {
    return size.longest_side() <= max_side_2d && size.cells() <= Index{1} << 31;
}

/// The engine's bounds. Throws an InputError if they cannot be streamed.
[[nodiscard]] Box box_to_stream(Engine& engine);

/// These pass on that box a little at a time, channel after channel, so that it is never copied whole.
void stream_cells(Engine& engine, const ByteSink& sink);
/// Nothing, where trails are off.
void stream_trails(Engine& engine, const ByteSink& sink);

} // namespace chromalife
