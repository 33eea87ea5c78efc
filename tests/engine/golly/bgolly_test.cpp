#include "formats/patterns/pattern_writers.hpp"
#include "formats/streams/output_file.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/simulator/simulator.hpp"
#include "support/catch.hpp"
#include "support/random_tables.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// bgolly writes only the box around the cells, with no position, so both sides are compared as such boxes.
std::string cropped(const io::Pattern& pattern) {
    std::string text;
    const Point corner = pattern.occupied.origin;
    pattern.for_each_run([&](const io::Run& run) {
        for (Index x = run.first.x; x < run.first.x + run.length; ++x) {
            text += fmt::format("{},{}={} ", x - corner.x, run.first.y - corner.y, run.state);
        }
    });
    return text;
}

} // namespace

TEST_CASE_METHOD(Shell, "random rules of each family end on the same cells as in bgolly") {
    // Debian 12's Golly has no HROT. To take that in too, name a newer one in this variable.
    const char* const newer = std::getenv("CHROMALIFE_NEWER_BGOLLY");
    Dice dice(7);
    OpenGlBackends context;
    int lively = 0;
    const int families = newer != nullptr ? 5 : 4;
    for (int i = 0; i < 30 * families; ++i) {
        const Family family = all_families[i % families];
        const int states = dice.one_in(2) ? 2 : std::array{3, 4, 7, 30, 256}[dice.between(0, 4)];
        const std::string typed = random_rule(dice, family, states);
        std::string settings =
            fmt::format("seed={} density=0.3 rule={} edges={}", i, typed, edges_names[dice.between(0, 1)]);
        settings += fmt::format(" size={}x{}", dice.between(30, 70), 41 - i % 7);
        INFO(settings);
        const World world = world_of(settings);
        Simulator simulator(Settings{.world = world}, {i % 11 == 0 ? EngineKind::gpu : EngineKind::cpu}, context);
        const auto write = [&](const char* name) {
            io::write_file(path(name), [&](const ByteSink& sink) { io::write_rle(simulator.engine(), 0, sink); });
        };
        write("start.rle");
        simulator.advance(6);
        write("ours.rle");

        // Golly gets the rule as it was typed in one run, and our canonical string in the other.
        const std::string canonical = to_string(world.rules[0]);
        std::string as_typed = read("start.rle");
        Shell::write("typed.rle", as_typed.replace(as_typed.find("rule = ") + 7, canonical.size(), typed));
        const char* const algorithm =
            world.radius() > 1 ? "Larger than Life" : (states > 2 ? "Generations" : "QuickLife");
        for (const char* start : {"start.rle", "typed.rle"}) {
            run(fmt::format("rm -f golly.rle; '{}' -q -q -a '{}' -m 6 -o golly.rle {}",
                            newer != nullptr ? newer : "bgolly", algorithm, start));
            CHECK((cropped(io::read_pattern("golly", read("golly.rle"))) ==
                   cropped(io::read_pattern("ours", read("ours.rle")))));
        }
        lively += simulator.engine().population()[0] > 20 ? 1 : 0;
    }
    CHECK(lively > 20 * families);
}

