#pragma once

#include "core/settings/view.hpp"
#include "core/world/world.hpp"

#include <chromalife/simulation.hpp>

/// The layers below trust their arguments, and the library cannot. Each of these throws an InputError.
namespace chromalife::library {

void check_key(std::string_view key);
[[nodiscard]] int checked_index(Channel channel);
[[nodiscard]] Box checked_box(const Region& region, const World& world);
void check_generations(std::int64_t generations, std::int64_t from);
void check_room_for_picture(Frame frame);
/// Checks that there is one value for each cell of the box.
void check_count(const Box& box, std::size_t count);
void check_cells(std::span<const std::uint8_t> cells, const Box& box, const Rule& rule);

} // namespace chromalife::library
