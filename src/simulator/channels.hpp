#pragma once

#include "engine/engine.hpp"

namespace chromalife {

/// The one channel that tells the whole story, now and in every later generation: the others are sure to stay equal
/// to it, or empty.
[[nodiscard]] std::optional<int> only_distinct_channel(Engine& engine);

} // namespace chromalife
