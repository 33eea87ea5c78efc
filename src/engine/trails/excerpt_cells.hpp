#pragma once

#include "core/world/excerpt.hpp"
#include "engine/cells/cpu/layout.hpp"
#include "engine/engine.hpp"

#include <functional>

/// Copying the cells of a world into an excerpt of it.
namespace chromalife::in_view {

/// Sets the bits from `to_bit` on that are set from `from_bit` on. It may read one word beyond them.
void add_bits(const void* from, Index from_bit, cpu::Word* to, Index to_bit, Index count);

/// As CellSource::load_plane(), for one plane.
using LoadPlane = std::function<void(const Box& area, std::span<CellGroup> groups)>;
/// Sets the bits of an excerpt's plane, which starts empty and has a row every `row_words`.
void add_plane(const Excerpt& excerpt, const LoadPlane& load, cpu::Word* words, Index row_words);

/// Replaces all cells of an engine that runs the excerpt. Its trails stay as they are.
void load_excerpt(const Excerpt& excerpt, CellSource& from, Engine& to);
/// As Engine::write_cells() and write_trails(), for any box of the world.
void write_into_excerpt(const Excerpt& excerpt, Engine& to, int channel, const Box& box,
                        std::span<const std::uint8_t> states);
void write_into_excerpt(const Excerpt& excerpt, Engine& to, int channel, const Box& box, std::span<const float> trails);

} // namespace chromalife::in_view
