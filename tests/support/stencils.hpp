#pragma once

#include "core/world/stencils.hpp"
#include "support/random_rules.hpp"

namespace chromalife::test {

/// The world with a mask of coarse random blocks, and an emitter with a few pixels of random colors.
[[nodiscard]] inline World with_random_stencils(World world, unsigned seed = 1) {
    Dice dice(seed);
    Bitmap blocks{{11, 9}, {}};
    Bitmap sparks{{37, 23}, {}};
    for_each_cell(whole(blocks.size), [&](Point) { blocks.pixels.push_back(dice.one_in(4) ? Rgb{} : Rgb{0, 200, 0}); });
    for_each_cell(whole(sparks.size), [&](Point) {
        const auto level = static_cast<std::uint8_t>(dice.between(0, 255));
        sparks.pixels.push_back(dice.one_in(30) ? Rgb{level, 255, 9} : Rgb{});
    });
    world.stencils = {std::make_shared<const Mask>(std::make_shared<const Bitmap>(blocks), false, world.size),
                      std::make_shared<const Emitter>(std::make_shared<const Bitmap>(sparks), world.size)};
    return world;
}

} // namespace chromalife::test
