#include "support/catch.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>

using namespace chromalife::test;

namespace {

class Running : public Shell {
public:
    /// In the script, R is a run. `begun` waits until one has a file open, and `finish` sends the last one a signal.
    [[nodiscard]] Outcome script(const std::string& text) const {
        return attempt("set +e -m; R='chromalife run --engine cpu --seed 1 --threads 1'; "
                       "begun() { until ls -A | grep -q 'tmp$'; do sleep 0.02; done; sleep 0.2; }; "
                       "finish() { kill -INT $!; wait $!; }; " +
                       text);
    }
};

} // namespace

TEST_CASE_METHOD(Running, "a run whose messages nobody reads any more still saves") {
    const Outcome cut = script("mkfifo log; $R --size 64 -n 999999999 -o k.clife -o p.csv --every 999 >log 2>&1 & "
                               "true <log; begun; finish");
    CHECK(cut.status == 130);
    CHECK(run("ls -A") == "k.clife\nlog\np.partial.csv\n");
    run("chromalife info k.clife");
}

TEST_CASE_METHOD(Running, "a FIFO whose reader leaves or stalls costs no other output") {
    run("mkfifo p.csv");
    SECTION("it leaves") {
        const Outcome left = script("head -1 p.csv & $R --size 64 -n 999999999 -o k.clife -o p.csv");
        CHECK(left.status == 1);
        CHECK_THAT(left.err, mentions("p.csv: its reader has left"));
    }
    SECTION("it stalls") {
        CHECK(script("exec 3<>p.csv; $R --size 8 -n 999999999 -o k.clife -o p.csv & read -u3; sleep 0.5; finish")
                  .status == 130);
    }
    CHECK(run("ls -A") == "k.clife\np.csv\n");
}

TEST_CASE_METHOD(Running, "notices never land in an output, whichever streams are closed") {
    for (const char* closed : {"2>&-", "<&- 2>&-", "<&- >&- 2>&-"}) {
        static_cast<void>(
            attempt(fmt::format("chromalife run --engine cpu --size 8 --density 0 -n 0 -o p.csv {}", closed)));
        CHECK(run("cat p.csv; rm p.csv") == "generation,red,green,blue\n0,0,0,0\n");
    }
}

TEST_CASE_METHOD(Running, "no output replaces what the run reads") {
    run("echo 'bo$2bo$3o!' > gun.rle; echo 'pattern = \"gun.rle\"' > scene.toml; convert -size 8x8 xc:red f000004.png; "
        "chromalife run --size 8 --seed 1 -n 0 -o a.clife -o a.png; cp a.clife c.png; ln -s gun.rle g000002.rle; "
        "cp gun.rle blue.rle");
    const std::string before = run("md5sum *");
    for (const char* arguments :
         {"gun.rle -o ./gun.rle", "--red gun.rle -o gun.rle", "scene.toml -o gun.rle", "scene.toml -o scene.toml",
          "- -o gun.rle < gun.rle", "blue.rle -o '{channel}.rle'", "f000004.png -o 'f{generation}.png' --every 2",
          "gun.rle -o 'g{generation}.rle'", "a.clife --save-cells a.clife", "--image a.png -o a.png",
          "a.png --save-trails a.png", "c.png -o c.png"}) {
        CHECK_THAT(refused(fmt::format("chromalife run --engine cpu -n 7 {}", arguments)), mentions("would be lost"));
    }
    CHECK(run("md5sum *") == before);
    CHECK(script("$R a.clife -n 1 -o a.clife && $R a.png -n 1 -o a.png && "
                 "$R f000004.png -n 7 --every 3 -o 'f{generation}.png'")
              .status == 0);
}

TEST_CASE_METHOD(Running, "a run from what an interrupted one left does not replace that when it is interrupted too") {
    write("a.partial.rle", "3o!");
    CHECK(script("$R a.partial.rle --size 9 -n 999999999 --every 999 -o a.rle -o p.csv & begun; finish").status == 130);
    CHECK(read("a.partial.rle") == "3o!");
    CHECK(exists("a.partial.partial.rle"));
}

TEST_CASE_METHOD(Running, "a picture past the limit is refused, and a signal stops a long one") {
    CHECK_THAT(refused("chromalife run --size 4096 --zoom 256 -n 0 -o big.png"), mentions("1048576x1048576"));
    const Outcome cut = script("$R --size 300 --zoom 256 -n 0 -o k.clife -o big.png & "
                               "until [ -e k.clife ]; do sleep 0.02; done; begun; finish");
    CHECK(cut.status == 130);
    CHECK_THAT(cut.err, mentions("gave up big.png"));
    CHECK(run("ls -A") == "k.clife\n");
}

TEST_CASE_METHOD(Running, "a FIFO gets a video in the format that it is named for") {
    for (const std::string format : {"gif", "mp4", "webm"}) {
        CHECK(
            script(fmt::format("mkfifo a.{0}; cat a.{0} > got & timeout 60 $R --size 32 -n 4 -o a.{0} && wait", format))
                .status == 0);
        CHECK_THAT(run("ffprobe -v error -count_frames -show_entries stream=nb_read_frames:format=format_name -of "
                       "csv=p=0 got"),
                   mentions(format) && mentions("5\n"));
    }
}

TEST_CASE_METHOD(Running, "a killed ffmpeg and a dash for a name are each called what they are") {
    run("mkdir bin; printf '#!/bin/sh\\nkill -KILL $$' > bin/ffmpeg; chmod +x bin/ffmpeg");
    CHECK_THAT(script("PATH=$PWD/bin:$PATH $R --size 32 -n 4 -o a.mp4").err, mentions("ffmpeg was killed by signal 9"));
    CHECK_THAT(refused("chromalife run -n 0 --save-cells -"), mentions("standard output takes only pictures"));
}

TEST_CASE_METHOD(Running, "a run that starts over keeps the checkpoint that was further") {
    const std::string start = "$R --size 64 -o k.clife -n ";
    const Outcome again = script(start + "300; cp k.clife ../far.clife; " + start + "5");
    CHECK(again.status == 0);
    CHECK_THAT(again.err, mentions("k.clife was at generation 300") && mentions("k.replaced-300.clife"));
    run("cmp k.replaced-300.clife ../far.clife");
    CHECK_THAT(run("chromalife run k.clife -n 0"), mentions("generation 5:"));

    // The same run again, or a longer one, loses nothing.
    CHECK(script(start + "5; " + start + "6; chromalife run k.clife -n 1 -o k.clife").status == 0);
    CHECK(run("ls -A") == "k.clife\nk.replaced-300.clife\n");

    // Nor is one that was kept replaced in its turn.
    CHECK(script("chromalife run --seed 2 --size 64 -o k.clife -n 300; " + start + "5").status == 0);
    run("cmp k.replaced-300.clife ../far.clife; test -f k.replaced-300-2.clife");
}

TEST_CASE_METHOD(Running, "a further checkpoint that can get no second name stays, and the run is saved beside it") {
    // A name has at most 255 bytes.
    const std::string stem(235, 'k');
    const std::string start = fmt::format("$R --size 16 -o {}.clife -n ", stem);
    const Outcome again = script(start + "1000000; cp *.clife ../far.clife; " + start + "5");
    CHECK(again.status == 0);
    CHECK_THAT(again.err, mentions("is kept; wrote"));
    run(fmt::format("cmp {}.clife ../far.clife", stem));
    CHECK_THAT(run(fmt::format("chromalife run {}.partial.clife -n 0", stem)), mentions("generation 5:"));
}
