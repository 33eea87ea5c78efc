#include "core/base/text.hpp"
#include "formats/opening.hpp"
#include "formats/patterns/pattern_writers.hpp"
#include "formats/streams/output_file.hpp"
#include "support/random_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

std::string listed(Engine& engine) {
    std::vector<std::string> cells;
    for (const Point cell : live_cells(engine)) {
        cells.push_back(fmt::format("{},{}", cell.x, cell.y));
    }
    return fmt::to_string(fmt::join(cells, " "));
}

/// The dying ones too, but no marks.
std::string listed_unless_dead(Engine& engine, int channel) {
    const std::vector<std::uint8_t> states = cells_of(engine, channel);
    const bool has_marks = engine.world().rules[channel].has_marks();
    const Box world = whole(engine.world().size);
    std::vector<std::string> cells;
    for_each_cell(world, [&](Point cell) {
        if (const int state = states[world.offset_of(cell)]; has_marks ? state % 2 == 1 : state != 0) {
            cells.push_back(fmt::format("{},{}", cell.x, cell.y));
        }
    });
    return fmt::to_string(fmt::join(cells, " "));
}

std::string replaced(std::string_view text, char letter, std::string_view with) {
    std::string result;
    for (const char& one : text) {
        result += one == letter ? with : std::string_view(&one, 1);
    }
    return result;
}

std::string utf16(std::string_view text, bool big_endian, bool with_mark) {
    std::string bytes = with_mark ? (big_endian ? "\xfe\xff" : "\xff\xfe") : "";
    for (const char letter : text) {
        bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    }
    return bytes;
}

std::vector<StatedSetting> on_32() {
    return {{"size", "32", ""}};
}

constexpr const char* glider_cells = "16,15 17,16 15,17 16,17 17,17";

} // namespace

TEST_CASE_METHOD(Opening, "the files that other programs got wrong give their expected cells") {
    const std::string table = read_file(data_path("cases/expected.tsv"));
    const std::vector<std::string_view> rows = split(trimmed(table), '\n');
    REQUIRE(rows.size() == 38);
    for (const std::string_view row : std::span(rows).subspan(1)) {
        INFO(row);
        const std::vector<std::string_view> fields = split(row, '\t');
        const std::vector<std::string_view> options = split(fields[1], ' ');
        std::vector<StatedSetting> flags;
        if (options[0] == "--size") {
            flags.push_back({"size", std::string(options[1]), ""});
        }
        const std::string file = data_path(fmt::format("cases/{}", fields[0]));
        if (fields[2] == "refused") {
            CHECK_THAT(refusal([&] { return open(file, flags); }),
                       mentions(fields[0].ends_with(".cells") ? ":1:1: '.0.' looks like cells" : "12x1"));
            continue;
        }
        Simulator simulator = open(file, flags);
        simulator.advance(parse_integer(options.back(), 0, 100));
        for (int channel = 0; channel < channel_count; ++channel) {
            CHECK(listed_unless_dead(simulator.engine(), channel) == fields[2]);
        }
    }
}

TEST_CASE_METHOD(Opening, "a glider is the same in every format, however it was saved") {
    const std::string clean = GENERATE(
        "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n", "bo$2bo$3o\n", "!Name: Glider\n.O\n..O\nOOO\n",
        "#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n***\n", "#Life 1.06\n1 1\n0 -1\n1 0\n-1 1\n0 1\n0 1\n",
        "#MCell 4.20\n#GAME Life\n#D It flies\n#D forever.\n#RULE 23/3\n#L .A$..\n#L A$3A\n",
        "[M2] (golly)\n#R B3/S23\n$$.*$..*$***$\n4 0 1 0 0\n", "! \"g\" (cells 5)\n1k1h@!\n.O\n2.O\n3O\n",
        "#Life 1.05\n#P 0 0\n0 -1\n1 0\n-1 1\n0 1\n1 1\n");
    for (const std::string& variant :
         {clean, "\xef\xbb\xbf" + clean, replaced(clean, '\n', "\r\n"), replaced(clean, '\n', "\r"),
          "  " + replaced(clean, '\n', " \n\t"), "My favorite glider!\n\n" + clean, clean + "\n\n",
          replaced(clean, ' ', "\xc2\xa0"), utf16(clean, false, true), utf16(clean, true, true),
          utf16(clean, false, false)}) {
        INFO(variant);
        CHECK(listed(open_bytes(variant, on_32()).engine()) == glider_cells);
    }
    write("plain", clean);
    run("gzip plain");
    CHECK(listed(open("plain.gz", on_32()).engine()) == glider_cells);
}

TEST_CASE("a title in UTF-16 keeps its letters, and half of a surrogate pair costs no cell") {
    const auto read = [](std::u16string_view text) {
        return io::read_pattern("input", std::string(bytes_of<char16_t>(text)));
    };
    CHECK(read(u"\ufeff#N \u00e9\u751f\U0001f680\n3o!").title == "\xc3\xa9\xe7\x94\x9f\xf0\x9f\x9a\x80");
    CHECK(read(u"\ufeff#N \xdc00\n3o! \xd83d").population == 3);
}

