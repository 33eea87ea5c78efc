#include "core/base/text.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

using namespace chromalife;
using namespace chromalife::test;

namespace {

constexpr const char* pulsar = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";

class Defaults : public Shell {
public:
    [[nodiscard]] nlohmann::json report(const std::string& arguments) const {
        return nlohmann::json::parse(run("chromalife run --json " + arguments));
    }
    [[nodiscard]] std::string digest(const std::string& arguments) const {
        return report("--checksum " + arguments)["checksum"];
    }
};

} // namespace

TEST_CASE_METHOD(Defaults, "the files that users reported give their populations under default flags") {
    const std::string table = read_file(data_path("reported/expected.tsv"));
    const std::vector<std::string_view> rows = split(trimmed(table), '\n');
    REQUIRE(rows.size() == 14);
    for (const std::string_view row : std::span(rows).subspan(1)) {
        INFO(row);
        const std::vector<std::string_view> fields = split(row, '\t');
        const std::string arguments = fmt::format("'{}/{}' {}", data_path("reported"), fields[0], fields[1]);
        if (fields[2] == "refused") {
            CHECK_THAT(refused("chromalife run " + arguments), mentions("has walls"));
        } else {
            CHECK(report(arguments)["population"][0].dump() == fields[2]);
        }
    }
}

TEST_CASE_METHOD(Defaults, "a pattern is on the plane unless something gives it a grid") {
    const std::string cells = "cells = 'bo$2bo$3o!'\n";
    write("new.toml", cells);
    write("old.toml", "version = 4\n" + cells);
    for (const char* arguments : {"xq4_153", "--red xq4_153", "new.toml"}) {
        CHECK(report(fmt::format("{} -n 0", arguments))["edges"] == "infinite");
    }
    for (const char* arguments : {"xq4_153 --size 20", "xq4_153 --edges wrap", "xq4_153 --rule B03/S23", "old.toml"}) {
        CHECK(report(fmt::format("{} -n 0", arguments))["edges"] == "wrap");
    }
}

TEST_CASE_METHOD(Defaults, "a table's pattern is read wherever a post has it") {
    const std::string table =
        "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2\n2,1,0,0,0,1";
    const std::string cells = "x = 3, y = 1, rule = Wire\nA.A!";
    for (const char* layout :
         {"[code]@RULE Wire\n{0}[/code]\nTry [code]{1}[/code]", "@RULE Wire\nA seed:\n{1}\n{0}",
          "[CODE]@RULE Wire\n{0}[/CODE]\n[CODE]A.A![/CODE]",
          "Code: Select all\n@RULE Wire\n{0}\nAnd here is a seed:\n\nCode: Select all\n{1}",
          "@RULE Wire\n{0}\n@COLORS\n1 255 0 0\n[code]{1}[/code]", "@RULE Wire\n{0}\n@COLORS\n1 255 0 0\n\nA.A!",
          "@RULE Wire\n{0}\n@ICONS\ncircles\n\n!Name: seed\nO.O", "```\n@RULE Wire\n{0}\n```\nand\n```\n{1}\n```",
          "@RULE Wire\r\n{0}\r\n{1}"}) {
        const std::string post = fmt::format(fmt::runtime(layout), table, cells);
        INFO(post);
        write("post.txt", post);
        CHECK(report("post.txt -n 2")["population"][0] == 8);
    }
    write("post.txt", "@RULE Wire\n" + table + "\nx = 3, y = 1, rule = Wire\nA?A!");
    CHECK_THAT(refused("chromalife run post.txt -n 2"), mentions("post.txt:9:2"));
}

TEST_CASE_METHOD(Defaults, "identify looks past marks, and takes an array off its torus") {
    write("marked.rle", "x = 3, y = 3, rule = LifeHistory\nBA$2DC$AEC!");
    CHECK_THAT(run("chromalife identify marked.rle"), mentions("spaceship") && mentions("xq4_153"));
    run("chromalife run xq4_153 -n 0 --save-cells glider.npy");
    CHECK_THAT(run("chromalife identify glider.npy"), mentions("spaceship") && mentions("xq4_153"));
    CHECK_THAT(run("chromalife identify glider.npy --size 8"), mentions("oscillator of period 32"));
}

