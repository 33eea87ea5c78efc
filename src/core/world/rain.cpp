#include "core/world/rain.hpp"

#include "core/world/soup.hpp"
#include "core/world/stencils.hpp"
#include "core/world/symmetry.hpp"

#include <cmath>

namespace chromalife {
namespace {

/// The generator for one generation's rain.
class Cloud {
public:
    Cloud(const World& world, std::int64_t generation) : seed_(world.seed), generation_(generation) {}

    [[nodiscard]] PhiloxBlock draw(Stream stream, std::uint32_t drop, Index part) const {
        return philox({static_cast<std::uint32_t>(generation_), static_cast<std::uint32_t>(generation_ >> 32), drop,
                       static_cast<std::uint32_t>(stream) | static_cast<std::uint32_t>(part)},
                      seed_);
    }

private:
    std::uint64_t seed_;
    std::int64_t generation_;
};

Index scaled(std::uint32_t random, Index range) {
    return static_cast<Index>(random * static_cast<std::uint64_t>(range) >> 32);
}

/// Before it is enlarged or repeated.
struct Drop {
    std::uint32_t number;
    int channel;
    Box box;
};

Drop place_drop(const World& world, const Cloud& cloud, std::uint32_t number) {
    const PhiloxBlock place = cloud.draw(Stream::rain_places, number, 0);
    const auto channel = static_cast<int>(scaled(place[3], channel_count));
    const Rule& rule = world.rules[channel];
    const Index side = world.dimensions() == 3 ? 6 : std::max(8, 3 * (rule.unscaled ? *rule.unscaled : rule).radius());
    const Size room{ceil_div(world.size.width, world.scale), ceil_div(world.size.height, world.scale),
                    world.size.depth};
    const Size size = intersection(whole(room), whole({side, side, side})).size;
    const Point corner{scaled(place[0], room.width - size.width + 1), scaled(place[1], room.height - size.height + 1),
                       scaled(place[2], room.depth - size.depth + 1)};
    return {number, channel, {corner, size}};
}

void land_drop(const World& world, const Cloud& cloud, const Drop& drop, const Land& land) {
    const bool volume = world.dimensions() == 3;
    const Box& box = drop.box;
    Index part = 0;
    for_each_row(box, [&](Point row) {
        for (Index x = row.x / 32 * 32; x < box.end().x; x += 32) {
            const PhiloxBlock random = cloud.draw(Stream::rain_cells, drop.number, part++);
            const std::uint64_t from_first = ~std::uint64_t{0} << std::max<Index>(row.x - x, 0);
            const std::uint64_t to_end = (std::uint64_t{1} << std::min<Index>(box.end().x - x, 32)) - 1;
            // Half of a flat drop lives, and a quarter of a drop in a volume.
            const std::uint32_t cells = volume ? random[0] & random[1] : random[0];
            land({drop.channel, {x, row.y, row.z}, cells & static_cast<std::uint32_t>(from_first & to_end)});
        }
    });
}

/// Enlarges a drop to the world's scale, and lands each of its images.
void land_images(const World& world, const Cloud& cloud, const Drop& drop, std::span<const Isometry> isometries,
                 const IsWanted& is_wanted, const Land& land) {
    const Index scale = world.scale;
    const auto [corner, size] = drop.box;
    const Box large = intersection(
        {{corner.x * scale, corner.y * scale, corner.z}, {size.width * scale, size.height * scale, size.depth}},
        whole(world.size));
    std::vector<bool> wet;
    for (const Isometry& isometry : isometries) {
        const Box image = intersection(isometry(large), whole(world.size));
        if (image.empty() || !is_wanted(drop.channel, image)) {
            continue;
        }
        if (wet.empty()) {
            wet.resize(size.cells());
            land_drop(world, cloud, drop, [&](const Splash& splash) {
                for_each_wet_cell(splash, [&](Point cell) { wet[drop.box.offset_of(cell)] = true; });
            });
        }
        const Isometry back = isometry.inverse();
        for_each_row(image, [&](Point row) {
            for (Index first = row.x / 32 * 32; first < image.end().x; first += 32) {
                Splash splash{drop.channel, {first, row.y, row.z}, 0};
                for (Index x = std::max(first, row.x); x < std::min(first + 32, image.end().x); ++x) {
                    const Point from = back(Point{x, row.y, row.z});
                    splash.cells |= (wet[drop.box.offset_of({from.x / scale, from.y / scale, from.z})] ? 1U : 0U)
                                    << (x - first);
                }
                land(splash);
            }
        });
    }
}

void for_each_drop(const World& world, std::int64_t generation, const IsWanted& is_wanted, const Land& land) {
    const Cloud cloud(world, generation);
    const std::vector<Isometry> isometries = isometries_of(world);
    // Fewer drops, so that as much falls once they are enlarged and repeated.
    const int copies = order_of(world.symmetry) * world.scale * world.scale;
    const double expected = world.rain * static_cast<double>(world.size.cells()) / 1e6 / copies;
    // The fraction of a drop is the chance of one more.
    const double dice = std::ldexp(cloud.draw(Stream::rain_places, 0, 1)[0], -32);
    const auto drops = static_cast<Index>(expected + dice);
    for (Index number = 0; number < drops; ++number) {
        if (const Drop drop = place_drop(world, cloud, static_cast<std::uint32_t>(number)); copies > 1) {
            land_images(world, cloud, drop, isometries, is_wanted, land);
        } else if (is_wanted(drop.channel, drop.box)) {
            land_drop(world, cloud, drop, land);
        }
    }
}

/// It rains on the whole world, and each splash lands wherever the slab has its layer.
void for_each_splash_on_slab(const World& slab, std::int64_t generation, const Land& land) {
    World world = slab;
    world.size = slab.cut->whole;
    world.stencils.mask.reset(); // The slab has only its own part of that.
    const int dimensions = slab.dimensions();
    const Index period = layers_of(whole(world.size), dimensions).count;
    const Index count = layers_of(whole(slab.size), dimensions).count;
    const auto first_in_slab = [&](const Box& box) {
        return wrapped(layers_of(box, dimensions).first - slab.cut->first_layer, period);
    };
    const auto touches_slab = [&](int, const Box& box) {
        return first_in_slab(box) < count || first_in_slab(box) + layers_of(box, dimensions).count > period;
    };
    for_each_splash(world, generation, touches_slab, [&](const Splash& splash) {
        const Box row{splash.first, {1, 1}};
        for (Index layer = first_in_slab(row); layer < count; layer += period) {
            const Point first = in_layers(row, {layer}, dimensions).origin;
            const std::uint32_t open = slab.stencils.mask ? slab.stencils.mask->open_cells(first) : ~0U;
            land({splash.channel, first, splash.cells & open});
        }
    });
}

} // namespace

void for_each_splash(const World& world, std::int64_t generation, const Land& land) {
    if (world.cut) {
        for_each_splash_on_slab(world, generation, land);
    } else {
        for_each_splash(world, generation, [](int, const Box&) { return true; }, land);
    }
}

void for_each_splash(const World& world, std::int64_t generation, const IsWanted& is_wanted, const Land& land) {
    const Mask* const mask = world.stencils.mask.get();
    const Land land_where_open = [&](Splash splash) {
        splash.cells &= mask->open_cells(splash.first);
        land(splash);
    };
    for_each_drop(world, generation, is_wanted, mask != nullptr ? land_where_open : land);
    if (world.stencils.emitter) {
        world.stencils.emitter->for_each_splash(world.seed, generation, is_wanted,
                                                mask != nullptr ? land_where_open : land);
    }
}

} // namespace chromalife
