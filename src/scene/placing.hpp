#pragma once

#include "engine/engine.hpp"
#include "io/images/image.hpp"
#include "io/patterns/pattern.hpp"
#include "settings/settings.hpp"

/// Putting patterns and pictures into a world.
namespace chromalife {

/// The size that a default world has to hold for a pattern, before its margin.
[[nodiscard]] Size room_for(const io::Pattern& pattern, const Draft& draft);

/// Where a pattern's first cell goes, as in Golly. Throws an InputError if it does not fit: it is never clipped.
[[nodiscard]] Point corner_for(const io::Pattern& pattern, const World& world);

/// Writes a pattern into channels that are empty there.
void place_pattern(Engine& engine, std::span<const int> channels, const io::Pattern& pattern, Point corner);

/// Fits a picture into an empty flat world, keeping its proportions. Its colors become the trails, and the chances
/// of life.
void place_image(Engine& engine, const io::Image& image);

} // namespace chromalife
