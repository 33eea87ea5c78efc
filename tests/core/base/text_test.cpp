#include "core/base/text.hpp"
#include "support/catch.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE("a number may have a sign, a bare point, an exponent and spaces around it") {
    for (const char* text : {"0.5", "+0.5", ".5", "5e-1", "+.05E+1", " 0.50\t"}) {
        INFO(text);
        CHECK(parse_number(text, -1, 1) == 0.5);
    }
    CHECK(parse_number("-1.", -1, 1) == -1);
}

TEST_CASE("anything else is not a number, and neither is one out of range") {
    for (const char* text : {"", "+", "+-1", "++1", "1e", "0,5", "0.5x", "0x1", "nan", "-inf", "1e999", "1.01"}) {
        INFO(text);
        CHECK_THAT(refusal([&] { return parse_number(text, -1, 1); }), mentions("is not a number from -1 to 1"));
    }
}

TEST_CASE("only a word that is near is suggested") {
    const std::vector<std::string_view> words{"size", "seed", "cut", "v1", "density", "generations", "red-rule"};
    const auto [typed, meant] = GENERATE(table<std::string, std::string>({
        {"szie", "size"},
        {"SED", "seed"},
        {"denstiy", "density"},
        {"gen", "generations"},
        {"red_rule", "red-rule"},
        {"output", ""},
        {"color", ""},
        {"out", ""},
        {"x", ""},
        {"", ""},
    }));
    CHECK(did_you_mean(typed, words) == (meant.empty() ? "" : "; did you mean '" + meant + "'?"));
}

TEST_CASE("a replacement is not looked through again") {
    CHECK(replaced("a,b,,", ",", ",,") == "a,,b,,,,");
}
