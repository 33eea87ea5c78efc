#pragma once

#include "engine/streaming.hpp"
#include "formats/patterns/pattern.hpp"

namespace chromalife::io {

/// One channel of a whole world, with its grid: as RLE, or as RLE3 if it is a volume. An unbounded one is trimmed.
void write_rle(Engine& engine, int channel, const ByteSink& sink);
/// The same as .cells, which takes only two states in two dimensions.
void write_plaintext(Engine& engine, int channel, const ByteSink& sink);

/// The same as a macrocell file, for any flat world.
void write_macrocell(Engine& engine, int channel, const ByteSink& sink);

/// What Golly cannot do with write_rle()'s file; empty if it evolves there as it does here.
[[nodiscard]] std::string golly_caveat(const World& world, int channel);

/// A pattern alone, as RLE with nothing but its cells and rule.
[[nodiscard]] std::string to_rle(const Pattern& pattern, const Rule& rule);

[[nodiscard]] std::string to_macrocell(const CellTree& tree, const Rule& rule);

/// Passes on the runs in a box of one channel, counted from the box's first cell.
void for_each_run(Engine& engine, int channel, const Box& box, const RunSink& sink);
/// The same for cells in memory.
void for_each_run(std::span<const std::uint8_t> states, const Box& box, const RunSink& sink);

/// The first line of an RLE or RLE3 file that puts its first cell at `corner` of a world.
[[nodiscard]] std::string position_line(const World& world, Point corner);

} // namespace chromalife::io