TEST_CASE_METHOD(Opening, "RLE's dialects give the cells that they mean") {
    for (const char* text : {"X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!", "x=3,y=3\nbx$2by$3o!",
                             "x=3, y=3, h=-1, v=0, rule=Life\nbo$2bo$3o!", "#r 23/3\nx = 1, y = 1\n.A$2.A$3A!",
                             "x = 3, y = 3\nbo$\n#C a remark\n2bo$3o!", "#CXRLE Pos=9999,0\nbo$2bo$03o!"}) {
        INFO(text);
        CHECK(listed(open_bytes(text, on_32()).engine()) == glider_cells);
    }
    CHECK(listed(open_bytes("#CXRLE Pos=-16,3 Gen=7\nx = 1, y = 1\no!", on_32()).engine()) == "0,19");
    CHECK(listed(open_bytes("x = 10, y = 4\no!", on_32()).engine()) == "11,14");
    CHECK(cells_of(open_bytes("x = 5, y = 1, rule = /2/256:T5,1\nAX.pAyO!").engine(), 0) ==
          std::vector<std::uint8_t>{1, 24, 0, 25, 255});
}

TEST_CASE_METHOD(Opening, "a file's grid sets the size and edges, and flags override them") {
    const char* const text = "#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 11x5\n#WRAP 0\n#L AB";
    Simulator simulator = open_bytes(text);
    CHECK(simulator.world().size == Size{11, 5});
    CHECK(simulator.world().edges == Edges::dead);
    CHECK(listed(simulator.engine()) == "5,2");
    CHECK(open_bytes(text, {{"edges", "wrap", ""}}).world().edges == Edges::wrap);
    CHECK(listed(open_bytes("x = 1, y = 1, rule = Nowhere:T4,4\nA!", {{"rule", "Life", ""}}).engine()) == "2,2");
}

TEST_CASE_METHOD(Opening, "blocks are Life 1.05 even without its signature") {
    CHECK(listed(open_bytes("#P 1 1\n.*\n#P -5 5\n*", on_32()).engine()) == "18,17 11,21");
}

TEST_CASE_METHOD(Opening, "coordinates keep their place under any Life signature") {
    CHECK(listed(open_bytes("#Life 1.05\n#N\n3 4\n-5 5", on_32()).engine()) == "19,20 11,21");
    CHECK(listed(open_bytes("#Life\n3 4\n-5 5", on_32()).engine()) == "19,20 11,21");
}

TEST_CASE_METHOD(Opening, "dblife is told from .cells by its first line, its cursor move or its counts") {
    for (const char* text : {"! \"a\" (cells 3)\nO\n\n.2O", "!a\n1k1h@!\nO\n.\n.2O", "!a\nO2.\n\n.2O\n"}) {
        INFO(text);
        CHECK(listed(open_bytes(text, on_32()).engine()) == "15,15 16,17 17,17");
    }
}

TEST_CASE_METHOD(Opening, "a macrocell file keeps its place in the grid that it names") {
    CHECK(listed(open_bytes("[M2]\n#R B3/S23:T16,18\n*$\n4 1 0 0 1").engine()) == "0,2 8,10");
    CHECK(listed(open_bytes("[M2]\n#R /2/3:P8,8\n1 1 0 0 0\n2 0 1 0 0").engine()) == "4,3");
}

TEST_CASE("marks and walls are read in every format, and can be left out") {
    const auto [plain, walled] = GENERATE(table<std::string, std::string>({
        {"x = 4, y = 1, rule = LifeHistory\nABCD!", "x = 4, y = 1, rule = LifeHistory\nABCF!"},
        {"#R B36/S23Super\nMNpAD$!", "#R B36/S23Super\nMNpAF$!"},
        {"#MCell 4\n#GOLLY LifeHistory\n#L ABCD", "#MCell 4\n#GOLLY LifeHistory\n#L ABCF"},
        {"[M2]\n#R LifeHistory\n1 1 2 3 4\n2 0 1 0 0", "[M2]\n#R LifeHistory\n1 1 2 3 6\n2 0 1 0 0"},
    }));
    for (const std::string& text : {plain, walled}) {
        INFO(text);
        const io::Pattern pattern = io::read_pattern("a", text);
        CHECK(pattern.population == 4);
        CHECK(pattern.has_marks);
        CHECK(pattern.has_walls == (text == walled));
        const io::Pattern live = io::without_marks(pattern);
        CHECK(live.population == 2);
        CHECK(live.highest_state == 1);
        CHECK(!live.has_walls);
    }
}

TEST_CASE("RLE that seems to be cut short is read with a warning") {
    CHECK_THAT(io::read_pattern("a.rle", "x = 3, y = 3\nbo$2bo$").warning, mentions("only 2 of its 3 rows"));
    CHECK_THAT(io::read_pattern("a.rle", "x = 3, y = 3\nbo$2bo$3o").warning, is_empty());
}

