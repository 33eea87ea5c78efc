// What stands around a pattern's cells: titles, rules and the markup of messages.

#include "core/base/text.hpp"
#include "formats/document.hpp"
#include "support/catch.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

io::Pattern pattern_from(const std::string& text) {
    io::Document document = io::read_document(std::make_shared<io::Input>("input", text), {});
    return std::get<io::Pattern>(std::move(document));
}

/// The cells, then the rule or what is wrong with it, then any warning.
std::string outcome_of(const std::string& text) {
    try {
        const io::Pattern pattern = pattern_from(text);
        std::string cells;
        pattern.for_each_run([&](const io::Run& run) {
            for (Index x = run.first.x; x < run.first.x + run.length; ++x) {
                cells += fmt::format("{},{} ", x, run.first.y);
            }
        });
        return cells +
               (pattern.rule_problem.empty() ? to_string(pattern.rule.value_or(Rule{})) : pattern.rule_problem) +
               (pattern.warning.empty() ? "" : " | " + pattern.warning);
    } catch (const InputError& error) {
        return error.what();
    }
}

std::string glider_in(std::string_view rule) {
    return fmt::format("1,0 2,1 0,2 1,2 2,2 {}", rule);
}

/// A glider without a rule, in each format.
constexpr std::array gliders{
    "x = 3, y = 3\nbo$2bo$\n3o!",
    "bo$2bo$\n3o!",
    "bo$2bo$3o",
    ".O\n..O\nOOO",
    "!Name: Glider\n.O\n..O\nOOO",
    "#Life 1.05\n#P 0 0\n.*\n..*\n***",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
    "! \"g\" (cells 5)\n1k1h@!\n.O\n2.O\n3O",
    "#MCell 4.20\n#L .A$..\n#L A$3A",
    "[M2] (golly)\n.*$..*$***$\n4 0 1 0 0",
};

} // namespace

TEST_CASE("a line that states a rule counts above any format") {
    for (const std::string glider : gliders) {
        for (const std::string line : {"#R B36/S23", "#r 23/36", "#RB36/S23", "#R\tHighLife", "Rule: B36/S23",
                                       "rule = B36/S23", "RULE:b36s23", "Rulestring: B36/S23 (HighLife)",
                                       "**Rule:** HighLife (B36/S23).", "Rule: `High Life`", "#Rule: B36/S23"}) {
            INFO(line << '\n' << glider);
            CHECK(outcome_of(fmt::format("{}\n{}", line, glider)) == glider_in("B36/S23"));
        }
    }
}

TEST_CASE("a line that states a rule counts among the cells too") {
    for (const char* text :
         {"x = 3, y = 3\n#R B36/S23\nbo$2bo$3o!", "x = 3, y = 3,\nrule = B36/S23\nbo$2bo$3o!",
          "x = 3, y = 3, rule =\nB36/S23\nbo$2bo$3o!", ".O\n..O\nOOO\n! Rule: B36/S23", ".O\n..O\nOOO\nRule: B36/S23",
          "#MCell 4\n#R B36/S23\n#L .A$..A$3A", "[M2]\nRule: B36/S23\n.*$..*$***$",
          "#R 23/36\nx = 3, y = 3, rule = HighLife\nbo$2bo$3o!", "Rule: see below\nx=3,y=3,rule=B36/S23\nbo$2bo$3o!"}) {
        INFO(text);
        CHECK(outcome_of(text) == glider_in("B36/S23"));
    }
}

TEST_CASE("a rule in a remark is taken with a warning, unless the file states one") {
    for (const char* text : {"B36/S23\nbo$2bo$3o!", "#C Rule: B36/S23\nbo$2bo$3o!", "!B36/S23\n.O\n..O\nOOO",
                             "x = 3, y = 3\nbo$2bo$3o!\nRule: B36/S23", "#RULE HighLife\nbo$2bo$3o!"}) {
        INFO(text);
        CHECK_THAT(outcome_of(text), mentions(glider_in("B36/S23 | input:")) && mentions("states no rule"));
    }
    CHECK_THAT(outcome_of("#C Rule: B36/S23\nx = 3, y = 3, rule = B2/S\nbo$2bo$3o!"),
               mentions(glider_in("B2/S | input:1:10: a remark names rule 'B36/S23'")));
}

