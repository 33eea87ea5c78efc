#include "core/rules/lenia_tables.hpp"
#include "core/world/rule_string.hpp"
#include "support/catch.hpp"

#include <string>

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE("a Lenia rule prints as it was stated, and every spelling gives that") {
    for (const std::string text :
         {"Lenia/R13,T10/m0.15,s0.015", "Lenia/R100,T2.5,gn2/m1/3,s0.0001,b1,1/12,0,0.75,r0.5,h2,kn4",
          "Lenia/R15,T10,gn3/m0.1,s0.01,c01+m0.2,s0.30000000000000004,b1e-05,c22"}) {
        CHECK(to_string(parse_rule(text)) == text);
    }
    for (const char* text :
         {"Lenia", "lenia/r13, t10, gn1 / S.015, M3/20, b1, r1, h1, kn1", "Lenia/R13,T10/m0.15,s0.015:T40,40"}) {
        CHECK(parse_rule(text) == rule_of(Lenia{}));
    }
    CHECK(parse_rule("Lenia/R9,T10/m0.1,s0.1,b1/2,1/3").as<Lenia>()->kernels[0].rings == std::vector{0.5, 1.0 / 3});
}

TEST_CASE("a Lenia rule that cannot run is refused with the cause") {
    const auto refusal_of = [](const std::string& text) {
        return refusal([&] { return parse_rule("Lenia/" + text); });
    };
    CHECK_THAT(refusal_of("R101,T10/m0.1,s0.1"), mentions("R must be from 1 to 100"));
    CHECK_THAT(refusal_of("R13,T320/m0.1,s0.1"), mentions("less than one of a cell's 255 levels"));
    CHECK_THAT(refusal_of("R13,T10/m0.1"), mentions("needs both m and s"));
    CHECK_THAT(refusal_of("R13,T10/m0.1,s0.1+m0.1,s0"), mentions("kernel 2: s is 0"));
    CHECK_THAT(refusal_of("R13,T10/m0.1,s1/0"), mentions("character 21: expected a number"));
    CHECK_THAT(refusal_of("R13,T10/m0.1,s0.1,c03"), mentions("two digits from 0 to 2"));
    CHECK_THAT(refusal_of("R13,T10/m0.1,s0.1,b0,0"), mentions("no cell has any weight"));
    CHECK_THAT(refusal_of("R1,T10/m0.1,s0.1"), mentions("no cell has any weight"));
    std::string crowded = "R13,T10/m0.1,s0.1";
    for (std::size_t i = 0; i < Lenia::max_kernels; ++i) {
        crowded += "+m0.1,s0.1,c01";
    }
    CHECK_THAT(refusal_of(crowded), mentions("kernels that feed a channel is 25"));
}

TEST_CASE("a Lenia rule knows which channels it reads, and whether empty space comes alive") {
    const Rule rule = parse_rule("Lenia/R13,T10/m0.15,s0.015+m0.2,s0.02,c01");
    CHECK(!rule.reads_beyond(0));
    CHECK(rule.reads_beyond(1));
    CHECK(!rule.reads_beyond(2));
    CHECK(!rule.births_from_nothing());
    CHECK(parse_rule("Lenia/R13,T10/m0.01,s0.1").births_from_nothing());
}

TEST_CASE("scaling multiplies Lenia's radius, up to the limit") {
    CHECK(scaled(Lenia{}, 7) == Lenia{.radius = 91});
    CHECK_THAT(refusal([] { return scaled(Lenia{}, 8); }), mentions("a scale of at most 7"));
}

TEST_CASE("Lenia's tables have the same bits on every platform and in every release") {
    const PerChannel<Rule> rules{parse_rule("Lenia"), parse_rule("Lenia/R100,T3,gn2/m0.3,s0.05,b1,1/3,r0.9,kn2"),
                                 parse_rule("Lenia/R7,T1,gn3/m0.3,s0.07,kn3+m0.2,s0.1,h0.3,kn4")};
    std::uint32_t digest = 0;
    const auto add = [&](std::int32_t value) { digest = digest * 1'000'003 + static_cast<std::uint32_t>(value); };
    for (const KernelTable& table : kernel_tables(rules)) {
        std::ranges::for_each(table.quadrant, add);
        std::ranges::for_each(table.changes, add);
        std::ranges::for_each(std::array{table.lowest_sum, table.highest_sum, table.shift}, add);
    }
    CHECK(digest == 0x980255fa);
}
