#include "core/base/dice.hpp"
#include "core/world/rule_string.hpp"
#include "simulation/analysis/identify.hpp"
#include "simulation/objects/names.hpp"
#include "simulation/simulator/backends.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::analysis;
using namespace chromalife::test;

namespace {

class Counting {
public:
    [[nodiscard]] Simulator start(const std::string& settings) {
        return {settings_of("trail=off " + settings), {.kind = EngineKind::cpu}, backends};
    }
    [[nodiscard]] Simulator open(const std::string& pattern, const std::string& rule = "Life") {
        return {resolve({.start = {.patterns = {io::PatternSource{.text = pattern}}},
                         .settings = {{"rule", rule}, {"trail", "off"}}}),
                {.kind = EngineKind::cpu},
                backends};
    }
    [[nodiscard]] static std::string counted(Engine& engine) {
        const ObjectCensus census = take_census(engine, 0, [] {});
        return to_string(census.tally(), parse_rule("B/S"), 99);
    }
    [[nodiscard]] std::string counted(const std::string& pattern) { return counted(open(pattern).engine()); }
    [[nodiscard]] static Identity fate(const Simulator& simulator, std::optional<std::int64_t> most = {}) {
        return identify(simulator, 0, most, [](std::int64_t) {});
    }

    /// Each object runs alone on an engine of its own, so that nothing of the census's stepper is trusted.
    [[nodiscard]] objects::Cells run_apart(const ObjectCensus& census, const World& world, int generations) {
        objects::Cells all;
        World blank = without_soup(world);
        const auto engine = backends.make_engine(blank, {.kind = EngineKind::cpu, .threads = 1});
        for (const objects::Object& object : census.objects) {
            engine->restart(blank);
            for (const objects::Cell& cell : object.piece.cells()) {
                engine->write_cells(0, {world.topology().cell_at(cell.place()).value(), {1, 1}},
                                    std::array{cell.state});
            }
            engine->advance(generations);
            all = objects::merged(all, analysis::cells_of(engine->read_tree(0)));
        }
        return all;
    }

    Backends backends{host_backends()};
};

} // namespace

TEST_CASE_METHOD(Counting, "what lies close but does not interact counts separately, and what does is one") {
    CHECK(counted("2b3o2$o5bo$o5bo$o5bo2$2b3o!") == "4 xp2_7");
    CHECK(counted("2ob2o$2ob2o!") == "2 xs4_33");
    CHECK(counted("2o$o2bo$2b2o!") == "1 xs6_39c");
    CHECK(counted("2o$2o2$4o$o2bo!") == "1 xs10_32qr");
    CHECK(counted("2o$o$3bo$2b2o!") == "1 xp2_318c");
    CHECK(counted("bo2bo$o$o3bo$4o4$bo2bo$o$o3bo$4o!") == "2 xq4_6frc");
    CHECK(counted("b2o$2o$bo20$2o$2o!") == "1 xs4_33, 1 active");
    INFO("a glider that is about to hit a block is not separate, and one that flies away from it is");
    CHECK(counted("bo$2bo$3o3$6b2o$6b2o!") == "1 active");
    CHECK(counted("2o$2o4$6bo$7bo$5b3o!") == "1 xq4_153, 1 xs4_33");
}