TEST_CASE_METHOD(Opening, "Golly's RLE3 opens where it says") {
    Simulator simulator =
        open_bytes("3D version=1 size=9 pos=1,2,3 gen=5\n# Two cells.\nx=2 y=2 z=3 rule=3D4,5/5\no2/$bo!");
    CHECK(simulator.world().size == Size{9, 9, 9});
    CHECK(live_cells(simulator.engine()) == std::vector<Point>{{1, 2, 3}, {2, 3, 5}});
}

TEST_CASE_METHOD(Opening, "what is wrong with a pattern is named, with its place") {
    std::string huge = "[M2]\n*$\n";
    for (int level = 4; level <= 50; ++level) {
        huge += fmt::format("{0} {1} {1} {1} {1}\n", level, level - 3);
    }
    const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
        {"#C\nx = 3, y = 3\nbo$2b?$3o!", "input:3:6: '?' is not a cell"},
        {"x = 3, y = 3\n100000000000000000000o!", "input:2:12: this run is longer"},
        {"x = 3, y = 3\nbo$2", "ends in the middle of a run"},
        {"x = 3, y = 3\n2 3o!", "a count follows a count"},
        {"x = -3, y = 3\no!", "input:1:5"},
        {"x = 3, y = 3, rule = Nowhere\nA!", "input:1:22: rule 'Nowhere'"},
        {"x = 1, y = 1, rule = B3/S23\nC!", "state 3"},
        {"#CXRLE Pos=9,9\nx = 1, y = 1, rule = B3/S23:T4,4\no!", "outside its grid"},
        {"x = 1, y = 1\n1048576bo!", "at most 1048576 a side"},
        {"!Name: x\n.O\n.Q\n", "input:3:2"},
        {"#Life 1.06\n1 two\n", "input:2:3: expected a y coordinate"},
        {"#Life 1.06\n0 0\n4000000000 0\n", "at most 1048576 a side"},
        {"#MCell 4.20\n#GAME Cyclic CA\n#L A", "'Cyclic CA'"},
        {"[M2]\n*$\n4 2 0 0 0\n", "input:3:3"},
        {"[M2]\n#R B3/S23:P4,4\n*$\n4 1 0 0 0\n", "outside its grid"},
        {"0 1\n2 3\n", "input:1:1: a list of coordinates needs the line '#Life 1.06'"},
        {"#Life 1.05\n#P 0 0\n**\n4 4\n", "input:4:1: the file mixes coordinates"},
        {"!a\n1k@!\n2O3\n", "input:3:4: the row ends in a count"},
        {"!a\n1k@!\n2O\n9l@!\n2O", "input:4:1: dblife's commands"},
        {"!a\n.9O\nOOO", "input:2:1"},
        {huge, "at most 1048576 a side"},
        {"Bob: x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", "input:1:1"},
        {"bo$2bk$\n3o!", "input:1:1"},
        {"O.O # top\n..O\nOOO", "input:1:1"},
        {"hello\nbob\n", "input:1:1"},
        {"!Name: g\n O\n  O\nOOO", "indented differently"},
        {"!x\n...\n#..\n", "input:3:1"},
        {"x = 3, y = 3\nbo$2bo$3o\n\nby bob", "'y' is not a cell"},
        {"x = 3, y = 3\n0o!", "cannot be 0"},
        {"", "is empty"},
        {"Dear diary,\ntoday I saw a glider.\n", "holds no pattern"},
        {std::string("\x7f"
                     "ELF\0\0\0\0",
                     8),
         "binary"},
        {"\x1f\x8b\x08", "gzip data is cut short"},
    }));
    // Without edges, the largest would go to the plane.
    const std::vector<StatedSetting> flags(message.starts_with("at most") ? 1 : 0, {"edges", "wrap"});
    CHECK_THAT(refusal([&] { return open_bytes(text, flags); }), mentions(message));
}

TEST_CASE_METHOD(Opening, "seeded random worlds come back whole from RLE, RLE3 and .cells") {
    Dice dice(8);
    for (int i = 0; i < 60; ++i) {
        const Family family = all_families[i % all_families.size()];
        const int states = dice.one_in(2) ? 2 : dice.between(3, 256);
        std::string settings = fmt::format("seed={} trail=off edges={} rule={}", i, edges_names[i % 5 % 2],
                                           random_rule(dice, family, states));
        settings += fmt::format(" density={}", std::array{0.0, 0.01, 0.4, 1.0}[dice.between(0, 3)]);
        settings +=
            fmt::format(" size={}x{}{}", dice.between(1, 150), 1 + i % 23, family == Family::volume ? "x5" : "");
        INFO(settings);
        Simulator original(settings_of(settings), {EngineKind::cpu}, context);
        original.advance(dice.between(0, 40));
        std::vector formats{io::write_rle};
        if (states == 2 && family != Family::volume) {
            formats.push_back(io::write_plaintext);
        }
        for (const auto format : formats) {
            io::write_file(path("world"), [&](const ByteSink& sink) { format(original.engine(), 1, sink); });
            Simulator copy = open("world");
            const World& world = copy.world();
            CHECK(world.size == original.world().size);
            CHECK(world.edges == original.world().edges);
            CHECK(world.rules == original.world().rules);
            CHECK((cells_of(copy.engine(), 0) == cells_of(original.engine(), 1)));
        }
    }
}