TEST_CASE_METHOD(Defaults, "trails whose rates cancel are exact on the plane, also after a checkpoint and a change") {
    const std::string world = fmt::format("{} --v1 0.2 --v0 0.1", pulsar);
    CHECK(report(world + " -n 5000 --checksum --keep-trails view")["inexact_trails"] > 0);
    CHECK(digest(world + " -n 5000") == digest(world + " -n 5000 --keep-trails all"));
    run(fmt::format("chromalife run {} -n 3000 -o a.clife", world));
    CHECK(digest("a.clife -n 2000") == digest(world + " -n 5000 --keep-trails all"));
    const std::string changed = "a.clife --v1 0.1 --v0 0.05 -n 4000";
    CHECK(digest(changed) == digest(changed + " --keep-trails all"));
}

TEST_CASE_METHOD(Defaults, "a huge plane's checkpoint keeps its trails through a change of rates") {
    std::string blinkers = "[M2]\n#R B3/S23\n$$..***$\n4 1 0 0 0\n";
    for (int level = 5; level <= 20; ++level) {
        blinkers += fmt::format("{0} {1} {1} {1} {1}\n", level, level - 3);
    }
    write("field.mc", blinkers);
    write("scene.toml", "pattern = 'field.mc'\n[[keyframe]]\ngeneration = 3\nease = 'step'\nv1 = 0.2\n");
    const std::string view = " --frame 64x64 --zoom 1 -o -";
    run("chromalife run field.mc -n 3 -o a.clife && chromalife run a.clife --v1 0.2 -n 2 -o a.clife");
    CHECK((run("chromalife run a.clife -n 0" + view) == run("chromalife run scene.toml --skip 5 -n 0" + view)));

    const std::string whole = read("a.clife");
    CHECK_THAT(attempt("chromalife run a.clife --rule B3/S238 -n 2 -o a.clife").err, mentions("kept a.clife"));
    CHECK(read("a.clife") == whole);
    CHECK(exists("a.partial.clife"));
    CHECK_THAT(attempt("chromalife run a.partial.clife -n 0" + view).err, mentions("cannot be proved exact"));
}

TEST_CASE_METHOD(Defaults, "a picture is replaced only by its continuation") {
    run("chromalife run --size 20 --seed 1 -n 3 -o r.png");
    for (const char* change : {"--seed 5", "--rule B36/S23", "--size 30", "--red xq4_153"}) {
        CHECK_THAT(refused(fmt::format("chromalife run r.png {} -n 1 -o r.png", change)), mentions("would be lost"));
    }
    run("chromalife run r.png --seed 1 --palette paper -n 2 -o r.png");
    CHECK(digest("r.png -n 0") == digest("--size 20 --seed 1 -n 5"));
}

TEST_CASE_METHOD(Defaults, "a signal during --skip leaves a checkpoint, which goes on skipping") {
    const Outcome cut = attempt("set -m; chromalife run --size 64 --rain 99 --skip 999999999 -n 1 -o a.clife 2>log & "
                                "until grep -q drew log; do sleep 0.02; done; kill -INT $!; wait $!");
    CHECK(cut.status == 130);
    CHECK_THAT(run("chromalife info a.clife"), mentions("generation"));
    CHECK(attempt("timeout -s INT 0.5 chromalife run a.clife -n 0").status == 124);
}

TEST_CASE_METHOD(Defaults, "one signal stops a checksum of the plane") {
    write("apart.rle", "x = 40002, y = 40002\n2o$2o39999$40000b2o$40000b2o!");
    const Outcome cut = attempt("set -m; chromalife run apart.rle -n 0 -o a.rle --checksum & "
                                "until [ -e a.rle ]; do sleep 0.02; done; sleep 0.2; kill -INT $!; wait $!");
    CHECK(cut.status == 130);
    CHECK(cut.out.empty());
}
