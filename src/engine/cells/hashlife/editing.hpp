#pragma once

#include "engine/cells/hashlife/root.hpp"

namespace chromalife::hashlife {

/// The cells with those of a box replaced. It does not collect.
[[nodiscard]] Root with_box(NodeStore& store, Root root, const Box& box, std::span<const std::uint8_t> states);

} // namespace chromalife::hashlife
