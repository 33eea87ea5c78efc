#pragma once

#include "engine/engine.hpp"

#include <string>

namespace chromalife::check {

/// Names the first cell or trail in which two engines differ, bit for bit. Empty if there is none.
/// It holds a channel of each in memory, so it is for small worlds.
[[nodiscard]] std::string first_difference(Engine& actual, Engine& expected);

/// The same for the colors that views are drawn from, at every zoom.
[[nodiscard]] std::string first_color_difference(Engine& actual, Engine& expected);

} // namespace chromalife::check