TEST_CASE_METHOD(Shell, "random rules on every twisted and shifted grid end on the same cells as in bgolly") {
    Dice dice(16);
    OpenGlBackends context;
    int lively = 0;
    constexpr int rounds = 12;
    for (int i = 0; i < rounds * twisted_kinds; ++i) {
        const int round = i / twisted_kinds;
        const int states = round % 2 == 0 ? 2 : dice.between(3, 6);
        // Under the first rule a cell that is read wrongly always shows, and a map tells all nine cells apart.
        const std::string rule = round == 0 ? "B1357/S02468" : random_rule(dice, all_families.at(round % 3), states);
        const int longest = round % 4 == 3 ? 5 : 140;
        const int width = dice.between(1, longest);
        const int height = dice.between(1, longest);
        const std::string typed = rule + twisted_grid(i % twisted_kinds, width, height, dice.between(-150, 150));
        INFO(typed);
        const Settings settings = settings_of(fmt::format("seed={} density=0.5 trail=off rule={}", i, typed));
        const auto rle_after = [&](EngineKind kind, int generations) {
            Simulator simulator(settings, {.kind = kind, .tile = 128}, context);
            simulator.advance(generations);
            std::string text;
            io::write_rle(simulator.engine(), 0, [&](std::string_view bytes) { text += bytes; });
            return text;
        };
        // Golly gets the grid as it was typed, and has to spell it as we do.
        std::string start = rle_after(EngineKind::reference, 0);
        const std::size_t first = start.find("rule = ") + 7;
        write("start.rle", start.replace(first, start.find('\n', first) - first, typed));
        run(fmt::format("rm -f golly.rle; bgolly -q -q -a {} -m 7 -o golly.rle start.rle",
                        states > 2 ? "Generations" : "QuickLife"));
        CHECK_THAT(read("golly.rle"), mentions(grid_suffix(settings.world.size, settings.world.edges) + "\n"));
        const io::Pattern expected = io::read_pattern("golly", read("golly.rle"));
        for (const EngineKind kind : {EngineKind::reference, EngineKind::cpu, EngineKind::gpu}) {
            INFO("on " << to_string(kind));
            CHECK((cropped(io::read_pattern("ours", rle_after(kind, 7))) == cropped(expected)));
        }
        lively += expected.population > 20 ? 1 : 0;
    }
    CHECK(lively > rounds * twisted_kinds / 2);
}

TEST_CASE_METHOD(Shell, "a macrocell file that bgolly wrote opens where its cells were in the grid") {
    OpenGlBackends context;
    for (const auto& [rule, algorithm] : {std::pair{"B3/S23", "HashLife"}, {"345/2/4", "Generations"}}) {
        for (const char* grid : {"P21,14", "P16,17", "K16*+1,14", "T17,14-3", "C16,15", "S16"}) {
            INFO(rule << ':' << grid);
            // Off center, so that no centering could put it back.
            write("start.rle", fmt::format("#CXRLE Pos=-8,-7\nx = 4, y = 3, rule = {}:{}\n4o$2obo$b2o!\n", rule, grid));
            run(fmt::format("bgolly -q -q -a {} -m 1 -o start.mc start.rle", algorithm));
            Simulator from_tree(resolve({.file = path("start.mc")}), {EngineKind::cpu}, context);
            Simulator from_rle(resolve({.file = path("start.rle")}), {EngineKind::cpu}, context);
            from_rle.advance(1);
            CHECK(from_tree.engine().population()[0] > 0);
            CHECK(cells_of(from_tree.engine(), 0) == cells_of(from_rle.engine(), 0));
        }
    }
}

TEST_CASE_METHOD(Shell, "random rules on the plane and with one infinite side end on the same cells as in bgolly") {
    Dice dice(23);
    OpenGlBackends context;
    int lively = 0;
    constexpr std::array grids{"", "", ":T0,21", ":T34,0", ":P0,20", ":P35,0"};
    for (int i = 0; i < 72; ++i) {
        const std::string grid = grids[i % grids.size()];
        const int states = dice.one_in(2) ? 2 : dice.between(3, 40);
        const std::string rule = random_rule(dice, all_families.at(dice.between(0, grid.empty() ? 3 : 2)), states);
        INFO(rule << grid);
        const Settings settings =
            settings_of(fmt::format("seed={} density=0.3 size=30x20 edges=infinite rule={}{}", i, rule, grid));
        const bool is_wide = settings.world.radius() > 1;
        Simulator simulator(settings, {i % grids.size() == 0 && !is_wide ? EngineKind::hashlife : EngineKind::cpu},
                            context);
        const auto rle = [&] {
            std::string text;
            io::write_rle(simulator.engine(), 0, [&](std::string_view bytes) { text += bytes; });
            return text;
        };
        write("start.rle", rle());
        const int generations = is_wide ? 5 : 70;
        simulator.advance(generations);
        run(fmt::format("rm -f golly.rle; bgolly -q -q -a '{}' -m {} -o golly.rle start.rle",
                        is_wide ? "Larger than Life" : (states > 2 ? "Generations" : "QuickLife"), generations));
        CHECK((cropped(io::read_pattern("golly", read("golly.rle"))) == cropped(io::read_pattern("ours", rle()))));
        lively += simulator.engine().population()[0] > 20 ? 1 : 0;
    }
    CHECK(lively > 36);
}

