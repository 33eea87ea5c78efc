#include "core/base/text.hpp"
#include "core/programs/program.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

std::string mistake_in(const std::string& text) {
    return refusal([&] { return read_program(text, "a.ca"); });
}

/// `part` may hold a {}, for its number.
std::string repeated(std::string_view part, int times) {
    std::string text;
    for (int number = 0; number < times; ++number) {
        text += fmt::format(fmt::runtime(part), number);
    }
    return text;
}

} // namespace

TEST_CASE("a mistake is shown with its file, line and column, a caret and a name that is near") {
    CHECK(mistake_in("rule a;\nparam threshold = 1 in 1..8;\nnext = self + treshold;\n") ==
          "a.ca:3:15: 'treshold' is not defined; did you mean 'threshold'?\n"
          "    3 | next = self + treshold;\n"
          "      |               ^~~~~~~~");
    CHECK_THAT(mistake_in("\r\n\r\nrule a;\r\nnext = 1\r\nnext = 2;"), mentions("a.ca:4:9: expected ';'"));
    CHECK_THAT(mistake_in("rule a; /* größer */ next = $;"), mentions("a.ca:1:29:"));
}

TEST_CASE("common mistakes get advice of their own") {
    const auto [body, advice] = GENERATE(table<std::string, std::string>({
        {"for (int i = 0; i < 3; i++) {}", "no loops"},
        {"float a = 1;", "with 'int' alone"},
        {"next = 0.5;", "only whole numbers"},
        {"return 1;", "assigning to 'next'"},
        {"if (self = 1) next = 0;", "compare with '=='"},
        {"if (self); next = 0;", "does nothing"},
        {"if (self) { next = 0;", "never closed"},
        {"self = 1;", "cannot be changed"},
        {"alive = 1;", "starts with 'int'"},
        {"int x = 1;", "has a meaning already"},
        {"{ int inner = 1; } next = inner;", "not defined"},
        {"next = own[self, 0];", "plain number"},
        {"next = count(moor(1), own, 1);", "did you mean 'moore'"},
        {"next = count(moore(1), own);", "needs the state"},
        {"next = sum(weights(1, 2, 3, 4), own);", "odd side"},
        {"next = 1; states 3;", "at the head"},
        {"states 3; levels 4;", "already"},
        {"param p = 9 in 1..8;", "9 is not in 1..8"},
        {"param p = 9;", "needs a range"},
        {"next = 010;", "octal"},
        {"next = 4294967296;", "32 bits"},
        {"next = 1 − self;", "plain ASCII"},
        {"# a remark", "starts with //"},
    }));
    INFO(body);
    CHECK_THAT(mistake_in("rule a; " + body), mentions(advice));
}

TEST_CASE("a program past a limit is refused by that limit") {
    const auto refuses = [](const std::string& body, const std::string& limit) {
        CHECK_THAT(mistake_in("rule a; " + body), mentions(limit));
    };
    refuses(std::string(70'000, ' '), "at most 64");
    for (const char* opening : {"(", "!", "abs(", "self ? 1 : "}) {
        refuses("next = " + repeated(opening, 5000), "nests at most 64");
    }
    refuses(repeated("{{", 60'000), "nests at most 64");
    refuses(repeated("if (x) ", 5000), "nests at most 64");
    refuses(repeated("if(x)next=1;else ", 3000), "2048");
    refuses("next = x" + repeated("+x", 20'000), "2048 operators");
    refuses(repeated("int v{} = 0;", 300), "256 variables");
    refuses(repeated("param p{} = 0 in 0..1;", 33), "32 parameters");
    refuses(repeated("next += random(2);", 33), "32 times");
    refuses(repeated("next += sum(moore(64), own);", 129), "128 sums");
    refuses("next = own[65, 0];", "to 64");
    refuses("next = count(moore(64), own, self);", "may take 2048");
    refuses("states 257;", "from 2 to 256");
}

TEST_CASE("a program as people save it reads as a clean one") {
    const RuleProgram clean = read_program(spirals_program);
    const std::string text(spirals_program);
    CHECK(read_program("\n\n" + replaced(text, "\n", "\r\n") + "\r\n") == clean);
    CHECK(read_program(replaced(text, " ", "\xc2\xa0")).circuit.cost() == clean.circuit.cost());
    CHECK(is_program("// Mine\n/* 2027 */ rule my-rule-2;"));
    CHECK(!is_program("rule = \"B3/S23\""));
    CHECK(!is_program("rules"));
}

TEST_CASE("parameters are written into the text, and colors spread over the states") {
    const RuleProgram program =
        read_program("\n rule a; states 5; param p = 1 + 1 in -9..9; param q = 0 in 0..1; colors #000000, #ff0040;");
    CHECK_THAT(program.text_with({{"p", -12}, {"q", 1}}), mentions("p = -9 in -9..9; param q = 1 in"));
    CHECK(program.colors[2] == std::array<std::uint8_t, 3>{128, 0, 32});
}

TEST_CASE("damaged programs are read or refused, and nothing else") {
    Dice dice(32);
    int accepted = 0;
    for (int turn = 0; turn < 400; ++turn) {
        std::string text = random_program(dice, "states 9", 2);
        const int at = dice.between(0, static_cast<int>(text.size()) - 1);
        text.replace(at, dice.between(0, 2), 1, dice.one_of("(){}[];,-?:09x#./*\xff"));
        accepted += mistake_in(text) == "(accepted)" ? 1 : 0;
    }
    CHECK(accepted > 0);
    CHECK(accepted < 200);
}
