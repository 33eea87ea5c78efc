#include "core/programs/arithmetic.hpp"
#include "engine/cells/reference/reference_engine.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// The red cells after one step of a program of 256 states, in a world whose cells count up from 1 along its rows, from
/// 101 in green, and from 201 in blue.
std::vector<std::uint8_t> stepped(const std::string& body, const std::string& edges = "wrap") {
    World world = world_of("size=5x4 density=0 edges=" + edges);
    world.rules.fill(rule_of(read_program("rule test; states 256;" + body)));
    ReferenceEngine engine(world);
    for (int channel = 0; channel < channel_count; ++channel) {
        std::vector<std::uint8_t> states(20);
        std::iota(states.begin(), states.end(), 1 + 100 * channel);
        engine.place_cells(channel, whole(world.size), states);
    }
    engine.advance(1);
    return cells_of(engine, 0);
}

/// At (1, 1), which holds 7.
int value_of(const std::string& expression, const std::string& edges = "wrap") {
    std::uint32_t value = 0;
    for (const int shift : {24, 16, 8, 0}) {
        value = value << 8 | stepped(fmt::format("next = ({}) >> {} & 255;", expression, shift), edges)[6];
    }
    return static_cast<int>(value);
}

} // namespace

TEST_CASE("operators are C's, but divide as Python does") {
    static constexpr int lowest = std::numeric_limits<int>::min();
    const auto [expression, value] = GENERATE(table<std::string, int>({
        {"1 + 2 * self - 3", 12},
        {"self - 2 - 1", 4},
        {"1 << 2 + 1", 8},
        {"self & 3 == 3", 1},
        {"1 | 2 ^ self & 4", 7},
        {"self || 0 && 0", 1},
        {"self && 4", 1},
        {"self > 3 > 0", 1},
        {"!self + ~self", -8},
        {"self < 7 ? 1 : self >= 7 ? 2 : 3", 2},
        {"-self / 2", -4},
        {"self / -2", -4},
        {"-self / -2", 3},
        {"-self % 3", 2},
        {"self % -3", -2},
        {"self / 0", 0},
        {"self % 0", 0},
        {"0x80000000 / (6 - self)", lowest},
        {"0x80000000 % (6 - self)", 0},
        {"2147483647 + self - 6", lowest},
        {"65536 * 65536 * self", 0},
        {"self << 33", 14},
        {"self << -1", lowest},
        {"-self >> 1", -4},
        {"abs(-self) + min(self, 2) + max(self, 2)", 16},
        {"abs(self << 31)", lowest},
        {"clamp(self, 9, 12) + clamp(self, 0, 3)", 12},
    }));
    INFO(expression);
    CHECK(value_of(expression) == value);
}

TEST_CASE("terms read what the manual says") {
    const auto [expression, value] = GENERATE(table<std::string, int>({
        {"own[1, 0]", 8},
        {"own[0, -1]", 2},
        {"own[-2, -2]", 20},
        {"ahead", 107},
        {"behind[0, 1]", 212},
        {"red + green + blue", 321},
        {"x + 10 * y + 100 * width + 1000 * height", 4511},
        {"channel + generation + map + states", 256},
        {"sum(moore(1), own)", 56},
        {"sum(neumann(1), green)", 428},
        {"sum(weights(1, 0, 0, 0, 10, 0, 0, -2, 0), own)", 47},
        {"count(moore(1), own, self + 1)", 1},
        {"count(moore(1), own, 3, 11)", 4},
        {"count(moore(1), own, 11, 3)", 0},
        {"count(weights(5, 0, 0, 0, 10, 0, 0, 2, 0), own, 1, 7)", 15},
        {"count(disk(2), own, 0, 255)", 20},
        {"count(ring(5, 7), own, 0, 255)", 108},
        {"count(neumann(3), own, 0, 255)", 24},
        {"random(1) + random(0) + random(-5)", 0},
    }));
    INFO(expression);
    CHECK(value_of(expression) == value);
}

TEST_CASE("beyond a dead edge a cell is 0, and is counted so") {
    CHECK(value_of("own[-2, 0]", "dead") == 0);
    CHECK(value_of("count(moore(2), own, 0)", "dead") == 9);
}

TEST_CASE("next starts as self and ends clamped, and statements run in order") {
    CHECK(stepped("")[6] == 7);
    CHECK(stepped("next = 1000;")[6] == 255);
    CHECK(stepped("next = -1;")[6] == 0);
    CHECK(stepped("next = 1000; next -= 990; next++;")[6] == 11);
    CHECK(stepped("int a = 1, b = a + 1; if (self == 7) { int c = 5; a = c; } else a = 9; next = a * 10 + b;")[6] ==
          52);
    CHECK(stepped("if (self < 7) if (self < 3) next = 1; else next = 2;")[6] == 7);
}

TEST_CASE("each call of random() differs, from cell to cell too") {
    const std::vector<std::uint8_t> first = stepped("next = random(256);");
    CHECK(std::set(first.begin(), first.end()).size() > 15);
    CHECK(stepped("next = random(256);") == first);
    CHECK(stepped("int unused = random(2); next = random(256);") != first);
}

TEST_CASE("empty space stays empty only where that can be proved") {
    const auto keeps = [](const std::string& body) {
        return read_program("rule test; param p = 1 in 0..3;" + body).keeps_empty_space;
    };
    CHECK(keeps("next = count(moore(1), own, 1) == 3;"));
    CHECK(keeps("if (sum(disk(3), ahead) > p) next = random(2) + x;"));
    CHECK(!keeps("if (sum(disk(3), ahead) >= p) next = 1;"));
    CHECK(!keeps("next = count(moore(1), own, 0);"));
    CHECK(!keeps("if (random(1000000) == 0) next = 1;"));
    CHECK(!keeps("next = x == 123456;"));
}
