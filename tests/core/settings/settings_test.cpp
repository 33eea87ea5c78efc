#include "support/catch.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE("the defaults are the article's scene") {
    World expected;
    expected.seed = 1;
    CHECK(world_of("") == expected);
    CHECK(expected.size == Size{960, 540});
    CHECK(expected.v1 == 0.3F);
    CHECK(expected.v0 == 0.04F);
    CHECK(expected.soup.density == 0.35);
    CHECK(SettingsBuilder().resolve().world.seed < std::uint64_t{1} << 32);
}

TEST_CASE("size and soup follow the rule") {
    CHECK(world_of("size=7").size == Size{7, 7});
    CHECK(world_of("size=7 rule=4555").size == Size{7, 7, 7});
    CHECK(world_of("rule=4555").size == Size{128, 128, 128});
    CHECK(world_of("rule=B3/S23:P20,10").edges == Edges::dead);
    CHECK(world_of("rule=5,34,45,34,58").soup.kind == Soup::Kind::patchy);
    CHECK(world_of("rule=5,34,45,34,58 density=0.5").soup.kind == Soup::Kind::uniform);
    CHECK(world_of("rule=4/4/5/M").soup.kind == Soup::Kind::center);
    CHECK(SettingsBuilder().resolve(Size{1000, 3}).world.size == Size{1128, 540});
}

TEST_CASE("described settings read back the same") {
    const Settings settings = settings_of(GENERATE(
        "", "size=9x8x1 rule=4555 blue-rule=4/4/5/N camera=1.5,-2,3 cut=y:3 slice=0 orbit=0.1 style=glow",
        "v1=0.123456789 v0=1e-7 rain=0.3 soup=center:9 zoom=0.37 center=3,-4.25 frame=10x20 palette=paper speed=max"));
    SettingsBuilder builder;
    for (const auto& [setting, text] : describe(settings)) {
        builder.set(setting->key, text);
    }
    CHECK(builder.resolve() == settings);
}

TEST_CASE("a bad setting is refused with what was expected") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"size=0", "from 1 to 1048576"},
        {"size=5x", "WxH"},
        {"size=9x9x4096 rule=4555", "from 1 to 2048"},
        {"size=9x9x9", "try --size 9x9"},
        {"size=9x9 rule=4555", "try --size 9x9x9"},
        {"red-rule=4555", "one kind"},
        {"v1=1.5", "from 0 to 1"},
        {"v0=nan", "from 0 to 1"},
        {"seed=9007199254740992", "9007199254740991"},
        {"edges=round", "one of wrap, dead"},
        {"palette=red", "RRGGBB"},
        {"desnity=1", "did you mean 'density'"},
    }));
    CHECK_THAT(refusal([&] { return settings_of(text); }), mentions(message));
}

TEST_CASE("the default palette is exactly the color bytes, and one full ink is exactly its color") {
    for (int level = 0; level < 256; ++level) {
        const Rgb levels{static_cast<std::uint8_t>(level), static_cast<std::uint8_t>(255 - level), 7};
        CHECK(InkMixer(Palette{})(levels) == levels);
    }
    for (const NamedPalette& named : named_palettes()) {
        const Palette palette = parse_palette(named.name);
        CHECK(InkMixer(palette)({0, 0, 0}) == palette.background);
        CHECK(InkMixer(palette)({0, 255, 0}) == palette.inks[1]);
    }
}
