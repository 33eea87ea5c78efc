#pragma once

#include "world/world.hpp"

#include <chromalife/simulation.hpp>

/// The layers below trust their arguments, and the library cannot. Each of these throws an InputError.
namespace chromalife::library {

void check_key(std::string_view key);
[[nodiscard]] int checked_index(Channel channel);
[[nodiscard]] Box checked_box(const Region& region, const World& world);
void check_cells(std::span<const std::uint8_t> cells, const Box& box, const Rule& rule);

} // namespace chromalife::library
