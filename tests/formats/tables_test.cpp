#include "core/base/text.hpp"
#include "formats/opening.hpp"

#include <fmt/format.h>

#include <set>

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// A table whose live cells all become `state`, which tells where it was found.
std::string table_giving(int state, std::string_view name = "Mine") {
    return fmt::format("@RULE {}\n@TABLE\nn_states:6\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,{}\n", name,
                       state);
}

constexpr std::string_view one_cell = "x = 1, y = 1, rule = Mine:T5,5\nA!\n";

int state_after_step(Simulator simulator) {
    simulator.advance(1);
    return std::ranges::max(cells_of(simulator.engine(), 0));
}

} // namespace

TEST_CASE_METHOD(Opening, "a table is looked for in the pattern, beside it and in the rule path, in that order") {
    run("mkdir rules");
    const auto opened = [&] {
        return Simulator(resolve({.file = path("cell.rle"), .tables = {.rule_path = path("rules")}}), {EngineKind::cpu},
                         context);
    };
    write("cell.rle", one_cell);
    CHECK_THAT(refusal(opened),
               mentions("no Mine.rule in") && mentions(path("rules").string()) && mentions("built-in"));
    write("rules/Mine.rule", table_giving(2));
    CHECK(state_after_step(opened()) == 2);
    write("mine.rule", table_giving(3));
    CHECK(state_after_step(opened()) == 3);
    write("cell.rle", std::string(one_cell) + table_giving(4));
    CHECK(state_after_step(opened()) == 4);
}

TEST_CASE_METHOD(Opening, "whatever is stored holds its table") {
    write("Mine.rule", table_giving(5));
    write("cell.rle", one_cell);
    run("chromalife run cell.rle -n 0 --engine cpu -o a.clife -o a.png -o a.toml -o a.rle -o a.mc; rm Mine.rule "
        "cell.rle");
    for (const char* name : {"a.clife", "a.png", "a.toml", "a.rle", "a.mc"}) {
        INFO(name);
        CHECK(state_after_step(open(name)) == 5);
    }
}

TEST_CASE_METHOD(Opening, "a table as Windows saves it is the same table") {
    write("cell.rle", one_cell);
    write("Mine.rule", "\xef\xbb\xbf" + chromalife::replaced(table_giving(2), "\n", "\r\n"));
    CHECK(state_after_step(open("cell.rle")) == 2);
}

TEST_CASE_METHOD(Opening, "a table's file may be gzipped, or have the .txt that a browser adds") {
    write("cell.rle", "x = 1, y = 1\nA!\n");
    write("Mine.rule", table_giving(2));
    write("Mine.rule.txt", table_giving(2));
    write("Mine.table", chromalife::replaced(table_giving(2), "@RULE Mine\n@TABLE\n", ""));
    run("gzip Mine.rule Mine.table");
    const std::string file = path(GENERATE("Mine.rule.gz", "Mine.rule.txt", "Mine.table.gz")).string();
    CHECK(state_after_step(open("cell.rle", {{"rule", file + ":T5,5"}})) == 2);
    CHECK(to_string(open("cell.rle", {{"rule", file}}).world().rules[0]) == "Mine");
    CHECK(to_string(open(file, {{"size", "8"}}).world().rules[0]) == "Mine");
}

TEST_CASE_METHOD(Opening, "a table that is named after its file keeps the dots in that name") {
    write("Mine.v2.txt", "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n");
    CHECK(to_string(open("Mine.v2.txt", {{"size", "8"}}).world().rules[0]) == "Mine.v2");
}

TEST_CASE_METHOD(Opening, "a zip's pattern opens under the zip's table, and nothing else of it is touched") {
    write("Mine.rule", table_giving(3));
    write("cell.rle", one_cell);
    write("other.rle", "x = 2, y = 1, rule = B/S1:T5,5\n2o!\n");
    write("script.py", "open('ran', 'w')");
    run("zip -q one.zip Mine.rule cell.rle script.py; zip -qm two.zip Mine.rule cell.rle other.rle script.py");
    CHECK(state_after_step(open("one.zip")) == 3);
    CHECK_THAT(refusal([&] { return open("two.zip"); }), mentions("two.zip/NAME, where NAME is cell.rle or other.rle"));
    CHECK(state_after_step(open("two.zip/other.rle")) == 1);
    CHECK(run("ls") == "one.zip\ntwo.zip\n");

    const std::string good = read("one.zip");
    CHECK_THAT(refusal([&] { return open_bytes(good.substr(0, good.size() / 2)); }), mentions("cut short"));
    // The size that the directory states for the last member but one, the pattern.
    std::string bomb = good;
    bomb.replace(good.rfind("PK\1\2", good.rfind("PK\1\2") - 1) + 24, 4, "\xff\xff\xff\x7f");
    CHECK_THAT(refusal([&] { return open_bytes(bomb); }), mentions("past the limit of 256.0 MiB"));
}

TEST_CASE_METHOD(Opening, "MCell's WireWorld opens under the built-in table") {
    Simulator simulator = open_bytes("#MCell 4.20\n#GAME Special rules\n#RULE WireWorld\n#BOARD 20x20\n#L BA3C\n");
    simulator.advance(2);
    std::vector<std::uint8_t> cells = cells_of(simulator.engine(), 0);
    std::erase(cells, 0);
    CHECK(cells == std::vector<std::uint8_t>{3, 3, 2, 1, 3});
}

TEST_CASE_METHOD(Opening, "a soup under a table has all of its states, and QuadLife's is Life") {
    const auto soup_under = [&](const std::string& rule) {
        return Simulator(settings_of("size=40x30 rule=" + rule), {EngineKind::cpu}, context);
    };
    Simulator quad = soup_under("QuadLife");
    Simulator life = soup_under("Life");
    quad.advance(20);
    life.advance(20);
    std::vector<std::uint8_t> cells = cells_of(quad.engine(), 1);
    CHECK(std::set(cells.begin(), cells.end()).size() == 5);
    std::ranges::replace_if(cells, [](int state) { return state > 1; }, 1);
    CHECK(cells == cells_of(life.engine(), 1));
}

TEST_CASE_METHOD(Opening, "Langton's ant builds its highway after 9,977 steps") {
    Simulator ant = open_bytes("x = 1, y = 1, rule = Langtons-Ant:P120,120\nB!\n", {{"trail", "off"}});
    ant.advance(10'200);
    const std::int64_t before = ant.engine().population()[0];
    ant.advance(3 * 104);
    CHECK(ant.engine().population()[0] == before + 3 * 12);
}

TEST_CASE_METHOD(Opening, "the user's table counts for more than a nickname, and opens as it comes from a forum") {
    write("cell.rle", "x = 1, y = 1, rule = Flock:T5,5\nA!\n");
    CHECK(state_after_step(open("cell.rle")) == 0);
    write("Flock.rule", table_giving(3, "Flock"));
    CHECK(state_after_step(open("cell.rle")) == 3);
    write("Mine.rule", "Here is my rule:\n```\n" + table_giving(2) + "```\n");
    CHECK(to_string(open("Mine.rule", {{"size", "8"}}).world().rules[0]) == "Mine");
}

TEST_CASE_METHOD(Shell, "the benchmark verifies soups that have states or a symmetry") {
    CHECK_THAT(run("chromalife bench --rule QuadLife --symmetry quad --size 32 --engine cpu --mode cells --json"),
               mentions("\"verified\":true") || mentions("\"verified\": true"));
}
