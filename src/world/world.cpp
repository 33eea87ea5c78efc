#include "world/world.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <random>

namespace chromalife {

std::string to_string(const Soup& soup) {
    const std::string name(soup_names.at(static_cast<std::size_t>(soup.kind)));
    return soup.kind == Soup::Kind::center ? fmt::format("{}:{}", name, soup.side) : name;
}

void validate(const World& world) {
    const int dimensions = world.dimensions();
    for (int channel = 1; channel < channel_count; ++channel) {
        const Rule& rule = world.rules[channel];
        if (rule.dimensions() != dimensions) {
            throw InputError(fmt::format("the red rule {} is {}D and the {} rule {} is {}D; give all three channels a "
                                         "rule of one kind, starting with --rule",
                                         to_string(world.rules[0]), dimensions, channel_names[channel], to_string(rule),
                                         rule.dimensions()));
        }
    }
    const Size size = world.size;
    const Index longest = dimensions == 3 ? max_side_3d : max_side_2d;
    if (whole(size).empty() || size.longest_side() > longest || (dimensions == 2 && size.depth != 1)) {
        throw InputError(fmt::format("{} is out of range; a side in {}D is from 1 to {} cells",
                                     to_string(size, dimensions), dimensions, longest));
    }
}

std::uint64_t draw_seed() {
    std::random_device entropy;
    return static_cast<std::uint32_t>(entropy());
}

} // namespace chromalife
