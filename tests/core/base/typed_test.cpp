#include "core/base/typed.hpp"
#include "support/catch.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE("a count may have an exponent, marks between its thousands, or a k or M") {
    for (const char* text :
         {"1500000", "+1500000", " 01500000", "1.5e6", "15E+5", "1500000.0", "1,500,000", "1.500.000", "1_500_000",
          "1'500'000", "1 500 000", "1\u202f500\u202f000", "1500k", "1.5M", "1,5M"}) {
        INFO(text);
        CHECK(typed::count(text, 0, 2'000'000) == 1'500'000);
    }
    CHECK(typed::count("2^20", 0, 2'000'000) == 1'048'576);
    CHECK(typed::count("1,000", 0, 2000) == 1000);
    CHECK(typed::count("\u22122e1", -20, 0) == -20);
    CHECK(typed::count("9.007199254740993e15", 0, INT64_MAX) == 9'007'199'254'740'993);
}

TEST_CASE("a count that is not whole, or has two meanings, is refused with the form to type") {
    for (const char* text :
         {"", "k", ".", "1.5", "1,5", "1e-1", "1e", "10m", "1,00,000", "0x10", "--1", "1e999", "5%"}) {
        INFO(text);
        CHECK_THAT(refusal([&] { return typed::count(text, -9, 1'000'000); }), mentions("write it in plain digits"));
    }
    CHECK(refusal([] { return typed::count("1e30", 0, 9); }) == "'1e30' is not a whole number from 0 to 9");
    CHECK_THAT(refusal([] { return typed::count("1.000", 0, 9999); }), mentions("two ways; write 1000"));
    CHECK_THAT(refusal([] { return typed::count("1,500k", 0, 9999); }), mentions("write 1500e3 or 1.500e3"));
}

TEST_CASE("a number may have a decimal comma or be a quotient") {
    for (const char* text : {"0.125", "0,125", ",125", "1/8", "1 / 8", "125e-3"}) {
        INFO(text);
        CHECK(typed::number(text, 0, 1) == 0.125);
    }
    CHECK(typed::number("1.000", 0, 1e9) == 1);
    CHECK(typed::number("1,000,000", 0, 1e9) == 1e6);
    CHECK_THAT(refusal([] { return typed::number("1,500", 0, 1e9); }), mentions("write 1500 or 1.500"));
    for (const char* text : {"10s", "35%", "1/0", "0/0", "1/2/3", "1,000/3", "nan", "inf", "1,2,3"}) {
        INFO(text);
        CHECK_THAT(refusal([&] { return typed::number(text, 0, 1e9); }), mentions("write it as in 2.5"));
    }
}

TEST_CASE("a percentage is exactly the number that its decimal is") {
    for (int tenths = 100; tenths < 1000; ++tenths) {
        const std::string digits = std::to_string(tenths);
        REQUIRE(typed::ratio(digits.substr(0, 2) + "." + digits.substr(2) + "%", 0, 1) ==
                typed::number("0." + digits, 0, 1));
    }
    CHECK(typed::ratio("12,5 %", 0, 1) == 0.125);
    CHECK_THAT(refusal([] { return typed::ratio("35", 0, 1); }), mentions("for a percentage, write 35%"));
    CHECK_THAT(refusal([] { return typed::ratio("half", 0, 1); }), mentions("as in 0.35 or 35%"));
    for (const char* text : {"101%", "%", "1/2%", "5%%"}) {
        CHECK_THAT(refusal([&] { return typed::ratio(text, 0, 1); }), mentions("from 0% to 100%"));
    }
}

TEST_CASE("sides are told apart by any usual sign, and a size with two meanings is refused") {
    using Sides = std::vector<std::string>;
    for (const char* text : {"1920x1080", "1920X1080", "1920\u00d71080", "1920 \u00d7 1080", "1920*1080", "1920,1080",
                             "1920, 1080", "1920 1080", "1920 by 1080", "1080p", "FHD"}) {
        INFO(text);
        CHECK(typed::sides(text) == Sides{"1920", "1080"});
    }
    CHECK(typed::sides("640,480") == Sides{"640", "480"});
    CHECK(typed::sides("128,128,128") == Sides{"128", "128", "128"});
    CHECK(typed::sides("1,920x1,080") == Sides{"1,920", "1,080"});
    CHECK_THAT(refusal([] { return typed::sides("4K"); }), mentions("3840x2160 or 4096x4096"));
    CHECK_THAT(refusal([] { return typed::sides("16,384"); }), mentions("write 16384 for one side, or an x"));
    CHECK_THAT(refusal([] { return typed::sides("131 072"); }), mentions("write 131072"));
    for (const char* text : {"4kx4k", "16:9", "big"}) {
        CHECK_THAT(refusal([&] { return typed::sides(text); }), mentions("as in 1920x1080"));
    }
}
