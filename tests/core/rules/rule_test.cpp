#include "core/world/rule_string.hpp"
#include "support/catch.hpp"
#include "support/random_rules.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

void check_spellings(const std::string& canonical, std::initializer_list<const char*> spellings) {
    CHECK(to_string(parse_rule(canonical)) == canonical);
    for (const char* spelling : spellings) {
        INFO(spelling);
        CHECK(to_string(parse_rule(spelling)) == canonical);
    }
}

/// The rows of a shape of radius 3, with the center as "c".
std::string drawn(const std::string& shape) {
    const Neighborhood neighborhood = parse_rule("R3,C2,S,B,N" + shape).neighborhood;
    std::string text;
    for_each_cell({{-3, -3}, {7, 7}}, [&](Point cell) {
        text += cell == Point{} ? 'c' : (neighborhood.contains(cell) ? 'o' : '.');
        text += cell.x == 3 && cell.y < 3 ? " " : "";
    });
    return text;
}

} // namespace

TEST_CASE("every spelling of a rule gives its one canonical string") {
    check_spellings("B3/S23",
                    {"b3s23", "S23/B3", "s23/b3", "23/3", "Life", " B3 / S32 ", "B3_S23", "23/3/2",
                     "R1,C0,M0,S2..3,B3..3,NM", "R1,C0,S2-3,B3", "1,3,3,3,4", "B3aceijknqry/S23", "B3/S23:T8,8",
                     "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA=="});
    check_spellings("B2/S", {"B2", "/2", "b2s"});
    check_spellings("B2/S013V", {"013/2v", "R1,C2,S0-1,3,B2,NN", "R1,C2,S0-1,3,B2,N+"});
    check_spellings("B245/S3H", {"3/245h", "R1,C2,S3,B2,4-5,NH"});
    check_spellings("B2-a/S12", {"B2cekin/S12", "12/2-a"});
    check_spellings("B4aceikny/S", {"B4-qjrtwz/S"});
    check_spellings("345/2/4", {"B2/S345/4", "B2/S345/C4", "B2S345C4", "R1,C4,S3-5,B2"});
    check_spellings("R5,C0,M1,S34..58,B34..45,NM",
                    {"5,34,45,34,58", "R5,C2,S33-57,B34-45", "r5,c1,m0,s33..57,b34..45,nm"});
    check_spellings("R3,C2,S0,7-12,27,B8,12,20-27,N2", {"R3,C0,S27,0,7-9,10-12,B8,12,20-27,N2"});
    check_spellings("R2,C0,M1,S3..4,B3..3,N@891891", {"R2,C2,S2-3,B3,N@891891"});
    check_spellings("3D4,5/5", {"4555", "4-5/5/2/M", "3d4..5/5m"});
    check_spellings("3D5..7/6", {"5766", "3D5,6,7/6"});
    check_spellings("3D0..6/1,3F", {"0-6/1,3/2/N", "0-6/1,3/2/VN"});
    check_spellings("9-26/5-7,12,13,15/5/M", {"9-26/5-7,12-13,15/5/M"});
}

TEST_CASE("Hensel's letters may be capitals, and a lone C before the last number still gives the states") {
    check_spellings("B2ce/S", {"B2CE/S", "B2cE/S"});
    check_spellings("B2c3/S23", {"B2C3/S23"});
    check_spellings("B3/S23c", {"B3/S23C"});
    check_spellings("B3/S2-c3", {"B3/S2-C3"});
    check_spellings("B2e/S2c3", {"B2E/S2C3"});
    check_spellings("2c3/2/4", {"B2/S2C3/4", "B2/S2C3/C4", "G4B2S2C3"});
    check_spellings("2/2e/3", {"B2e/S2C3", "B2E/S2/C3"});
    check_spellings("2/2/3V", {"B2/S2C3V"});
}

TEST_CASE("Catagolue's spellings give the rules that they stand for") {
    check_spellings("/2/3", {"g3b2s"});
    check_spellings("12/2-a/10", {"g10b2-as12"});
    check_spellings("34/2/3H", {"g3b2s34h"});
    check_spellings("R5,C0,M1,S34..58,B34..45,NM", {"r5b34t45s34t58"});
    check_spellings("R2,C4,M1,S5..9,B7..8,NM", {"g4r2b7t8s5t9"});
    check_spellings("R2,C2,S2-6,B3-5,24", {"r2b80001cs00003e"});
    check_spellings("R2,C3,S0,5,B1,2,4", {"g3r2b00000bs000010z"});
}

TEST_CASE("a nickname is known however its words are joined") {
    check_spellings("B36/S23", {"HighLife", "highlife", "High Life", "HIGHLIFE:T8,8"});
    check_spellings("B3678/S34678", {"Day & Night", "Day and Night", "day-and-night", "DayAndNight", "Day_Night"});
    check_spellings("/2/3", {"Brian's Brain", "Brian\xe2\x80\x99s Brain", "BriansBrain"});
    check_spellings("B34/S34", {"3-4 Life"});
    check_spellings("B36/S125", {"2x2"});
}

