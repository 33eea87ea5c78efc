#include "engine/cells/hashlife/cells.hpp"
#include "formats/patterns/macrocell_writer.hpp"
#include "formats/streams/output_file.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/sparse.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Shell, "bgolly takes a macrocell file to the same cells in the same places as hashlife") {
    Dice dice(11);
    for (int i = 0; i < 24; ++i) {
        const int states = i % 2 == 0 ? 2 : std::array{3, 4, 7, 256}[dice.between(0, 3)];
        // bgolly 3.3 runs a MAP rule of two states wrongly from any macrocell file, even one that it wrote.
        const Family family = all_families[i / 2 % (states == 2 ? 2 : 3)];
        const Rule rule = parse_rule(i < 2 ? fmt::format("23/3/{}", states) : random_rule(dice, family, states));
        INFO(to_string(rule));
        const auto cells = hashlife::make_cells(rule, 1 << 28);
        cells->assign(tree_of(scattered_cells(dice, states, 100)));
        io::write_file(path("start.mc"),
                       [&](const ByteSink& sink) { io::write_macrocell(cells->tree(), rule, 1000, sink); });
        const int generations = i < 2 ? 4321 : dice.between(1, 70);
        run(fmt::format("rm -f end.mc; bgolly -q -q -a {} -m {} -o end.mc start.mc",
                        states == 2 ? "HashLife" : "Generations", 1000 + generations));
        CHECK((map_of(*io::read_pattern("end.mc", read("end.mc")).tree) ==
               map_of(cells->after(generations, {})->tree())));
    }
}

TEST_CASE_METHOD(Shell, "bgolly finds the cells of a macrocell file at their coordinates") {
    for (const auto& [rule, algorithm] : {std::pair{"B3/S23", "HashLife"}, {"23/3/4", "Generations"}}) {
        INFO(rule);
        // A block in the last corner of a small grid. One cell further out, it would be cut.
        const CellMap block{{{3, 3}, 1}, {{3, 4}, 1}, {{4, 3}, 1}, {{4, 4}, 1}};
        io::write_file(path("ours.mc"), [&, name = rule](const ByteSink& sink) {
            io::write_macrocell(tree_of(block), parse_rule(name), 0, sink, ":P10,10");
        });
        write("placed.rle", fmt::format("#CXRLE Pos=3,3\nx = 2, y = 2, rule = {}:P10,10\n2o$2o!\n", rule));
        for (const char* start : {"ours.mc", "placed.rle"}) {
            run(fmt::format("rm -f end.mc; bgolly -q -q -a {} -m 1 -o end.mc {}", algorithm, start));
            CHECK((map_of(*io::read_pattern("end.mc", read("end.mc")).tree) == block));
        }
    }
}
