#pragma once

#include "engine/engine.hpp"

namespace chromalife {

/// A Color before its mean is taken, so that those of the pieces of a block can be added up.
struct BlockSum {
    PerChannel<std::uint32_t> levels;
    std::uint32_t occupied;
};

/// As Engine::read_colors(), but the box need not start or end where its top and bottom blocks do.
void read_block_sums(Engine& engine, const Sampling& sampling, std::span<BlockSum> sums);

} // namespace chromalife
