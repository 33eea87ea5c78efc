#include "app/editor/workbench.hpp"
#include "app/explore/breeder.hpp"
#include "app/explore/rule_edits.hpp"
#include "core/programs/program.hpp"
#include "core/rules/rule_parser.hpp"

#include <thread>

using namespace chromalife;
using namespace chromalife::test;
using namespace chromalife::explore;

namespace {

std::vector<discovery::Rules> full_litter(Breeder& breeder) {
    for (breeder.update(0.05); breeder.is_searching(); breeder.update(0.05)) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    std::vector<discovery::Rules> rules;
    for (const Breeder::Candidate& candidate : breeder.litter()) {
        CHECK(std::ranges::count(candidate.picture.pixels, Rgb{}) < candidate.picture.size.cells());
        rules.push_back(candidate.found.rules);
    }
    return rules;
}

} // namespace

TEST_CASE_METHOD(Workbench, "picking a candidate runs it and breeds from it, and there is a way back") {
    const Settings before = simulator.settings();
    Breeder breeder(session);
    breeder.vary();
    const std::vector<discovery::Rules> first = full_litter(breeder);
    REQUIRE(first.size() == Breeder::litter_size);
    breeder.pick(2);
    CHECK(simulator.world().rules == first[2]);
    CHECK(engine().population()[0] > 1000);
    CHECK(std::ranges::count(full_litter(breeder), first[2]) == 0);
    breeder.go_back();
    CHECK(simulator.settings() == before);
    CHECK(full_litter(breeder) == first);
    CHECK(!breeder.can_go_back());
}

TEST_CASE_METHOD(Workbench, "a rule without a breed is refused by name, and a new kind replaces even a volume") {
    session.set("rule", "4555");
    Breeder breeder(session);
    CHECK_THAT(refusal([&] { breeder.vary(); }), mentions("3D"));
    breeder.invent(discovery::Breed::generations);
    REQUIRE_FALSE(full_litter(breeder).empty());
    breeder.pick(0);
    CHECK(simulator.world().dimensions() == 2);
    CHECK(simulator.world().rules[0].states > 2);
}

TEST_CASE("a count toggles in every family that has counts") {
    const auto after = [](const char* rule, Event event, int count) {
        return to_string(toggled(parse_notation(rule), event, count));
    };
    CHECK(after("B3/S23", Event::birth, 6) == "B36/S23");
    CHECK(after("B3/S234", Event::survival, 3) == "B3/S24");
    CHECK(parse_notation(after("4555", Event::birth, 6)).counts().birth == Counts({{5, 6}}));
    CHECK(coverage(parse_notation("B2-a/S12"), Event::birth, 2) == Coverage::some);
    CHECK(after("B2-a/S12", Event::birth, 2) == "B2/S12");
    CHECK(after("B2-a/S12", Event::survival, 1) == to_string(parse_notation("B2-a/S2")));
}

TEST_CASE("another radius keeps the shares of the counts") {
    const Rule bosco = parse_notation("R5,C0,M1,S34..58,B34..45,NM");
    CHECK(with_radius(bosco, 10).counts().birth == Counts({{123, 166}}));
    CHECK(with_radius(with_radius(bosco, 10), 5) == bosco);
    CHECK(with_radius(with_radius(Rule{}, 3), 1) == Rule{});
}

TEST_CASE_METHOD(Workbench, "breeding a program varies its parameters, and nothing else") {
    static_cast<void>(simulator.open({.preset = "hodgepodge", .settings = {{"size", "100"}}}));
    const RuleProgram before = *simulator.world().rules[0].as<RuleProgram>();
    Breeder breeder(session);
    breeder.vary();
    REQUIRE_FALSE(full_litter(breeder).empty());
    breeder.pick(0);
    const RuleProgram after = *simulator.world().rules[0].as<RuleProgram>();
    Parameters values;
    for (const RuleProgram::Parameter& one : after.parameters) {
        values[one.name] = one.usual;
    }
    CHECK(after != before);
    CHECK(after.text == before.text_with(values));
}
