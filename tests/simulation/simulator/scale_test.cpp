#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/simulator/saving.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

constexpr std::string_view bosco = "R5,C0,M1,S34..58,B34..45,NM";
constexpr std::string_view worms = "MNCA/5-7,1-3/a20-21=1,a38-62=0,a81-91=0,b6-10=0,b17-24=1,a17-19=0";

std::string rule_at(std::string_view rule, int scale) {
    return to_string(world_of(fmt::format("rule={} scale={}", rule, scale)).rules[0]);
}

/// A bug of Bosco's rule.
class Bug : public Shell {
public:
    Bug() {
        write("bug.rle", fmt::format("x = 11, y = 11, rule = {}\n"
                                     "6bo$4b5o$3b7o$2b8o$b5ob4o$b4o3b3o$4o5b2o$b4o5bo$b5o3bo$2b5ob2o$4b4o!",
                                     bosco));
    }

    [[nodiscard]] Simulator open(const std::string& file, std::vector<StatedSetting> settings = {}) {
        return {resolve({.file = path(file), .settings = std::move(settings)}), {EngineKind::cpu}, context};
    }

    OpenGlBackends context;
};

} // namespace

TEST_CASE("an enlarged rule keeps each count's share of its neighborhood") {
    // 33 cells a side for 11, so each count stands for nine.
    CHECK(rule_at(bosco, 3) == "R16,C0,M1,S302..526,B302..409,NM");
    CHECK(rule_at("R2,C5,S0-24,B24", 3) == "R7,C5,M1,S1..225,B212..224,NM");
    // Rings 2 to 4 have 60 cells for ring 1's 8, and rings 0 and 1 have 9.
    CHECK(rule_at("MNCA/g1,0/a3=1,a8=0,b0=0", 3) == "MNCA/g2-4,0-1/a19-26=1,a57-60=0,b0-4=0");
    CHECK(world_of("rule=R2,C2,S2,B2,N+ scale=3").rules[0].neighborhood.size() == 9 * 9 - 1);
}

TEST_CASE("an enlarged rule reads back as itself") {
    const std::string rule = GENERATE(as<std::string>{}, bosco, worms, "R3,C2,S2-5,7,B4,NX", "R2,C3,S1,B2,N2",
                                      "R2,C2,S1,B2,N@891891", "MNCA/@5a+3/a2=1");
    for (const int scale : {2, 3, 4}) {
        const World world = world_of(fmt::format("rule={} scale={}", rule, scale));
        CHECK(world_of("rule=" + rule_at(rule, scale)).rules == world.rules);
    }
}

TEST_CASE("a scale is refused for other families, and past the largest radius") {
    CHECK_THAT(refusal([] { return world_of("scale=2"); }), mentions("B3/S23 is of radius 1"));
    CHECK_THAT(refusal([] { return world_of("rule=4555 scale=2"); }), mentions("is 3D"));
    CHECK_THAT(refusal([] { return rule_at(bosco, 100); }), mentions("becomes 549, and the limit is 500"));
    CHECK(rule_at("Lenia/R13,T10/m0.15,s0.015", 7) == "Lenia/R91,T10/m0.15,s0.015");
    CHECK_THAT(refusal([] { return rule_at("Lenia/R13,T10/m0.15,s0.015", 8); }), mentions("a scale of at most 7"));
}

TEST_CASE_METHOD(Bug, "an enlarged bug goes the same way, that many times as far") {
    const int scale = GENERATE(2, 3, 5);
    const auto flight = [&](int times) {
        Simulator simulator = open("bug.rle", {{"scale", std::to_string(times)}, {"edges", "infinite"}});
        simulator.advance(60);
        const Box box = simulator.subject();
        return std::pair{std::hypot(box.origin.x + box.end().x, box.origin.y + box.end().y) / times,
                         static_cast<double>(simulator.engine().population()[0]) / (times * times)};
    };
    const auto [distance, mass] = flight(1);
    REQUIRE(distance > 50);
    CHECK(std::abs(flight(scale).first / distance - 1) < 0.2);
    CHECK(std::abs(flight(scale).second / mass - 1) < 0.2);
}

TEST_CASE_METHOD(Bug, "nothing is enlarged twice by a restart, a scene, a checkpoint or a change") {
    Simulator simulator = open("bug.rle", {{"scale", "3"}, {"size", "101x90"}});
    const Simulator fresh = open("bug.rle", {{"scale", "3"}, {"size", "101x90"}});
    CHECK(find_setting("rule").text(simulator.settings()) == bosco);
    save_scene(simulator.scene(), path("bug.toml"));
    CHECK_THAT(first_difference(open("bug.toml").engine(), fresh.engine()), is_empty());

    simulator.advance(3);
    simulator.set("rule", "R4,C2,S20-40,B20-30");
    CHECK(simulator.world().radius() == 13);
    simulator.set("rule", bosco);
    save_checkpoint(simulator, path("bug.clife"));
    CHECK(open("bug.clife").world() == simulator.world());
    CHECK_THAT(refusal([&] { return open("bug.clife", {{"scale", "2"}}); }), mentions("at scale 3"));
    simulator.back_to_start();
    CHECK_THAT(first_difference(simulator.engine(), fresh.engine()), is_empty());
    simulator.set("scale", "1");
    CHECK(simulator.engine().population()[0] * 9 == fresh.engine().population()[0]);
    simulator.set("scale", "3");
    CHECK(simulator.world().rules == fresh.world().rules);
    CHECK(simulator.engine().population() == fresh.engine().population());
}

TEST_CASE_METHOD(Bug, "a pattern's grid and position grow with it") {
    write("dot.rle", fmt::format("#CXRLE Pos=-4,1\nx = 1, y = 1, rule = {}:T20,11\no!", bosco));
    const Simulator simulator = open("dot.rle", {{"scale", "2"}});
    CHECK(simulator.world().size == Size{40, 22});
    CHECK(live_cells(simulator.engine()) == std::vector<Point>{{12, 13}, {13, 13}, {12, 14}, {13, 14}});
}

TEST_CASE("an enlarged soup is made of blocks, and so is its rain") {
    OpenGlBackends context;
    const bool rains = GENERATE(false, true);
    Simulator simulator(settings_of(fmt::format("size=1030x60 rule=R2,C2,S,B24 scale=3 {}",
                                                rains ? "density=0 rain=5000" : "soup=center:9")),
                        {EngineKind::cpu}, context);
    simulator.advance(rains ? 1 : 0);
    const Box box = rains ? whole({1029, 60}) : Box{{502, 17}, {27, 27}};
    const std::vector<Point> cells = live_cells(simulator.engine());
    const std::vector<std::uint8_t> states = cells_of(simulator.engine(), 0);
    REQUIRE(cells.size() > 100);
    CHECK((rains || std::ranges::all_of(cells, [&](Point cell) { return box.contains(cell); })));
    const Box world = whole(simulator.world().size);
    Index strays = 0;
    for_each_cell(box, [&](Point cell) {
        const Point first{cell.x - (cell.x - box.origin.x) % 3, cell.y - (cell.y - box.origin.y) % 3};
        strays += states[world.offset_of(cell)] != states[world.offset_of(first)] ? 1 : 0;
    });
    CHECK(strays == 0);
}
