#include "core/world/rule_string.hpp"
#include "simulation/discovery/search.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::discovery;
using namespace chromalife::test;

TEST_CASE("a trial tells the rules that die, freeze or turn to noise from lively ones") {
    const auto [rule, fate] = GENERATE(table<std::string, Fate>({
        {"B8/S", Fate::dies},
        {"B3/S012345678", Fate::freezes},
        {"Maze", Fate::freezes},
        {"Seeds", Fate::noise},
        {"Replicator", Fate::noise},
        {"Life", Fate::lively},
        {"StarWars", Fate::lively},
        {"R5,C0,M1,S34..58,B34..45,NM", Fate::lively},
        {"MNCA/5-7,1-3/a20-21=1,a38-62=0,a81-91=0,b6-10=0,b17-24=1,a17-19=0", Fate::lively},
        {"Lenia/R9,T10/m0.9,s0.001", Fate::dies},
    }));
    INFO(rule);
    const Trial trial = run_trial(world_of("rule=" + rule));
    CHECK(trial.fate() == fate);
    CHECK((trial.score() > 0) == (fate == Fate::lively));
}

TEST_CASE("random rules and their mutants are of their breed, read back from their text, and leave empty space empty") {
    Dice dice(3);
    for (std::size_t number = 0; number < breed_names.size(); ++number) {
        const auto breed = static_cast<Breed>(number);
        for (int round = 0; round < 8; ++round) {
            const Rules drawn = random_rules(breed, dice);
            const Rules mutant = mutated(drawn, dice);
            CHECK(mutant != drawn);
            CHECK(mutant == in_every_channel(mutant[0]));
            for (const Rules& rules : {drawn, mutant}) {
                INFO(to_string(rules[1]));
                CHECK(breed_of(rules) == breed);
                CHECK(parse_rule(to_string(rules[1])) == rules[1]);
                CHECK(!rules[1].births_from_nothing());
            }
        }
    }
}

TEST_CASE("of three different rules, a mutation changes one") {
    Dice dice(1);
    const Rules rules = world_of("red-rule=345/2/4 blue-rule=B2-a/S12").rules;
    const Rules mutant = mutated(rules, dice);
    CHECK((mutant[0] != rules[0]) + (mutant[1] != rules[1]) + (mutant[2] != rules[2]) == 1);
}

TEST_CASE("a search gives only lively rules, and remembers the best") {
    Search search(world_of("rule=Life"), GENERATE(Search::Scope::whole_breed, Search::Scope::variations));
    std::vector<double> scores;
    while (search.trials() < 150) {
        if (const std::optional<Candidate> found = search.try_next()) {
            scores.push_back(found->trial.score());
        }
    }
    REQUIRE(scores.size() > 2);
    REQUIRE(scores.size() < 150);
    CHECK(std::ranges::min(scores) > 0);
    CHECK(search.best()->trial.score() == std::ranges::max(scores));
    for (const char* rule : {"blue-rule=WireWorld", "rule=4555"}) {
        CHECK_THAT(refusal([&] { return Search(world_of(rule), Search::Scope::variations); }),
                   mentions("rule tables and 3D rules"));
    }
}