TEST_CASE("a rule in a sentence is not taken, and not passed over in silence") {
    for (const char* text : {"Try this in B36/S23:\n[code]bo$2bo$3o![/code]",
                             "B36/S23 glider\nx = 3, y = 3\nbo$2bo$3o!", "HighLife\nx = 3, y = 3\nbo$2bo$3o!"}) {
        CHECK_THAT(io::read_pattern("input", text).warning, mentions("input:1:") && mentions("is mentioned"));
    }
    CHECK_THAT(io::read_pattern("input", "A glider in B3/S23.\nx = 3, y = 3\nbo$2bo$3o!").warning, is_empty());
}

TEST_CASE("a rule that is mistyped, contradicted or unsure stops the run") {
    const auto [text, problem] = GENERATE(table<std::string, std::string>({
        {"#R B39/S23\n3o!", "input:1:4: rule 'B39/S23'"},
        {"B36/S29\n3o!", "input:1:1: rule 'B36/S29'"},
        {"Rule: Nowhere\nx = 3, y = 1\n3o!", "input:1:7: rule 'Nowhere'"},
        {"#R B36/S23\nx = 3, y = 1, rule = B3/S23\n3o!", "input:1:4: the file names two rules"},
        {"#R B3/S23:T8,8\n#R B3/S23:T9,9\n3o!", "input:2:4: the file names two rules"},
        {"23/36\n3o!", "write 'Rule: 23/36'"},
    }));
    CHECK_THAT(pattern_from(text).rule_problem, mentions(problem));
    CHECK_THAT(outcome_of("#R 1/\n#R 2/\n#R 3/\n#R 4/\n#R 5/\n#R 6/\n#R 7/\n#R 8/\n#R 0/\no!"),
               mentions("more than 8"));
}

TEST_CASE("titles and comments that only resemble cells or rules are passed over") {
    for (const std::string title :
         {"Fox", "Loop.", "P100", "b52bomber.rle", "2024", "Rule 110", "#C .O.", "#C Rules: many will do",
          "#C [code] and `ticks` <br> are text", ">> Glider <<", "Bob`s glider", "-----"}) {
        for (const char* glider : {gliders[0], gliders[3]}) {
            INFO(title << '\n' << glider);
            CHECK(outcome_of(fmt::format("{}\n{}", title, glider)) == glider_in("B3/S23"));
        }
    }
    CHECK_THAT(outcome_of("Replicator\nbo$2bo$3o!"),
               mentions(glider_in("B3/S23 | input:1:1: 'Replicator' is mentioned")));
    CHECK(outcome_of("#R -1 -1\n*****\nx = 3, y = 3\nbo$2bo$3o!") == glider_in("B3/S23"));
    CHECK(outcome_of("!Rule 110\n.O\n..O\nOOO") == glider_in("B3/S23"));
}

TEST_CASE("a mistyped first row is not taken for a title") {
    for (const std::string row : {".0.", "0O.", "000", ",O", ".Q", "Q", "-O-", "O O", "#O.", "O2O", ".O$", ".!O"}) {
        INFO(row);
        CHECK_THAT(outcome_of(row + "\n..O\nOOO"), mentions("input:1:1: '" + row + "' looks like cells"));
    }
}

TEST_CASE("cells that are out of place are read, refused or warned of") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"oqo\n..o\nooo", "input:1:1: 'oqo' looks like cells"},
        {"24bq3o\n2bo$3o!", "input:1:1: '24bq3o' looks like cells"},
        {"24.A3B\n2.A$3A!", "input:1:1: '24.A3B' looks like cells"},
        {".O\nx = 3, y = 3\n2bo$3o!", "input:1:1: '.O' looks like cells but stands above"},
        {"0 -1\n#Life 1.06\n1 0", "input:1:1: '0 -1' looks like cells but stands above"},
        {"$*$\n[M2]\n*$", "input:1:1: '$*$' looks like cells but stands above"},
        {"#Life 1.05\n#P 0 0\n#.#\n***", "input:3:1: '#' is not a cell"},
        {"#MCell 4\n#L .A$\n3A", "input:3:1: expected #L"},
        {"#MCell 4\nL .A$\n#L 3A", "input:2:1: expected #L"},
        {"#MCell 4\n#L.A$\n#L\t..A$3A", glider_in("B3/S23")},
        {"bo$2bo$3o!\n#R B2/S\nx = 1, y = 1\no!", glider_in("B3/S23 | input:3:1: another pattern is left out")},
    }));
    CHECK_THAT(outcome_of(text), mentions(message));
}

