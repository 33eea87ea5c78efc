#pragma once

#include "engine/engine.hpp"

#include <string>

namespace chromalife {

/// XXH3-128, in hexadecimal, of the three channels' states as bytes followed by their trails as little-endian float32.
[[nodiscard]] std::string checksum(Engine& engine);

} // namespace chromalife