TEST_CASE_METHOD(Counting, "an object is whole in every phase, also where it falls apart or its period is long") {
    for (const char* code :
         {"xp15_4r4z4r4", "xq4_27deee6", "xp30_w33z8kqrqk8zzzx33", "xq20_7911ax27de6zwsi0120goe4zgggg1022yaa983z34w5",
          "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "xp46_033y133zzzckgsxsgkczz0cc"}) {
        Simulator simulator = open(code);
        for (int phase = 0; phase < 23; ++phase, simulator.advance(1)) {
            CHECK(counted(simulator.engine()) == fmt::format("1 {}", code));
        }
    }
}

TEST_CASE_METHOD(Counting, "an object across a seam counts once, and one that circles the world is no object") {
    for (const char* edges : {"wrap", "klein", "wrap:x+5", "wrap:infinite-x"}) {
        INFO(edges);
        Simulator simulator = start(fmt::format("size=20x12 density=0 edges={}", edges));
        const Topology topology = simulator.world().topology();
        for (const Point place : {Point{6, -1}, {7, -1}, {6, 0}, {7, 0}, {-1, 5}, {0, 5}, {1, 5}}) {
            simulator.engine_for_editing().write_cells(0, {topology.cell_at(place).value(), {1, 1}},
                                                       std::array<std::uint8_t, 1>{1});
        }
        CHECK(counted(simulator.engine()) == "1 xp2_7, 1 xs4_33");
    }
    Simulator stripes = start("size=9x2 density=0");
    sketch(stripes.engine_for_editing(), 0, {}, "ooooooooo");
    CHECK(counted(stripes.engine()) == "1 active");
}

TEST_CASE_METHOD(Counting, "the objects of a settled world, run apart, add up to the world run whole") {
    int settled = 0;
    Dice dice(33);
    for (const char* settings :
         {"size=16 density=0.5 edges=infinite", "size=48x40", "size=40 edges=klein", "size=40 edges=dead",
          "size=30 edges=infinite rule=B36/S23", "size=30 edges=infinite rule=B2-a/S12 density=0.1",
          "size=30 edges=infinite rule=B2/S3H density=0.2", "size=50 rule=B3678/S34678 density=0.4",
          "size=30 edges=infinite rule=R2,C2,S6-9,B7-8 density=0.4 soup=uniform"}) {
        for (int seed = 1; seed <= 6; ++seed) {
            INFO(settings << ", seed " << seed);
            Simulator simulator = start(fmt::format("{} seed={}", settings, seed));
            simulator.advance(std::string_view(settings).find("rule") == std::string_view::npos ? 2000 : 300);
            const ObjectCensus census = take_census(simulator.engine(), 0, [] {});
            if (census.active.empty()) {
                const int generations = dice.between(1, 32);
                simulator.advance(generations);
                CHECK(run_apart(census, simulator.world(), generations) ==
                      analysis::cells_of(simulator.engine().read_tree(0)));
                settled += census.objects.empty() ? 0 : 1;
            }
        }
    }
    CHECK(settled > 25);
}

TEST_CASE_METHOD(Counting, "beside what is active, the objects go on undisturbed up to the horizon") {
    Simulator simulator = start("size=200 density=0.5");
    simulator.advance(700);
    const ObjectCensus census = take_census(simulator.engine(), 0, [] {});
    REQUIRE(census.objects.size() > 50);
    REQUIRE(!census.active.empty());
    const objects::Cells apart = run_apart(census, simulator.world(), 32);
    simulator.advance(32);
    CHECK(objects::includes(analysis::cells_of(simulator.engine().read_tree(0)), apart));
}

TEST_CASE_METHOD(Counting, "a soup is its objects from its lifespan on, and not before") {
    for (int seed = 1; seed <= 40; ++seed) {
        INFO(seed);
        Simulator simulator = start(fmt::format("size=12 density=0.5 edges=infinite seed={}", seed));
        const Identity identity = fate(simulator);
        REQUIRE(identity.census.has_value());
        simulator.advance(std::max<std::int64_t>(0, identity.generation - 1));
        const Tally before = take_census(simulator.engine(), 0, [] {}).tally();
        CHECK((identity.generation == 0 || before != *identity.census));
        simulator.advance(identity.generation - simulator.generation());
        CHECK(simulator.engine().population()[0] == identity.population);
        simulator.advance(3000);
        CHECK(take_census(simulator.engine(), 0, [] {}).tally() == *identity.census);
    }
}

TEST_CASE_METHOD(Counting, "a ship is gone only once it can meet nothing") {
    const auto with_block_at = [&](int across) {
        return open(fmt::format("bo$2bo$3o900${}b2o${}b2o!", across, across));
    };
    CHECK(fate(with_block_at(902), 1000).fate == Fate::unsettled);
    CHECK(fate(with_block_at(902)).generation > 3500);
    CHECK(to_string(fate(with_block_at(930), 1000)) == "settles at generation 0: 9 cells");
    INFO("two ships whose paths cross, at one time or at two");
    const auto crossing = [&](int lead) { return open(fmt::format("bo$2bo$3o{}$601bo$600bo$600b3o!", lead)); };
    CHECK(fate(crossing(60)).generation == 0);
    CHECK(fate(open("bo599bo$2bo597bo$3o597b3o!")).generation > 1000);
}

TEST_CASE_METHOD(Counting, "a gun is proved only while nothing comes its way") {
    const std::string gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
                            "11bo3bo$12b2o";
    CHECK(to_string(fate(open(gun + "!"))) == "gun of period 30 from generation 0: 36 cells");
    CHECK(fate(open(gun + "!"), 29).fate == Fate::unsettled);
    CHECK(fate(open(gun + "!"), 30).fate == Fate::gun);
    INFO("a bystander that takes a while to settle, with a period that the gun's lacks");
    CHECK(to_string(fate(open(gun + "90$10o!"))).starts_with("gun of period 30 from generation 0:"));
    INFO("a block far down the stream, and a ship that is to come back along it");
    CHECK(fate(open(gun + "9000$9023b2o$9023b2o!"), 2000).fate == Fate::unsettled);
    CHECK(fate(open(gun + "9000$9016b3o$9016bo$9017bo!"), 2000).fate == Fate::unsettled);
}

TEST_CASE_METHOD(Counting, "a puffer has its core's period and velocity, under other rules too") {
    // Paul Callahan's ten cells, which become a switch engine that lays blocks.
    const Identity engine = fate(open("6bo$4bob2o$4bobo$4bo$2bo$obo!"));
    REQUIRE(engine.fate == Fate::puffer);
    CHECK(engine.cycle->period == 288);
    CHECK(std::abs(engine.cycle->displacement.x) == 24);
    CHECK(to_string(fate(open("2A$2B20$2B$2A!", "B2/S/C3"))) == "settles at generation 0: 8 cells");
    CHECK(!fate(open("2A$2B20$2B$2A!", "B2/S/C3")).census);
}

TEST_CASE_METHOD(Counting, "each common name belongs to a canonical code, and only in Life") {
    for (const char* code : {"xs12_g8o653z11", "xs14_g88m952z121", "xs16_g88m996z1221", "xp2_2a54", "xq4_27dee6"}) {
        CHECK(fate(open(code)).apgcode == code);
        CHECK(!objects::common_name(Rule{}, code).empty());
    }
    CHECK(objects::common_name(parse_rule("B36/S23"), "xs4_33").empty());
}

TEST_CASE_METHOD(Counting,
                 "a lifespan and a core's cycle start after the last encounter, also one that leaves no trace") {
    CHECK(to_string(fate(open("bo$ob2o$b2o$o!", "B2/S"))) == "settles at generation 7: 8 cells");
    const Identity hit = fate(open("bo$2bo$3o32$54bo$52bobo$42b2o6b2o12b2o$41bo3bo4b2o12b2o$30b2o8bo5bo3b2o$"
                                   "30b2o8bo3bob2o4bobo$40bo5bo7bo$41bo3bo$42b2o!"));
    CHECK(hit.fate == Fate::gun);
    CHECK(hit.generation >= 144);
}

TEST_CASE_METHOD(Counting, "cells that are no neighbors under the rule are separate objects") {
    CHECK(counted(open("o$bo!", "B3/S0V").engine()) == "2 xs1_1");
    CHECK(counted(open("bo$o!", "B3/S0H").engine()) == "2 xs1_1");
}
