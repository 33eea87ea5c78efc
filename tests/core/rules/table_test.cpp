#include "core/rules/rule_file.hpp"
#include "core/world/rule_string.hpp"
#include "support/catch.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

RuleTree table_of(const std::string& lines, const std::string& kind = "oneDimensional\nsymmetries:none") {
    return read_rule_file("@RULE Test\n@TABLE\nn_states:4\nneighborhood:" + kind + "\n" + lines);
}

/// The next state of the middle cell of a block, which is given row by row. One row will do.
int next_of(const RuleTree& tree, std::string_view block) {
    const Index middle = std::ssize(block) / 2;
    return tree.next_state([&](Point offset) { return block.at(middle + 3 * offset.y + offset.x) - '0'; });
}

} // namespace

TEST_CASE("in a table the first line that matches wins, a repeated variable is bound, and with no match a cell stays") {
    const RuleTree tree = table_of("var a={1,2}\nvar b={a}\n0,a,a,a\n0,a,b,3\n0,1,1,0\n");
    CHECK(next_of(tree, "101") == 1);
    CHECK(next_of(tree, "202") == 2);
    CHECK(next_of(tree, "102") == 3);
    CHECK(next_of(tree, "121") == 2);
}

TEST_CASE("a table gives the same tree however its lines are typed") {
    const RuleTree clean = table_of("var a={1,2}\n0,a,3,1\n1,0,0,2\n");
    const RuleTree typed = table_of("# remark\n  var a = { 1, 2 }  # two\n\n0, a, 3, 1\n1002\n@ICONS\nXPM\n");
    CHECK(typed.nodes == clean.nodes);
    CHECK(read_rule_file(typed.source) == typed);
}

TEST_CASE("a table's colors and names are kept") {
    const RuleTree tree = table_of("@COLORS\n0 0 0 255 255 255\n0 9 8 7 dark\n@NAMES\n2 two words\n");
    CHECK(tree.colors ==
          std::vector<std::array<std::uint8_t, 3>>{{9, 8, 7}, {0, 0, 0}, {128, 128, 128}, {255, 255, 255}});
    CHECK(tree.state_names[2] == "two words");
}

TEST_CASE("the built-in tables follow their definitions") {
    const auto next_under = [](const char* name, std::string_view block) {
        return next_of(*parse_rule(name).table(), block);
    };
    CHECK(next_under("WireWorld", "100030002") == 1);
    CHECK(next_under("wireworld", "101030001") == 3);
    CHECK(next_under("WireWorld", "111010000") == 2);
    CHECK(next_under("Immigration", "122000000") == 2);
    CHECK(next_under("Immigration", "220010000") == 1);
    CHECK(next_under("QuadLife", "104000002") == 3);
    CHECK(next_under("QuadLife", "144000000") == 4);
    CHECK(next_under("QuadLife", "144130000") == 0);
}

TEST_CASE("a malformed table or tree is refused with its line") {
    const auto refusal_of = [](const std::string& lines) { return refusal([&] { return table_of(lines); }); };
    CHECK_THAT(refusal_of("0,1,1,1\n0,1,x,1\n"), mentions("Test.rule:7") && mentions("'x' is neither a state"));
    CHECK_THAT(refusal_of("0,1,4,1\n"), mentions("Test.rule:6"));
    CHECK_THAT(refusal_of("0,1,1\n"), mentions("has 4 entries"));
    CHECK_THAT(refusal_of("var a={1,2}\n0,1,1,a\n"), mentions("could be several states"));
    CHECK_THAT(refusal([] { return table_of("", "Moore\nsymmetries:rotate6"); }), mentions("a symmetry of Moore"));
    CHECK_THAT(refusal([] {
                   return read_rule_file("@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n2 0 1\n");
               }),
               mentions("T.rule:7") && mentions("an earlier node"));
}

TEST_CASE("a table whose tree would be enormous is refused, and one that permutes many states is not") {
    std::string head = "@RULE Huge\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\nvar a={0";
    for (int state = 1; state < 256; ++state) {
        head += fmt::format(",{}", state);
    }
    head += "}\nvar b={a}\nvar c={a}\nvar d={a}\n";
    CHECK(next_of(read_rule_file(head + "0,1,2,3,4,5,6,7,8,9\n"), "873605124") == 9);
    CHECK_THAT(refusal([&] { return read_rule_file(head + "0,a,a,b,b,c,c,d,d,a\n"); }), mentions("too many cases"));
}