TEST_CASE("History and Super add their states to a flat rule of radius 1") {
    check_spellings("B36/S23History", {"b36s23history", "HighLifeHistory", "23/36 History:T8,8"});
    check_spellings("LifeSuper", {"B3/S23Super", "lifesuper"});
    check_spellings("B2/S34HHistory", {"34/2hhistory"});
    CHECK(parse_rule("LifeHistory").states == 7);
    CHECK(parse_rule("LifeSuper").states == 26);
    CHECK_FALSE(parse_rule_string("MAPASuper").names_marks);
    CHECK(parse_rule("MAPASuperSuper").has_marks());
    const RuleString wide = parse_rule_string("R2,C2,S5-9,B7-8History");
    CHECK(wide.names_marks);
    CHECK(wide.rule == parse_rule("R2,C2,S5-9,B7-8"));
}

TEST_CASE("printing and parsing a rule gives the rule back") {
    Dice dice(1);
    for (int i = 0; i < 600; ++i) {
        const int states = dice.one_in(2) ? 2 : dice.between(3, max_states);
        const std::string typed = random_rule(dice, all_families[i % all_families.size()], states, true);
        INFO(typed);
        const Rule rule = parse_rule(typed);
        CHECK(parse_rule(to_string(rule)) == rule);
    }
}

TEST_CASE("each shape has the cells that Golly's help draws") {
    CHECK(drawn("N") == "...o... ..ooo.. .ooooo. ooocooo .ooooo. ..ooo.. ...o...");
    CHECK(drawn("C") == "..ooo.. .ooooo. ooooooo ooocooo ooooooo .ooooo. ..ooo..");
    CHECK(drawn("2") == "...o... .ooooo. .ooooo. ooocooo .ooooo. .ooooo. ...o...");
    CHECK(drawn("+") == "...o... ...o... ...o... ooocooo ...o... ...o... ...o...");
    CHECK(drawn("X") == "o.....o .o...o. ..o.o.. ...c... ..o.o.. .o...o. o.....o");
    CHECK(drawn("*") == "o..o..o .o.o.o. ..ooo.. ooocooo ..ooo.. .o.o.o. o..o..o");
    CHECK(drawn("#") == "..o.o.. ..o.o.. ooooooo ..oco.. ooooooo ..o.o.. ..o.o..");
    CHECK(drawn("B") == ".o.o.o. o.o.o.o .o.o.o. o.oco.o .o.o.o. o.o.o.o .o.o.o.");
    CHECK(drawn("D") == "o.o.o.o .o.o.o. o.o.o.o .o.c.o. o.o.o.o .o.o.o. o.o.o.o");
    CHECK(drawn("H") == "oooo... ooooo.. oooooo. ooocooo .oooooo ..ooooo ...oooo");
    CHECK(drawn("A") == "o..o... .o.o... ..oo... ooocooo ...oo.. ...o.o. ...o..o");
    CHECK(drawn("3") == "...o... ...o... ...o... oooc... ....o.. .....o. ......o");
    CHECK(drawn("@c00000800001") == "oo..... ....... ....... ...co.. ....... ....... ......o");
}

TEST_CASE("a box's outline does not grow with its radius, and a circle's grows no faster than it") {
    CHECK(outline(500, [](Point at) { return std::max(std::abs(at.x), std::abs(at.y)) <= 500; }).size() == 2);
    CHECK(outline(500, [](Point at) { return at.x * at.x + at.y * at.y <= 500 * 500; }).size() < 3 * 500);
}

TEST_CASE("a suffix names a grid") {
    CHECK(parse_rule_string("B3/S23:T30,20").grid == BoundedGrid{{30, 20}, Edges::wrap});
    CHECK(parse_rule_string("5,34,45,34,58:p30").grid == BoundedGrid{{30, 30}, Edges::dead});
}

TEST_CASE("a rule that we cannot run is refused by name") {
    const auto [text, name] = GENERATE(table<std::string, std::string>({
        {"Nowhere", "'Nowhere' is not a nickname, nor a rule table"},
        {"R1,C2,S2,B3,NW123401323", "weighted"},
        {"R3,C2,M0,S24..31,B24..28,NG", "Gaussian"},
        {"R2,C2,S2,B3,NL", "triangular"},
        {"B2o/S2m34H", "hexagonal"},
        {"LifeInvestigator", "Investigator, which"},
        {"345/2/4History", "only with two states"},
        {"Majority", "write the rule out"},
        {"W110", "Wolfram"},
        {"3D4/3H", "hexahedral"},
    }));
    CHECK_THAT(refusal([&] { return parse_rule(text); }), mentions(name));
}

TEST_CASE("a malformed rule gets the place of the mistake and the right form") {
    const auto [text, place] = GENERATE(table<std::string, int>({
        {"", 1},
        {"B9/S23", 2},
        {"B3/S23x", 7},
        {"B1a/S", 3},
        {"B5/S2V", 2},
        {"345/2/257", 7},
        {"R501,C0,S1,B1", 2},
        {"R2,C0,M1,S3..26,B1..1,NM", 14},
        {"R2,C2,S5-3,B1", 10},
        {"R2,C2,S1,B1,N@12", 17},
        {"MAPABC", 4},
        {"B1A/S", 3},
        {"g3s2b2", 3},
        {"g3b2s/4", 6},
        {"r2b7t6s5t9", 6},
        {"r2b1cs3e", 6},
        {"3D27/1", 3},
        {"4/4/5/Q", 7},
        {"5455", 2},
        {"B3/S23:T", 9},
        {"R99999999999999999999,C0", 2},
    }));
    const std::string message = refusal([&] { return parse_rule(text); });
    CHECK_THAT(message, mentions(fmt::format("character {}:", place)));
    CHECK_THAT(message, mentions("the form is"));
}
