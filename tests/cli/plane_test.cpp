#include "support/catch.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

using namespace chromalife::test;

namespace {

class OnThePlane : public Shell {
public:
    OnThePlane() {
        write("acorn.rle", "bo$3bo$2o2b3o!");
        write("gun.rle",
              "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!");
    }

    [[nodiscard]] nlohmann::json result_of(const std::string& arguments) const {
        return nlohmann::json::parse(run("chromalife run --json " + arguments));
    }
};

} // namespace

TEST_CASE_METHOD(OnThePlane, "the known answers hold on the plane") {
    const auto acorn = result_of("acorn.rle --edges infinite -n 5206 --checksum");
    CHECK(acorn["population"][0] == 633);
    CHECK(acorn["size"] == nlohmann::json{2325, 2497});
    CHECK(acorn["origin"] == nlohmann::json{-1123, -1247});
    CHECK(acorn["inexact_trails"] == 0);
    CHECK(result_of("acorn.rle --edges infinite -n 5206 --checksum --engine cpu")["checksum"] == acorn["checksum"]);
    CHECK(result_of("gun.rle --edges infinite -n 100000")["population"][0] == 16'713);
    const auto gun = result_of("gun.rle --edges infinite -n 1e9");
    CHECK(gun["population"][0] == 166'666'713);
    CHECK(gun["engine"] == "hashlife");
}

TEST_CASE_METHOD(OnThePlane, "auto starts a soup on a dense engine, and hands it to hashlife once it has settled") {
    const std::string soup = "--edges infinite --size 100 --seed 1 ";
    CHECK(result_of(soup + "-n 100")["engine"] == "cpu");
    const auto settled = result_of(soup + "-n 1e12");
    CHECK(settled["engine"] == "hashlife");
    CHECK(settled["population"] == result_of(soup + "-n 1e12 --engine hashlife")["population"]);
}

TEST_CASE_METHOD(OnThePlane, "patterns keep their places through every format") {
    write("far.rle", "#CXRLE Pos=-5000000000,70\nx = 3, y = 3\nbo$2bo$3o!");
    run("chromalife run far.rle --edges infinite -n 4000000 -o on.rle -o on.mc -o on.clife -o on.png -o on.toml");
    CHECK_THAT(read("on.rle"),
               mentions("#CXRLE Pos=-4999000000,1000070\n") && mentions("x = 3, y = 3, rule = B3/S23\n"));
    for (const char* file : {"on.rle --edges infinite -n 4", "on.mc --edges infinite -n 4", "on.clife -n 4",
                             "on.png -n 4", "on.toml -n 4000004"}) {
        INFO(file);
        CHECK(result_of(file)["origin"] == nlohmann::json{-4'998'999'999, 1'000'071});
    }
}

TEST_CASE_METHOD(OnThePlane, "a bounded world is the same after a trip through a macrocell file") {
    const std::string world =
        fmt::format("--size 37x22 --seed 2 --engine cpu --rule {}", GENERATE("B3/S23", "345/2/4"));
    run("chromalife run " + world + " -n 3 -o 'a-{channel}.mc' -o 'a-{channel}.rle'");
    CHECK(result_of("a-red.mc --engine cpu -n 5 --checksum")["checksum"] ==
          result_of("a-red.rle --engine cpu -n 5 --checksum")["checksum"]);
}

TEST_CASE_METHOD(OnThePlane, "a pattern too large for any torus goes to the plane, unless it is told not to") {
    run("chromalife run gun.rle --edges infinite -n 1e9 -o huge.mc");
    const Outcome outcome = attempt("chromalife run huge.mc -n 30 -o huge.png --frame 64x64");
    CHECK_THAT(outcome.out, mentions("166666718 red"));
    CHECK(result_of("huge.png -n 0")["population"][0] == 166'666'718);
    CHECK_THAT(refused("chromalife run huge.mc -n 0 --edges wrap"), mentions("--edges infinite"));
}

TEST_CASE_METHOD(OnThePlane, "what is too large to go through cell by cell is refused, and costs no other output") {
    for (const char* output : {"-o all.png --zoom 1", "--save-cells all.npy", "-o all.cells", "--checksum"}) {
        const Outcome outcome =
            attempt(fmt::format("rm -f gun.mc; chromalife run gun.rle --edges infinite -n 1e9 -o gun.mc {}", output));
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.err, mentions("--frame 1920x1080"));
        CHECK(exists("gun.mc"));
    }
}

TEST_CASE_METHOD(OnThePlane, "a pattern that outgrows its coordinates stops, and leaves its checkpoint") {
    write("edge.rle", "#CXRLE Pos=2305843009213000000,0\nx = 3, y = 3\nbo$2bo$3o!");
    const Outcome outcome = attempt("chromalife run edge.rle --edges infinite -n 1e9 -o edge.clife");
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, mentions("stopped at generation"));
    const auto kept = result_of("edge.clife -n 0");
    CHECK(kept["generation"] > 1'000'000);
    CHECK(kept["population"][0] == 5);
}

TEST_CASE_METHOD(OnThePlane, "a signal cancels a jump, and leaves its checkpoint") {
    const Outcome outcome = attempt("timeout --preserve-status 1 chromalife run --edges infinite --size 300 --seed 1 "
                                    "--rule B2/S --trail off --engine hashlife -n 1e9 -o chaos.clife");
    CHECK(outcome.status == 128 + 15);
    const auto kept = result_of("chaos.clife -n 0");
    CHECK(kept["population"] ==
          result_of(fmt::format("--edges infinite --size 300 --seed 1 --rule B2/S --trail off -n {}",
                                kept["generation"].get<int>()))["population"]);
}

TEST_CASE_METHOD(OnThePlane, "rates that the engine cannot take move the world to one that can") {
    for (const char* change : {"rain = 10", "v0 = 0"}) {
        write("scene.toml", fmt::format("edges = \"infinite\"\nseed = 1\nsize = 64\nred = \"acorn.rle\"\n"
                                        "[[keyframe]]\ngeneration = 20\nease = \"step\"\n{}\n",
                                        change));
        CHECK(result_of("scene.toml -n 30 --checksum")["checksum"] ==
              result_of("scene.toml -n 30 --checksum --engine reference")["checksum"]);
    }
}

TEST_CASE_METHOD(OnThePlane, "a keyframe that cannot apply ends the run with its checkpoint") {
    write("scene.toml", "edges = \"infinite\"\nred = \"acorn.rle\"\n[[keyframe]]\ngeneration = 50\nease = "
                        "\"step\"\nedges = \"wrap\"\n");
    CHECK(attempt("chromalife run scene.toml -n 60 -o end.clife").status == 2);
    CHECK(result_of("end.clife -n 0")["generation"] == 50);
}

TEST_CASE_METHOD(OnThePlane, "no run goes past the last generation") {
    run("chromalife run xp2_7 --edges infinite -n 9007199254740990 -o last.clife");
    CHECK_THAT(refused("chromalife run last.clife -n 2 -o last.clife"), mentions("at most 1"));
    CHECK(result_of("last.clife -n 1")["population"][0] == 3);
}

TEST_CASE_METHOD(OnThePlane, "a huge world's trails outlast a change on resuming") {
    run("chromalife run gun.rle --edges infinite -n 1e7 -o far.clife");
    const auto resumed = result_of("far.clife -n 10 --v1 0.1 --frame 64x64 --zoom 1 --center 20,10 -o near.png");
    CHECK(resumed["inexact_trails"] == 0);
    CHECK_THAT(attempt("chromalife run far.clife -n 10 --v1 0.1 -o next.clife").err, is_empty());
}

TEST_CASE_METHOD(OnThePlane, "an empty plane's cells can be read back") {
    run("echo 'o!' | chromalife run - --edges infinite -n 1 -o none.cells");
    CHECK(result_of("none.cells -n 0")["population"][0] == 0);
}
