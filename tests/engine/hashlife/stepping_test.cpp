#include "engine/cells/reference/reference_engine.hpp"
#include "engine/hashlife/fixtures.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>
#include <hwy/targets.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

constexpr std::string_view glider = ".o$..o$ooo";
constexpr std::string_view acorn = ".o$...o$oo..ooo";
constexpr std::string_view gosper_gun = "........................o$"
                                        "......................o.o$"
                                        "............oo......oo............oo$"
                                        "...........o...o....oo............oo$"
                                        "oo........o.....o...oo$"
                                        "oo........o...o.oo....o.o$"
                                        "..........o.....o.......o$"
                                        "...........o...o$"
                                        "............oo";

/// Runs a soup in random strides, beside a reference world whose edges it cannot reach. Returns its last population.
std::int64_t compare_with_reference(Dice& dice, const std::string& rule, int generations, std::int64_t most_bytes) {
    INFO(rule);
    constexpr Index soup_side = 24;
    const Index side = soup_side + 2 * generations;
    const World world = world_of(fmt::format("size={0}x{0} edges=dead density=0 rule={1}", side, rule));
    ReferenceEngine reference(world);
    const Box soup{{generations, generations}, {soup_side, soup_side}};
    std::vector<std::uint8_t> states(soup.size.cells());
    std::ranges::generate(states, [&] {
        return static_cast<std::uint8_t>(dice.between(0, dice.one_in(4) ? world.rules[0].states - 1 : 1));
    });
    reference.write_cells(0, soup, states);
    const Point shift{dice.between(-100, 30), dice.between(-100, 30)};
    Cells cells = hashlife::make_cells(world.rules[0], most_bytes);
    cells->write(moved(soup, shift), states);

    while (generations > 0) {
        const int stride = dice.between(1, generations);
        CAPTURE(stride, generations);
        generations -= stride;
        reference.advance(stride);
        cells = cells->after(stride, [] {});
        CellTreeBuilder expected;
        expected.add({shift, world.size}, cells_of(reference, 0));
        REQUIRE((map_of(cells->tree()) == map_of(expected.finish())));
    }
    return cells->population();
}

CellMap life_soup(Index side) {
    Dice dice(5);
    CellMap cells;
    for_each_cell(whole({side, side}), [&](Point cell) {
        if (dice.one_in(3)) {
            cells[{cell.y, cell.x}] = 1;
        }
    });
    return cells;
}

/// The heart beats once in so many results that are worked out, so this measures work.
int beats_of(const Cells& cells, std::int64_t generations) {
    int beats = 0;
    static_cast<void>(cells->after(generations, [&] { ++beats; }));
    return beats;
}

} // namespace

TEST_CASE("random rules of radius 1 run as on the reference engine") {
    Dice dice(16);
    int lively = 0;
    for (int i = 0; i < 60; ++i) {
        const int states = dice.one_in(2) ? 2 : std::array{3, 4, 5, 6, 9, 30, 129, 256}[dice.between(0, 7)];
        const std::string rule = random_rule(dice, all_families[i % 3], states);
        lively += compare_with_reference(dice, rule, 36, ample_bytes) > 20 ? 1 : 0;
    }
    CHECK(lively > 40);
}

