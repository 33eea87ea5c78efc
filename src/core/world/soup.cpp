#include "core/world/soup.hpp"

#include <cmath>

namespace chromalife {
namespace {

PhiloxBlock draw(std::uint64_t seed, Stream stream, int channel, Point place, std::uint32_t digit) {
    return philox({static_cast<std::uint32_t>(place.x), static_cast<std::uint32_t>(place.y),
                   static_cast<std::uint32_t>(place.z),
                   static_cast<std::uint32_t>(stream) | static_cast<std::uint32_t>(channel) << 8 | digit},
                  seed);
}

/// The cells of a group from `first` up to `end`.
CellGroup run_of_cells(Index first, Index end) {
    const auto below = [](Index count) {
        return static_cast<std::uint32_t>((std::uint64_t{1} << std::clamp<Index>(count, 0, 32)) - 1);
    };
    CellGroup cells{};
    for (Index word = 0; word < 4; ++word) {
        cells[word] = below(end - 32 * word) & ~below(first - 32 * word);
    }
    return cells;
}

/// Those of `open` whose random numbers are below `chance`. Each draw gives one binary digit of all 128 numbers,
/// the highest first, and settles half of the cells that are still open.
CellGroup drawn_below(std::uint64_t seed, int channel, Point cell, CellGroup open, Chance chance) {
    if (chance >> 31 != 0) {
        return open;
    }
    CellGroup alive{};
    for (std::uint32_t digit = 0, rest = chance << 1; rest != 0 && open != CellGroup{}; ++digit, rest <<= 1) {
        const PhiloxBlock random = draw(seed, Stream::cells, channel, {cell.x / group_cells, cell.y, cell.z}, digit);
        const std::uint32_t limit = rest >> 31 != 0 ? ~0U : 0U;
        for (std::size_t word = 0; word < 4; ++word) {
            alive[word] |= open[word] & limit & ~random[word];
            open[word] &= ~(limit ^ random[word]);
        }
    }
    return alive;
}

} // namespace

Chance chance_of(double probability) {
    return static_cast<Chance>(std::ldexp(std::min(probability, 1.0), 31));
}

bool drawn_alive(std::uint64_t seed, int channel, Point cell, Chance chance) {
    cell.x = wrapped(cell.x, max_coordinate); // The brush reaches left of 0 on the plane.
    const Index bit = cell.x % group_cells;
    return drawn_below(seed, channel, cell, run_of_cells(bit, bit + 1), chance) != CellGroup{};
}

std::uint8_t drawn_state(std::uint64_t seed, int channel, Point cell, int states) {
    return static_cast<std::uint8_t>(
        1 + (std::uint64_t{draw(seed, Stream::states, channel, cell, 0)[0]} * (states - 1) >> 32));
}

SoupRecipe::SoupRecipe(const World& world, int channel_index)
    : seed(world.seed), channel(channel_index), box(whole(world.cut ? world.cut->whole : world.size)),
      lowest(chance_of(world.soup.density)) {
    if (world.cut) {
        offset = in_layers({}, {world.cut->first_layer}, world.dimensions()).origin;
    }
    if (world.soup.kind == Soup::Kind::center) {
        const Index side = world.soup.side * world.scale;
        const Size size = box.size;
        const Point corner{size.width / 2 - side / 2, size.height / 2 - side / 2, size.depth / 2 - side / 2};
        box = intersection(box, {corner, {side, side, side}});
    } else if (world.soup.kind == Soup::Kind::patchy) {
        // At the default density, patches are from 20% to 80% full.
        patch = 4 * std::max(world.rules[channel].radius(), 4);
        lowest = chance_of(world.soup.density * 4 / 7);
        spread = chance_of(world.soup.density * 16 / 7) - lowest;
    }
}

Chance SoupRecipe::chance_at(Point cell) const {
    if (!box.contains(cell)) {
        return 0;
    }
    if (patch == 0) {
        return lowest;
    }
    const PhiloxBlock random =
        draw(seed, Stream::patches, channel, {cell.x / patch, cell.y / patch, cell.z / patch}, 0);
    return (random[0] & 1) == 0 ? 0 : lowest + static_cast<Chance>(std::uint64_t{spread} * random[1] >> 32);
}

CellGroup SoupRecipe::group(Point first) const {
    first = in_whole(first);
    const Index end = std::min(first.x + group_cells, box.end().x);
    CellGroup alive{};
    for (Point cell{std::max(first.x, box.origin.x), first.y, first.z}; cell.x < end;) {
        const Index run_end = patch == 0 ? end : std::min(end, (cell.x / patch + 1) * patch);
        const CellGroup run =
            drawn_below(seed, channel, cell, run_of_cells(cell.x - first.x, run_end - first.x), chance_at(cell));
        std::ranges::transform(alive, run, alive.begin(), std::bit_or{});
        cell.x = run_end;
    }
    return alive;
}

} // namespace chromalife
