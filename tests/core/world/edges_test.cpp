#include "core/world/rule_string.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE("a grid suffix is reduced as Golly reduces it, and its edges have one text") {
    const auto [typed, suffix, edges] = GENERATE(table<std::string, std::string, std::string>({
        {"t30", ":T30,30", "wrap"},
        {"T30+5", ":T30+5,30", "wrap:x+5"},
        {"T30,20-22", ":T30,20-2", "wrap:y-2"},
        {"T30+30,20", ":T30,20", "wrap"},
        {"T30+0,20+1", ":T30,20+1", "wrap:y+1"},
        {"T0,20", ":T0,20", "wrap:infinite-x"},
        {"P30,0", ":P30,0", "dead:infinite-y"},
        {"T0,0", "", "infinite"},
        {"P0", "", "infinite"},
        {"K30*,20", ":K30*,20", "klein"},
        {"K30,20", ":K30,20*", "klein:y"},
        {"K30*-4,20", ":K30*+1,20", "klein:x+1"},
        {"K31*+1,20", ":K31*,20", "klein"},
        {"K31,20*+1", ":K31,20*+1", "klein:y+1"},
        {"C30", ":C30,30", "cross"},
        {"s30", ":S30", "sphere"},
    }));
    const BoundedGrid grid = parse_rule_string("B3/S23:" + typed).grid.value();
    CHECK(grid_suffix(grid.size, grid.edges) == suffix);
    CHECK(to_string(grid.edges) == edges);
    CHECK(parse_edges(edges) == grid.edges);
    CHECK(world_of("edges=" + typed) == world_of("rule=B3/S23:" + typed));
    CHECK(world_of("edges=:" + typed).edges == grid.edges);
}

TEST_CASE("an infinite side takes the default length, and a stated size overrides any suffix") {
    const World tube = world_of("rule=B3/S23:T0,20");
    CHECK(tube.size == Size{960, 20});
    CHECK(tube.topology().x.is_infinite);
    CHECK(!tube.topology().x.is_loop);
    CHECK(tube.topology().y.is_loop);
    CHECK(!tube.topology().y.is_infinite);
    CHECK(world_of("edges=P30,0").size == Size{30, 540});
    CHECK(world_of("edges=T0,0").size == Size{960, 540});
    CHECK(with_value(settings_of("size=70x50"), "edges", ":P30,0").world.size == Size{30, 50});

    SettingsBuilder builder;
    builder.set_all(std::vector<StatedSetting>{{"size", "8x6", ""}, {"edges", ":K30*,20", ""}});
    CHECK(builder.resolve().world.size == Size{8, 6});
}

TEST_CASE("edges that cannot be, or do not suit the world, are refused by name") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"rule=B3/S23:K0,20", "cannot have an infinite side"},
        {"rule=B3/S23:T30+5,0", "infinite side cannot be shifted"},
        {"rule=B3/S23:T30+5,20+1", "one side only"},
        {"rule=B3/S23:T30*,20", "only a Klein bottle"},
        {"rule=B3/S23:K30*,20*", "cross-surface"},
        {"rule=B3/S23:K30*,20+1", "only after its *"},
        {"rule=B3/S23:C30+1,20", "only a torus or a Klein bottle"},
        {"edges=:S30,20", "grid ':S30,20', character 8: a sphere must be square"},
        {"edges=:Q30", "expected T, P, K, C or S"},
        {"edges=sphere", "try --size 960"},
        {"edges=klein:x+2", "from 0 to 1"},
        {"edges=klein:y+1 size=30x21", "need an even height"},
        {"edges=wrap:x", "expected + or -"},
        {"edges=cross:x", "nothing after"},
        {"edges=cross blue-rule=5,34,45,34,58", "a radius over 1 (R5"},
        {"edges=wrap:x+1 rule=4555", "not for 3D rules"},
    }));
    CHECK_THAT(refusal([&] { return settings_of(text); }), mentions(message));
}
