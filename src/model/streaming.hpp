#pragma once

#include "model/engine.hpp"

#include <functional>

namespace chromalife {

/// Takes the next bytes of a stream.
using ByteSink = std::function<void(std::string_view)>;

template <typename Value>
[[nodiscard]] std::string_view bytes_of(std::span<const Value> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// These pass on a whole world a little at a time, channel after channel, so that it is never copied whole.
void stream_cells(Engine& engine, const ByteSink& sink);
/// Nothing, where trails are off.
void stream_trails(Engine& engine, const ByteSink& sink);

} // namespace chromalife