TEST_CASE("each kind of rule runs the same with every instruction set") {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        INFO(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        Dice dice(3);
        for (const char* rule : {"B3/S23", "23/3/7", "B36/S125", "345/2/4", "B2/S34H", "B13/S012V", "B2-a/S12"}) {
            CHECK(compare_with_reference(dice, rule, 20, ample_bytes) > 0);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("collections in the middle of a step change no cell") {
    Dice dice(8);
    for (const auto& [rule, kilobytes] : {std::pair{"B3/S23", 12}, {"B2/S", 40}, {"345/2/4", 60}, {"B2/S34H", 14}}) {
        CHECK(compare_with_reference(dice, rule, 130, kilobytes << 10) > 0);
    }
    const Cells cramped = cells_from(life_soup(100), "B3/S23", 100 << 10);
    const Cells copy = cramped->clone();
    const Cells later = cramped->after(1001, {});
    CHECK((map_of(later->tree()) == map_of(cells_from(life_soup(100))->after(1001, {})->tree())));
    CHECK((map_of(copy->tree()) == life_soup(100)));
    CHECK(later->equals(*copy->after(1000, {})->after(1, {})));
}

TEST_CASE("acorn and the gun reach their known populations") {
    CHECK(cells_from(sketched(acorn))->after(5206, {})->population() == 633);
    const Cells gun = cells_from(sketched(gosper_gun));
    CHECK(gun->after(100'000, {})->population() == 16'713);
    CHECK(gun->after(1'000'000'000, {})->population() == 166'666'713);
    CHECK(gun->after(1 << 30, {})->population() == 178'957'021);
}

TEST_CASE("a glider is where it belongs after any number of generations") {
    const Cells start = cells_from(sketched(glider));
    CHECK(start->after(0, {})->equals(*start));
    // More long strides than have tags at one time.
    for (Index i = 0; i < 200; ++i) {
        const Index way = (Index{1} << 51) - i * 7'654'321'987'653;
        REQUIRE((map_of(start->after(4 * way, {})->tree()) == sketched(glider, {way, way})));
    }
}

TEST_CASE("cells are equal however they came about") {
    const Cells blinker = cells_from(sketched("ooo"));
    CHECK(blinker->after(1'000'000, {})->equals(*blinker));
    CHECK_FALSE(blinker->after(1'000'001, {})->equals(*blinker));
    const Cells edited = blinker->clone();
    edited->write({{Index{1} << 40, 5}, {1, 1}}, std::array<std::uint8_t, 1>{1});
    CHECK_FALSE(edited->equals(*blinker));
    CHECK(edited->after(2, {})->equals(*blinker));
    edited->write({{Index{1} << 40, 5}, {1, 1}}, std::array<std::uint8_t, 1>{0});
    CHECK(edited->equals(*blinker));
}

TEST_CASE("a heartbeat that throws loses no work") {
    struct Stop {};
    const Cells cells = cells_from(life_soup(100), "B3/S23", 16 << 20);
    Cells later;
    int tries = 0;
    for (; !later && tries < 2000; ++tries) {
        try {
            later = cells->after(1001, [beats = 0]() mutable {
                if (++beats == 3) {
                    throw Stop();
                }
            });
        } catch (const Stop&) {
            REQUIRE(cells->population() == std::ssize(life_soup(100)));
        }
    }
    CHECK(tries > 10);
    REQUIRE(later);
    CHECK((map_of(later->tree()) == map_of(cells_from(life_soup(100))->after(1001, {})->tree())));
}

TEST_CASE("a change of stride keeps the results") {
    const Cells cells = cells_from(life_soup(100), "B3/S23", 16 << 20);
    const int first = beats_of(cells, 1024);
    CHECK(first > 20);
    for (const int stride : {1, 2, 77}) {
        static_cast<void>(cells->after(stride, {}));
    }
    CHECK(beats_of(cells, 1024) <= 1);
    CHECK(beats_of(cells, 1023) < first / 4);
}

TEST_CASE("cells that outgrow their memory say so, and stay whole") {
    const CellMap seed = life_soup(12);
    const Cells cells = cells_from(seed, "B2/S", 40 << 10);
    CHECK_THAT(outgrowing([&] { return cells->after(5000, {}); }), mentions("of memory that hashlife may use"));
    CHECK_THAT(outgrowing([&] { cells->assign(tree_of(life_soup(600))); }), mentions("of memory"));
    CHECK((map_of(cells->tree()) == seed));
    CHECK((map_of(cells->after(20, {})->tree()) == map_of(cells_from(seed, "B2/S")->after(20, {})->tree())));
}

TEST_CASE("the plane ends at the last coordinate") {
    const Cells cells = cells_from(sketched(glider, {max_coordinate - 103, 0}));
    CHECK(cells->after(400, {})->bounds() == Box{{max_coordinate - 3, 100}, {3, 3}});
    CHECK_THAT(outgrowing([&] { return cells->after(404, {}); }), mentions("ends 2^61 cells from its middle"));
    const Box across{{max_coordinate - 1, 0}, {2, 1}};
    CHECK_THAT(outgrowing([&] { cells->write(across, std::array<std::uint8_t, 2>{0, 1}); }), mentions("2^61"));
    cells->write(across, std::array<std::uint8_t, 2>{1, 0});
    CHECK(cells->population() == 6);
}

TEST_CASE("rules that hashlife cannot run are refused") {
    for (const char* rule : {"B03/S23", "R2,C0,M0,S3..5,B3..4,NM"}) {
        CHECK_THAT(refusal([&] { return cells_from({}, rule); }), mentions("radius 1 without B0"));
    }
}
