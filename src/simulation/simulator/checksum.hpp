#pragma once

#include "engine/engine.hpp"

#include <string>

namespace chromalife {

/// XXH3-128, in hexadecimal, of the three channels' states as bytes followed by their trails as little-endian float32.
/// It calls `heartbeat` many times a second, which may throw.
[[nodiscard]] std::string checksum(Engine& engine, const std::function<void()>& heartbeat = [] {});

} // namespace chromalife
