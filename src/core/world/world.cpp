#include "core/world/world.hpp"

#include "core/world/stencils.hpp"
#include "core/world/support.hpp"
#include "core/world/whereabouts.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <random>

namespace chromalife {
namespace {

void validate_twist(const World& world) {
    check_suits(world, world.edges.has_pinched_corners() ? Way::pinched_corners : Way::seam);
    const Size size = world.size;
    if (world.edges == Edges::sphere && size.width != size.height) {
        throw InputError(fmt::format("a sphere must be square, and the size is {}; try --size {}", to_string(size, 2),
                                     size.longest_side()));
    }
    const bool is_along_x = world.edges.seam == Edges::Along::x;
    if (world.edges.kind == Edges::Kind::klein && world.edges.shift != 0 &&
        (is_along_x ? size.width : size.height) % 2 != 0) {
        throw InputError(fmt::format("edges {} need an even {}, and the size is {}; change it, or leave out the +1",
                                     to_string(world.edges), is_along_x ? "width" : "height", to_string(size, 2)));
    }
}

} // namespace

std::string to_string(const Soup& soup) {
    const std::string name(soup_names.at(static_cast<std::size_t>(soup.kind)));
    return soup.kind == Soup::Kind::center ? fmt::format("{}:{}", name, soup.side) : name;
}

bool Stencils::operator==(const Stencils& other) const {
    const auto are_alike = [](const auto& a, const auto& b) {
        return a == b || (a && b && *a->picture == *b->picture);
    };
    return are_alike(mask, other.mask) && are_alike(emitter, other.emitter) && are_alike(map, other.map) &&
           (!mask || mask->is_inverted == other.mask->is_inverted) && videos == other.videos;
}

World slab_of(World world, Layers layers) {
    world.cut = {world.size, layers.first};
    world.size = in_layers(whole(world.size), layers, world.dimensions()).size;
    if (world.dimensions() == 2) { // Also without a program, since the rule may yet change.
        const Size all = world.cut->whole;
        const auto whereabouts = std::make_shared<Whereabouts>(world.size, all);
        whereabouts->add(whole(world.size), {});
        for (Index y = 0; y < world.size.height; ++y) {
            whereabouts->rows[y][1] = static_cast<std::int32_t>(wrapped(layers.first + y, all.height));
        }
        world.whereabouts = whereabouts;
    }
    if (world.stencils.mask) {
        world.stencils.mask = std::make_shared<const Mask>(*world.stencils.mask, layers);
    }
    return world;
}

void validate(const World& world) {
    const int dimensions = world.dimensions();
    if (!world.stencils.empty()) {
        check_suits(world, Way::stencils);
    }
    for (int channel = 1; channel < channel_count; ++channel) {
        const Rule& rule = world.rules[channel];
        if (rule.dimensions() != dimensions) {
            throw InputError(fmt::format("the red rule {} is {}D and the {} rule {} is {}D; give all three channels a "
                                         "rule of one kind, starting with --rule",
                                         to_string(world.rules[0]), dimensions, channel_names[channel], to_string(rule),
                                         rule.dimensions()));
        }
        if (rule.has_levels() != world.has_levels()) {
            const int with = rule.has_levels() ? channel : 0;
            throw InputError(
                fmt::format(world.rules[with].is_program()
                                ? fmt::runtime("the {} rule has levels and the {} rule has none; levels are in all "
                                               "three channels or in none, so start with --rule")
                                : fmt::runtime("the {} rule is Lenia and the {} rule is not; Lenia runs in all three "
                                               "channels or in none, so start with --rule"),
                            channel_names[with], channel_names[channel - with]));
        }
        if (rule.has_levels() && (rule.family() != world.rules[0].family() || rule.states != world.rules[0].states)) {
            throw InputError(
                fmt::format("the red and the {} rule have different kinds of levels; give all three channels "
                            "Lenia, or programs with the same number of levels",
                            channel_names[channel]));
        }
    }
    if (world.is_unbounded()) {
        check_suits(world, Way::infinite_edges);
    }
    const Size size = world.size;
    const Index longest = dimensions == 3 ? max_side_3d : max_side_2d;
    if (whole(size).empty() || size.longest_side() > longest || (dimensions == 2 && size.depth != 1)) {
        throw InputError(fmt::format("{} is out of range; a side in {}D is from 1 to {} cells",
                                     to_string(size, dimensions), dimensions, longest));
    }
    if (world.edges.is_twisted()) {
        validate_twist(world);
    }
}

std::uint64_t draw_seed() {
    std::random_device entropy;
    return static_cast<std::uint32_t>(entropy());
}

} // namespace chromalife
