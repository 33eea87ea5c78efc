#pragma once

#include "cli/check/difference.hpp"
#include "core/settings/settings_builder.hpp"

#include <string_view>
#include <vector>

namespace chromalife::test {

/// Settings from text such as "size=33x5 rule=B36/S23". The seed is 1 unless stated.
[[nodiscard]] Settings settings_of(std::string_view text);
[[nodiscard]] World world_of(std::string_view text);

[[nodiscard]] std::vector<std::uint8_t> cells_of(Engine& engine, int channel);
[[nodiscard]] std::vector<float> trails_of(Engine& engine, int channel);
[[nodiscard]] std::vector<Point> live_cells(Engine& engine, int channel = 0);

/// Places live cells from a sketch such as ".o$..o$ooo", where $ starts a row and / a layer. It wraps at the edges.
void sketch(Engine& engine, int channel, Point origin, std::string_view cells);

using check::first_difference;

} // namespace chromalife::test