TEST_CASE("any format comes out of a forum, a mail or a chat") {
    for (const std::string glider : gliders) {
        const std::string escaped = replaced(replaced(glider, "$", "&#36;"), " ", "&nbsp;");
        for (const std::string& message : {
                 "[code]" + glider + "[/code]",
                 "[CODE=text]\n" + glider + "\n[/CODE]\n",
                 "[quote=\"a\"]Look!\nIt\nflies\nso\nfar: [code]" + glider + "[/code] Nice, isn't it?[/quote]\nYes.",
                 "It flies.\nCODE: SELECT ALL\n" + glider,
                 "Code: Select all" + glider,
                 "```" + glider + "```",
                 "Try this:\n```rle\n" + glider + "\n```\nIt flies.",
                 "~~~\n" + glider + "\n~~~",
                 "`" + replaced(glider, "\n", "`\n`") + "`",
                 "On Monday you wrote:\n> > " + replaced(glider, "\n", "\n> > ") + "\n\nThanks!\n",
                 ">>> " + glider + "\n-- \nSent from a phone",
                 "&gt; " + replaced(escaped, "\n", "\n&gt; "),
                 "<p>Look:</p><pre class=\"a\"><code>" + replaced(escaped, "\n", "<br>") + "</code></pre><p>Bye</p>",
                 "<div>" + replaced(glider, "\n", "</div>\n<div>") + "</div>",
                 replaced(glider, "\n", "<br />\n"),
                 replaced(replaced(glider, "*", "\\*"), "$", "$\xc2\xad"),
             }) {
            INFO(message);
            CHECK(outcome_of(message) == glider_in("B3/S23"));
        }
    }
}

TEST_CASE("what a message does to lines is undone or refused") {
    const auto [text, outcome] = GENERATE(table<std::string, std::string>({
        {"x = 3, y = 3, rule = Day &amp; Night bo$2bo$ 3o!", glider_in("B3678/S34678")},
        {"x = 3, y = 3 bo$2bo$3o!", glider_in("B3/S23")},
        {"> x = 3, y = 3\n> bo$2b\no$\n> 3o!", glider_in("B3/S23")},
        {".O\n..O\nOOO\xe2\x80\xa6", glider_in("B3/S23")},
        {"Rule: B36/S23 [code]bo$2bo$3o![/code]", glider_in("B36/S23")},
        {"> x = 1, y = 1, rule = B2/S\n> o!\nx = 3, y = 3, rule = Life\nbo$2bo$3o!",
         glider_in("B3/S23 | input:1: another pattern")},
        {"```bo$2bo$3o!```\n```2o$2o!```", glider_in("B3/S23 | input:2: another pattern")},
        {"Look:\n```\nx = 3, y = 3\nbo$2b?\n```", "input:4:6: '?' is not a cell"},
        {"```x = 3, y = 3\nbo$```\n```2bo$3o!```", "input:3: '2bo$3o!' looks like part of a pattern"},
        {".0.\n```\n..O\nOOO\n```", "input:1: '.0.' looks like part of a pattern"},
        {"```#MCell 4\n#L .A$\n```\n```#L 3A```", "input:4: '#L 3A' looks like part of a pattern"},
        {"x = 3, y = 3, rule = B3/S23bo$2bo$3o!", "input:1:22: the cells follow the rule without a gap"},
        {"x =3D 3, y =3D 3\nbo$2bo$3o!", "input:1:4: this is the quoted-printable source"},
    }));
    CHECK_THAT(outcome_of(text), mentions(outcome));
}

TEST_CASE("a scene is not taken for a message, whatever its cells are wrapped in") {
    const auto scene = std::make_shared<io::Input>("input", "rule = 'B36/S23'\ncells = '''\n```\n3o!\n```'''");
    CHECK(std::holds_alternative<io::SceneFile>(io::read_document(scene, {})));
}