TEST_CASE_METHOD(Shell, "random tables of every neighborhood and symmetry end on the same cells as in bgolly") {
    Dice dice(17);
    OpenGlBackends context;
    int tables = 0;
    int lively = 0;
    for (const TableKind& kind : all_table_kinds()) {
        for (const int states : {2, 3, 5, dice.between(9, 14)}) {
            const std::string table = random_table_text(dice, kind, states);
            INFO(table);
            write("Random.rule", table);
            const bool is_on_plane = ++tables % 3 == 0;
            const Request request{.settings = {{"rule", path("Random.rule").string()},
                                               {"seed", std::to_string(tables)},
                                               {"size", "37x29"},
                                               {"trail", "off"},
                                               {"edges", is_on_plane ? "infinite" : "wrap"}}};
            const EngineKind engine = tables % 8 == 1 ? EngineKind::gpu : EngineKind::cpu;
            Simulator simulator(resolve(request), {is_on_plane ? EngineKind::hashlife : engine}, context);
            const auto rle = [&] {
                std::string text;
                io::write_rle(simulator.engine(), 0, [&](std::string_view bytes) { text += bytes; });
                return text;
            };
            write("start.rle", rle());
            simulator.advance(6);
            run("rm -f golly.rle; bgolly -q -q -a RuleLoader -s ./ -m 6 -o golly.rle start.rle");
            CHECK((cropped(io::read_pattern("golly", read("golly.rle"))) == cropped(io::read_pattern("ours", rle()))));
            lively += simulator.engine().population()[0] > 20 ? 1 : 0;
        }
    }
    CHECK(lively > tables * 2 / 3);
}

TEST_CASE_METHOD(Shell, "random tables on every twisted and shifted grid end on the same cells as in bgolly") {
    Dice dice(30);
    OpenGlBackends context;
    const std::vector<TableKind> kinds = all_table_kinds();
    int lively = 0;
    constexpr int tables = 3 * twisted_kinds;
    for (int i = 0; i < tables; ++i) {
        const std::string table =
            random_table_text(dice, kinds[i * 5 % kinds.size()], std::array{3, 5, 12}[i / twisted_kinds]);
        const std::string grid = twisted_grid(i % twisted_kinds, 37, 29, dice.between(1, 20));
        INFO(table << grid);
        write("Random.rule", table);
        const ResolvedScene scene = resolve({.settings = {{"rule", path("Random.rule").string()},
                                                          {"edges", grid},
                                                          {"seed", std::to_string(i)},
                                                          {"trail", "off"}}});
        const auto rle_after = [&](EngineKind kind, int generations) {
            Simulator simulator(scene, {kind}, context);
            simulator.advance(generations);
            std::string text;
            io::write_rle(simulator.engine(), 0, [&](std::string_view bytes) { text += bytes; });
            return text;
        };
        write("start.rle", rle_after(EngineKind::reference, 0));
        run("rm -f golly.rle; bgolly -q -q -a RuleLoader -s ./ -m 6 -o golly.rle start.rle");
        const io::Pattern expected = io::read_pattern("golly", read("golly.rle"));
        for (const EngineKind kind : {EngineKind::reference, i % 3 == 0 ? EngineKind::gpu : EngineKind::cpu}) {
            INFO("on " << to_string(kind));
            CHECK((cropped(io::read_pattern("ours", rle_after(kind, 6))) == cropped(expected)));
        }
        lively += expected.population > 20 ? 1 : 0;
    }
    CHECK(lively > tables * 2 / 3);
}
