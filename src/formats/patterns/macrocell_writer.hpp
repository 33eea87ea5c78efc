#pragma once

#include "core/base/bytes.hpp"
#include "formats/patterns/pattern.hpp"

namespace chromalife::io {

/// A file that Golly opens with every cell where it is in the tree: with 8x8 leaves if the rule has two states, and
/// with 2x2 leaves otherwise. `grid` follows the rule's name, as ":T0,40" does.
void write_macrocell(const CellTree& tree, const Rule& rule, std::int64_t generation, const ByteSink& sink,
                     std::string_view grid = {});

/// Passes on the runs in row order, in the tree's own coordinates. Empty space takes no time, and the memory goes by
/// the leaves that one row crosses.
void for_each_run(const CellTree& tree, const RunSink& sink);

} // namespace chromalife::io
