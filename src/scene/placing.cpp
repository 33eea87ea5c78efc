#include "scene/placing.hpp"

#include "world/soup.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

Box moved(Box box, Point by) {
    return {{box.origin.x + by.x, box.origin.y + by.y, box.origin.z + by.z}, box.size};
}

bool holds(Size world, const Box& box) {
    return box.empty() || intersection(whole(world), box) == box;
}

/// The corner that the file states, if its cells then lie in the world.
std::optional<Point> stated_corner(const io::Pattern& pattern, Size world) {
    if (!pattern.position) {
        return std::nullopt;
    }
    const Point corner = moved({*pattern.position, {}}, {world.width / 2, world.height / 2, world.depth / 2}).origin;
    return holds(world, moved(pattern.occupied, corner)) ? std::optional(corner) : std::nullopt;
}

/// The mean of the pixels under one cell, where the picture is stretched over `cells`.
Rgb mean_color(const std::vector<Rgb>& pixels, Size image, Size cells, Point cell) {
    // In units of 1/cells of a pixel, every border is a whole number.
    const Box covered{{cell.x * image.width, cell.y * image.height}, image};
    const Point first{covered.origin.x / cells.width, covered.origin.y / cells.height};
    const Size under{ceil_div(covered.end().x, cells.width) - first.x,
                     ceil_div(covered.end().y, cells.height) - first.y};
    std::array<Index, 3> sums{};
    for_each_cell({first, under}, [&](Point pixel) {
        const Index weight =
            intersection(covered, {{pixel.x * cells.width, pixel.y * cells.height}, cells}).size.cells();
        const Rgb color = pixels[whole(image).offset_of(pixel)];
        std::ranges::transform(sums, color, sums.begin(), [=](Index sum, int level) { return sum + weight * level; });
    });
    Rgb mean{};
    std::ranges::transform(sums, mean.begin(), [total = image.cells()](Index sum) {
        return static_cast<std::uint8_t>((sum + total / 2) / total);
    });
    return mean;
}

Box fitted(Size image, Size world) {
    const auto scaled = [](Index length, Index numerator, Index denominator) {
        return std::max<Index>(1, (length * numerator + denominator / 2) / denominator);
    };
    const Size size = image.width * world.height > image.height * world.width
                          ? Size{world.width, scaled(image.height, world.width, image.width)}
                          : Size{scaled(image.width, world.height, image.height), world.height};
    return {{world.width / 2 - size.width / 2, world.height / 2 - size.height / 2}, size};
}

} // namespace

Size room_for(const io::Pattern& pattern, const Draft& draft) {
    // A position counts if the world would hold it anyway. The margin is then kept around it too.
    if (!stated_corner(pattern, draft.resolve(pattern.size).world.size) || pattern.population == 0) {
        return pattern.size;
    }
    const Box box = moved(pattern.occupied, *pattern.position);
    const auto around_middle = [](Index side, Index first, Index end) {
        return std::max({side, -2 * first, 2 * end - 1});
    };
    return {around_middle(pattern.size.width, box.origin.x, box.end().x),
            around_middle(pattern.size.height, box.origin.y, box.end().y),
            around_middle(pattern.size.depth, box.origin.z, box.end().z)};
}

Point corner_for(const io::Pattern& pattern, const World& world) {
    const Size size = world.size;
    const std::string world_size = to_string(size, world.dimensions());
    if (const auto corner = stated_corner(pattern, size)) {
        return *corner;
    }
    if (pattern.size.depth > 1 && world.dimensions() == 2) {
        throw InputError(fmt::format("{}: the pattern is 3D and rule {} is 2D; try --rule 3D5..7/6", pattern.name,
                                     to_string(world.rules[0])));
    }
    if (!holds(size, whole(pattern.size))) {
        throw InputError(fmt::format("{}: the pattern is {} and does not fit in a world of {}; give a larger --size",
                                     pattern.name, to_string(pattern.size, pattern.is_volume ? 3 : 2), world_size));
    }
    if (pattern.position && pattern.grid && pattern.grid->size == size) {
        throw InputError(
            fmt::format("{}: at its stated position, the pattern of {} reaches outside its grid of {}; give "
                        "a larger --size",
                        pattern.name, to_string(pattern.size, pattern.is_volume ? 3 : 2), world_size));
    }
    return {size.width / 2 - pattern.size.width / 2, size.height / 2 - pattern.size.height / 2,
            size.depth / 2 - pattern.size.depth / 2};
}

void place_pattern(Engine& engine, std::span<const int> channels, const io::Pattern& pattern, Point corner) {
    const std::vector<Box> pieces = chunks(pattern.occupied);
    auto piece = pieces.begin();
    std::vector<std::uint8_t> states;
    const auto flush = [&] {
        for (const int channel : states.empty() ? channels.first(0) : channels) {
            place_cells(engine, channel, moved(*piece, corner), states);
        }
        states.clear();
    };
    pattern.for_each_run([&](const io::Run& run) {
        for (; !piece->contains(run.first); ++piece) {
            flush();
        }
        states.resize(piece->size.cells());
        std::fill_n(&states[piece->offset_of(run.first)], run.length, static_cast<std::uint8_t>(run.state));
    });
    flush();
}

void place_image(Engine& engine, const io::Image& image) {
    const World& world = engine.world();
    const std::vector<Rgb> pixels = image.decode();
    const Box area = fitted(image.size, world.size);
    std::array<Chance, 256> chances{};
    for (std::size_t level = 0; level < chances.size(); ++level) {
        chances[level] = chance_of(world.soup.density * static_cast<double>(level) / 255);
    }
    for (const Box& box : chunks(area)) {
        PerChannel<std::vector<std::uint8_t>> states;
        PerChannel<std::vector<float>> trails;
        for_each_cell(box, [&](Point cell) {
            const Point inside{cell.x - area.origin.x, cell.y - area.origin.y};
            const Rgb color = area.size == image.size ? pixels[area.offset_of(cell)]
                                                      : mean_color(pixels, image.size, area.size, inside);
            for (int channel = 0; channel < channel_count; ++channel) {
                states[channel].push_back(drawn_alive(world.seed, channel, cell, chances[color[channel]]) ? 1 : 0);
                trails[channel].push_back(static_cast<float>(color[channel]) / 255);
            }
        });
        for (int channel = 0; channel < channel_count; ++channel) {
            engine.write_cells(channel, box, states[channel]);
            if (world.has_trails()) {
                engine.write_trails(channel, box, trails[channel]);
            }
        }
    }
}

} // namespace chromalife
