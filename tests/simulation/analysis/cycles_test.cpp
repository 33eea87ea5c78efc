#include "simulation/analysis/cycle_finder.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

#include <map>

using namespace chromalife;
using namespace chromalife::analysis;
using namespace chromalife::test;

namespace {

using StartAndPeriod = std::pair<std::int64_t, std::int64_t>;
constexpr StartAndPeriod no_cycle{-1, -1};

/// Keeps every generation.
StartAndPeriod cycle_by_brute_force(Simulator& simulator, std::int64_t limit) {
    std::map<PerChannel<std::vector<std::uint8_t>>, std::int64_t> seen;
    for (Engine& engine = simulator.engine(); engine.generation() <= limit; engine.advance(1)) {
        const auto [entry, is_new] =
            seen.insert({{cells_of(engine, 0), cells_of(engine, 1), cells_of(engine, 2)}, engine.generation()});
        if (!is_new) {
            return {entry->second, engine.generation() - entry->second};
        }
    }
    return no_cycle;
}

StartAndPeriod cycle_found(const Simulator& simulator, std::int64_t limit) {
    Scout scout(simulator, {0, 1, 2}, CycleFinder::marks, [](std::int64_t) {});
    CycleFinder finder(scout, Likeness::in_place, limit);
    while (!finder.is_done()) {
        finder.search_further();
    }
    const std::optional<Cycle>& cycle = finder.cycle();
    return cycle && cycle->first_repeat() <= limit ? StartAndPeriod{cycle->start, cycle->period} : no_cycle;
}

} // namespace

TEST_CASE("the cycle that is found is the one that keeping every generation gives") {
    const std::string world = GENERATE(
        as<std::string>(), "size=8x8", "size=13x9 edges=dead", "size=9x7 edges=klein", "size=131x4 rule=B36/S23",
        "size=7x6 rule=B2/S/C3", "size=5x3 rule=B013/S23", "size=6x5x4 rule=4/4/5/M soup=uniform",
        "size=9x9 rule=R2,C2,S6-9,B7-8 soup=uniform", "size=4x3 red-rule=B1/S1 green-rule=B2/S blue-rule=B2-a/S12");
    OpenGlBackends context;
    int settled = 0;
    for (int seed = 1; seed <= 12; ++seed) {
        const Settings settings = settings_of(fmt::format("{} seed={}", world, seed));
        constexpr std::int64_t limit = 1500;
        Simulator plain(settings, {EngineKind::cpu}, context);
        const StartAndPeriod expected = cycle_by_brute_force(plain, limit);
        // The reference engine starts with populations for fingerprints, which often raise a false alarm.
        for (const EngineKind kind : {EngineKind::cpu, EngineKind::reference}) {
            CAPTURE(world, seed, to_string(kind));
            const Simulator simulator(settings, {kind}, context);
            CHECK(cycle_found(simulator, limit) == expected);
            if (const std::int64_t first_repeat = expected.first + expected.second; expected != no_cycle) {
                CHECK(cycle_found(simulator, first_repeat) == expected);
                CHECK(cycle_found(simulator, first_repeat - 1) == no_cycle);
                ++settled;
            }
        }
    }
    CHECK(settled > 0);
}

TEST_CASE("a glider on a torus, whose population never changes, repeats only when it is back") {
    const EngineKind kind = GENERATE(EngineKind::gpu, EngineKind::textbook, EngineKind::cpu, EngineKind::reference);
    OpenGlBackends context;
    Simulator simulator(settings_of("size=14x9 density=0"), {kind}, context);
    sketch(simulator.engine_for_editing(), 2, {3, 3}, ".o$..o$ooo");
    CHECK(cycle_found(simulator, 5000) == StartAndPeriod{0, 4 * 14 * 9});
}

TEST_CASE("a recording differs from another in any one cell, and puts every cell back") {
    OpenGlBackends context;
    Simulator simulator(settings_of("size=2100x2050 rule=B2/S/C5 trail=off"), {EngineKind::cpu}, context);
    Engine& engine = simulator.engine_for_editing();
    engine.advance(4);
    const Box last{{2099, 2049}, {1, 1}};
    engine.write_cells(1, last, std::array<std::uint8_t, 1>{3});
    const std::vector<std::uint8_t> cells = cells_of(engine, 1);
    const Recording before(engine, {0, 1});

    engine.write_cells(1, last, std::array<std::uint8_t, 1>{4});
    CHECK_FALSE(Recording(engine, {0, 1}).has_shape_of(before));
    engine.advance(1);
    before.put_back(engine);
    CHECK((cells_of(engine, 1) == cells));
    CHECK(Recording(engine, {0, 1}).has_shape_of(before));
}
