#pragma once

#include "base/bytes.hpp"
#include "engine/engine.hpp"

namespace chromalife {

/// These pass on a whole world a little at a time, channel after channel, so that it is never copied whole.
void stream_cells(Engine& engine, const ByteSink& sink);
/// Nothing, where trails are off.
void stream_trails(Engine& engine, const ByteSink& sink);

} // namespace chromalife
