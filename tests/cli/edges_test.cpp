#include "support/catch.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>

#include <cstring>

using namespace chromalife::test;

TEST_CASE_METHOD(Shell, "every kind of file carries edges that have no plain name") {
    const auto [suffix, edges] = GENERATE(table<std::string, std::string>({
        {":K30,20*+1", "klein:y+1"},
        {":T30-7,20", "wrap:x-7"},
    }));
    const std::string start = "chromalife run --engine cpu --seed 3 --edges '" + suffix + "'";
    const std::string expected = run(start + " -n 20 --checksum");
    run(start + " -n 9 -o a.clife -o a.png -o '{channel}.rle' -o '{channel}.cells'; " + start + " -n 0 -o a.toml");
    CHECK_THAT(read("red.rle"), mentions("rule = B3/S23" + suffix + "\n"));
    for (const std::string file : {"a.clife", "a.png", "a.toml", "red.rle", "red.cells"}) {
        CHECK_THAT(run("chromalife run --engine cpu -n 0 --json " + file), mentions(R"("edges":")" + edges + '"'));
    }
    CHECK(run("chromalife run --engine cpu a.clife -n 11 --checksum") == expected);
    CHECK(run("chromalife run --engine cpu a.toml -n 20 --checksum") == expected);
}

TEST_CASE_METHOD(Shell, "a keyframe twists a running world, also one that keeps only the trails in view") {
    write("scene.toml", "size = '40x30'\nseed = 3\n[[keyframe]]\ngeneration = 5\nease = 'step'\nedges = 'klein:y'\n");
    run("chromalife run --engine cpu --size 40x30 --seed 3 -n 5 -o five.clife");
    CHECK(run("chromalife run --engine cpu scene.toml -n 20 --checksum") ==
          run("chromalife run --engine reference five.clife --edges klein:y -n 15 --checksum"));
    CHECK(run("chromalife run --engine cpu scene.toml -n 400 --checksum --keep-trails view") ==
          run("chromalife run --engine cpu scene.toml -n 400 --checksum"));
}

TEST_CASE_METHOD(Shell, "bench verifies on a small world that suits the edges, and takes a suffix's size") {
    for (const std::string grid : {":S300", ":K300*+1,60", ":K300,60*+1"}) {
        const std::string report = run("chromalife bench --engine cpu --mode cells --json --edges '" + grid + "'");
        CHECK_THAT(report, mentions(R"("verified":true)") && mentions(R"("size":[300,)"));
    }
}

TEST_CASE_METHOD(Shell, "what cannot run twisted edges is refused by name") {
    const Outcome textbook = attempt("chromalife run --engine textbook --edges cross -n 1");
    CHECK(textbook.status == 2);
    CHECK_THAT(textbook.err, mentions("textbook") && mentions("cross"));
    const Outcome huge = attempt("chromalife run --engine cpu --edges wrap:x+1 --size 1000000 -n 1");
    CHECK(huge.status == 2);
    CHECK_THAT(huge.err, mentions("try --size") && !mentions("--keep-trails"));
}

TEST_CASE_METHOD(Shell, "identify runs the channels that red counts") {
    write("glider.rle", "bo$2bo$3o!");
    CHECK_THAT(run("chromalife identify glider.rle --rule MNCA/1,g1/a3=1,a0-1=0,a4-8=0,b1-8=0"), mentions("dies"));
    CHECK_THAT(run("chromalife identify glider.rle --rule MNCA/1,g1/a3=1,a0-1=0,a4-8=0,b8=0"),
               mentions("spaceship") && !mentions("xq4"));
}

TEST_CASE_METHOD(Shell, "a world that turns to Lenia starts its afterglow anew, on the plane as on a torus") {
    write("scene.toml",
          "size = '8x8'\nseed = 3\n[[keyframe]]\ngeneration = 5\nease = 'step'\nrule = 'Lenia/R3,T4/m0.25,s0.05'\n");
    for (const char* edges : {"wrap", "infinite"}) {
        run(fmt::format("chromalife run --engine cpu scene.toml --edges {} -n 5 --save-trails trails.npy", edges));
        const std::string bytes = read("trails.npy");
        std::vector<float> trails((bytes.size() - 128) / sizeof(float));
        std::memcpy(trails.data(), &bytes[128], trails.size() * sizeof(float));
        CHECK(std::ranges::count(trails, 1.0F) > 0);
        CHECK(std::ranges::count(trails, 1.0F) + std::ranges::count(trails, 0.0F) == std::ssize(trails));
    }
}
