#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/shell.hpp"

#include <nlohmann/json.hpp>

using namespace chromalife::test;
using nlohmann::json;

namespace {

class WithProgram : public Shell {
public:
    WithProgram() {
        write("spirals.ca", spirals_program);
        write("dial.ca", "rule dial; states 256; param a = 1 in 0..200; param b = 0 in 0..9; next = a + b;");
    }

    [[nodiscard]] std::string checksum(const std::string& flags) const {
        return json::parse(run("chromalife run --json --checksum --engine cpu " + flags))["checksum"];
    }
    /// The state of the last cell.
    [[nodiscard]] int state(const std::string& flags) const {
        run("chromalife run --engine cpu --save-cells cells.npy " + flags);
        return static_cast<unsigned char>(read("cells.npy").back());
    }
};

} // namespace

TEST_CASE_METHOD(WithProgram, "a program runs from a file however that is saved, and from its text") {
    const std::string world = " --size 50 --seed 1 -n 9";
    const std::string expected = checksum("--rule spirals.ca" + world);
    run("sed 's/$/\\r/' spirals.ca | iconv -t UTF-16 >'Notepad copy.ca'; cp spirals.ca spirals.ca.txt");
    for (const char* rule : {"spirals.ca", "--rule 'Notepad copy.ca'", "spirals.ca.txt", "- <spirals.ca",
                             "--rule \"$(cat spirals.ca)\""}) {
        INFO(rule);
        CHECK(checksum(rule + world) == expected);
    }
    CHECK(checksum("spirals.ca --set threshold=2" + world) != expected);
}

TEST_CASE_METHOD(WithProgram, "a mistake in a file is shown where it is, and a parameter is refused by name") {
    write("bad.ca", "rule bad;\nnext = slef;\n");
    const Outcome outcome = attempt("chromalife run --rule bad.ca -n 1");
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, mentions("bad.ca:2:8: ") && mentions("'self'") && mentions("\n      |        ^~~~\n"));
    CHECK_THAT(refused("chromalife run spirals.ca --set treshold=2 -n 1"), mentions("'threshold'"));
    CHECK_THAT(refused("chromalife run spirals.ca --set threshold=9 -n 1"), mentions("1 to 8"));
    CHECK_THAT(refused("chromalife run --set threshold=2 -n 1"), mentions("the rule has none"));
    CHECK_THAT(refused("chromalife run dial.ca --edges infinite -n 1"), mentions("empty space"));
    write("dice.ca", "rule dice; if (self) next = random(2);");
    CHECK_THAT(refused("chromalife run dice.ca --until-stable -n 9"), mentions("random()"));
    CHECK_THAT(refused("chromalife identify xq4_153 --rule dice.ca"), mentions("no fate of its own"));
}

TEST_CASE_METHOD(WithProgram, "every kind of saved world holds its program, parameters and map") {
    write("m.ca", "rule m; states 9; param p = 0 in 0..5; next = (self + map + p + random(2) + own[1, 0]) % states;");
    run("chromalife run --size 20 --seed 2 -n 3 -o picture.png");
    const std::string world = "m.ca --set p=3 --map picture.png --size 40x30 --seed 1 ";
    const std::string expected = checksum(world + "-n 9");
    CHECK(checksum("m.ca --set p=3 --size 40x30 --seed 1 -n 9") != expected);
    run("chromalife run " + world + "-n 4 -o a.clife -o a.png -o a.toml; rm m.ca");
    CHECK(checksum("a.toml -n 9") == expected);
    run("rm picture.png");
    CHECK(checksum("a.clife -n 5") == expected);
    CHECK(checksum("a.png -n 5") == expected);
}

TEST_CASE_METHOD(WithProgram, "a pattern carries its program") {
    const std::string extension = GENERATE("rle", "mc");
    run("chromalife run spirals.ca --set threshold=2 --size 40x30 --seed 1 -n 9 -o 'late-{channel}.rle'");
    run("chromalife run spirals.ca --set threshold=2 --size 40x30 --seed 1 -n 4 -o 'early-{channel}." + extension +
        "'");
    run("rm spirals.ca; chromalife run early-red." + extension + " -n 5 -o 'again-{channel}.rle'");
    CHECK(run("sed -n '/^x =/,$p' again-red.rle") == run("sed -n '/^x =/,$p' late-red.rle"));
}

TEST_CASE_METHOD(WithProgram, "a scene sets parameters, and its keyframes step and glide each by itself") {
    write("s.toml", "rule = 'dial.ca'\nsize = 8\n[parameters]\na = 10\n"
                    "[[keyframe]]\ngeneration = 4\nb = 5\nease = 'step'\n"
                    "[[keyframe]]\ngeneration = 10\na = 110\nease = 'linear'\n");
    CHECK(state("s.toml -n 1") == 10);
    CHECK(state("s.toml -n 4") == 40);
    CHECK(state("s.toml -n 6") == 65);
    CHECK(state("s.toml -n 20") == 115);
    run("chromalife run s.toml -n 5 -o half.clife -o again.toml");
    CHECK(state("half.clife -n 3") == 85);
    CHECK(state("again.toml -n 8") == 85);
    CHECK(state("s.toml --set b=1 -n 1") == 11);
}

TEST_CASE_METHOD(WithProgram, "sound moves a parameter") {
    write("s.toml", "rule = 'dial.ca'\nsize = 8\n[[pulse]]\nband = 'bass'\nsetting = 'a'\nquiet = 20\nloud = 120\n");
    run("ffmpeg -v error -f lavfi -i 'sine=60:d=1,adelay=1000' tone.wav");
    CHECK(state("s.toml --audio tone.wav --duration 0.5 -o quiet.mp4") == 20);
    CHECK(state("s.toml --audio tone.wav --duration 1.7 -o loud.mp4") > 100);
}

TEST_CASE_METHOD(WithProgram, "parameters follow their program as keyframes bring it and take it away") {
    write("off.ca", "rule off; states 256; next = 7;");
    write("comes.toml", "rule = 'off.ca'\nsize = 8\n[[keyframe]]\ngeneration = 10\nrule = 'dial.ca'\n"
                        "[[keyframe]]\ngeneration = 20\na = 101\n");
    CHECK(state("comes.toml -n 16") == 51);
    write("goes.toml", "rule = 'dial.ca'\nsize = 8\n[[keyframe]]\ngeneration = 10\nrule = 'off.ca'\n");
    CHECK(state("goes.toml --set a=2 -n 3") == 2);
    CHECK(state("goes.toml --set a=2 -n 13") == 7);
}

TEST_CASE_METHOD(WithProgram, "a setting that is mistyped beside a program is not taken for a parameter") {
    const std::string start = "rule = 'dial.ca'\n[[keyframe]]\ngeneration = 9\n";
    write("s.toml", start + "zom = 2.5\n");
    CHECK_THAT(refused("chromalife run s.toml -n 1"), mentions("'zoom'"));
    write("s.toml", start + "a = 2\n[[pulse]]\nband = 'bass'\nsetting = 'b'\nquiet = 0\nloud = 300\n");
    CHECK_THAT(refused("chromalife run s.toml -n 1"), mentions("from 0 to 9"));
}

TEST_CASE_METHOD(WithProgram, "a comment in a stranger's picture does not reach the terminal") {
    write("e.ca", "rule e; // \x1b[31m\nnext = self;");
    CHECK_THAT(run("chromalife run e.ca --size 9 -n 0 -o e.png; chromalife info e.png"),
               mentions("the program e") && !mentions("\x1b"));
}
