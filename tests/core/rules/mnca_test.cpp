#include "core/rules/mnca.hpp"
#include "core/world/rule_string.hpp"
#include "support/catch.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE("a ring holds the offsets whose distance rounds to it") {
    const Rule worms = parse_rule("MNCA/5-7,1-3,0+@81/a20-21=1");
    CHECK(worms.radius() == 7);
    CHECK(worms.as<Mnca>()->neighborhoods[0].offsets().size() == 108);
    CHECK(worms.as<Mnca>()->neighborhoods[1].offsets().size() == 36);
    CHECK(worms.as<Mnca>()->neighborhoods[2].offsets() == std::vector<Point>{{-1, -1}, {0, 0}, {1, 1}});
}

TEST_CASE("an MNCA rule prints in one spelling, which reads back") {
    const Rule rule = parse_rule(" mnca / 3+1+2 , G@0F+2 , b2 / A3 = 1, b4..8=0,c1-1=1 ");
    CHECK(to_string(rule) == "MNCA/1-3,g2+@0f,b2/a3=1,b4-8=0,c1=1");
    CHECK(parse_rule(to_string(rule)) == rule);
    CHECK(rule != parse_rule("MNCA/1-3,g2+@0f,b2/a3=1,b4-8=0,c1=0"));
}

TEST_CASE("the last update that matches wins, and with none a cell stays") {
    const Rule rule = parse_rule("MNCA/1/a2-5=1,a4=0");
    CHECK(rule.as<Mnca>()->lives_next(false, std::array{3}));
    CHECK(!rule.as<Mnca>()->lives_next(true, std::array{4}));
    CHECK(rule.as<Mnca>()->lives_next(true, std::array{6}));
    CHECK(!rule.births_from_nothing());
    CHECK(parse_rule("MNCA/1/a0=1").births_from_nothing());
}

TEST_CASE("a rule reads beyond a channel only if it names another") {
    CHECK(parse_rule("MNCA/g1/a3=1").reads_beyond(0));
    CHECK(!parse_rule("MNCA/g1/a3=1").reads_beyond(1));
}

TEST_CASE("a mistake in an MNCA rule is named") {
    CHECK_THROWS_WITH(parse_rule("MNCA/1,2/c3=1"), mentions("a to b"));
    CHECK_THROWS_WITH(parse_rule("MNCA/1/a9=1"), mentions("8"));
    CHECK_THROWS_WITH(parse_rule("MNCA/1/a3=2"), mentions("the new state"));
    CHECK_THROWS_WITH(parse_rule("MNCA/501/a3=1"), mentions("500"));
    CHECK_THROWS_WITH(parse_rule("MNCA/@123/a3=1"), mentions("6 hexadecimal digits"));
    CHECK_THROWS_AS(parse_rule("MNCA/1"), InputError);
}
