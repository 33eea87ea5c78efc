#include "core/world/rain.hpp"
#include "core/world/soup.hpp"
#include "engine/cells/reference/reference_engine.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// FNV-1a of all cells.
std::uint64_t digest_after(const char* settings, int generations) {
    ReferenceEngine engine(world_of(settings));
    engine.advance(generations);
    std::uint64_t digest = 0xcbf29ce484222325;
    for (int channel = 0; channel < channel_count; ++channel) {
        for (const std::uint8_t state : cells_of(engine, channel)) {
            digest = (digest ^ state) * 0x100000001b3;
        }
    }
    return digest;
}

} // namespace

TEST_CASE("the generator gives the known answers that its authors publish") {
    CHECK(philox({0, 0, 0, 0}, 0) == PhiloxBlock{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
    CHECK(philox({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, 0x299f31d0a4093822) ==
          PhiloxBlock{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1});
}

TEST_CASE("a soup is what docs/internals/generator.md defines") {
    const World world = world_of("size=300x5 seed=123456789012 density=0.35");
    const SoupRecipe soup(world, 2);
    for_each_cell(whole(world.size), [&](Point cell) {
        std::uint32_t number = 0;
        for (std::uint32_t digit = 0; digit < 31; ++digit) {
            const PhiloxBlock counter{static_cast<std::uint32_t>(cell.x / 128), static_cast<std::uint32_t>(cell.y), 0,
                                      2 * 256 + digit};
            number = 2 * number + (philox(counter, world.seed)[cell.x / 32 % 4] >> cell.x % 32 & 1);
        }
        REQUIRE(soup.alive(cell) == (number < 751'619'276));
    });
}

TEST_CASE("soups and rain never change, since stored scenes and pictures depend on them") {
    CHECK(digest_after("size=150x40", 0) == 0x6f3c2a07c239299d);
    CHECK(digest_after("size=150x90 soup=patchy blue-rule=5,34,45,34,58", 0) == 0xc3dcb72f548a252c);
    CHECK(digest_after("size=21x20x19 rule=4555 soup=center:7 density=0.4", 0) == 0x54668ee0a3e8ab8b);
    CHECK(digest_after("size=150x90 density=0 rain=150 blue-rule=5,34,45,34,58", 4) == 0xf35ebc515bc2e3f4);
    CHECK(digest_after("size=40x20x19 rule=4555 density=0 rain=150", 2) == 0x30921ad25480b96f);
}

TEST_CASE("rain falls at its rate, fractions of a drop included") {
    const World world = world_of("size=1000 rain=0.25");
    std::int64_t wet_cells = 0;
    for (int generation = 1; generation <= 8000; ++generation) {
        for_each_splash(world, generation,
                        [&](const Splash& splash) { for_each_wet_cell(splash, [&](Point) { ++wet_cells; }); });
    }
    const std::int64_t drops = wet_cells / 32;
    CHECK(drops > 1850);
    CHECK(drops < 2150);
}
