#include "support/catch.hpp"
#include "support/shell.hpp"

#include <nlohmann/json.hpp>

using namespace chromalife::test;

namespace {

nlohmann::json identified(const Shell& shell, const std::string& cells, const std::string& flags = "") {
    shell.write("pattern", cells);
    return nlohmann::json::parse(shell.run("chromalife identify pattern --json " + flags));
}

} // namespace

TEST_CASE_METHOD(Shell, "identify gives the known kinds, periods and apgcodes") {
    const auto [cells, expected] = GENERATE(table<std::string, std::string>({
        {"2o$o!", "still life from generation 1: 4 cells, xs4_33"},
        {"3o!", "oscillator of period 2 from generation 0: 3 cells, xp2_7"},
        {"10o!", "oscillator of period 15 from generation 2: 18 cells, xp15_4r4z4r4"},
        {"2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
         "oscillator of period 3 from generation 0: 48 cells, xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"},
        {"9bo$7bobo$6bobo11b2o$2o3bo2bo11b2o$2o4bobo$7bobo$9bo!", "xp30_w33z8kqrqk8zzzx33"},
        {"bo$2bo$3o!", "spaceship of period 4, moving by (1, 1), from generation 0: 5 cells, xq4_153"},
        {"bo2bo$o$o3bo$4o!", "spaceship of period 4, moving by (-2, 0), from generation 0: 9 cells, xq4_6frc"},
        {"6bo$2o$bo3b3o!", "dies at generation 130"},
    }));
    write("pattern", cells);
    CHECK_THAT(run("chromalife identify pattern"), mentions(expected + "\n"));
}

TEST_CASE_METHOD(Shell, "identify prints the same JSON on every engine") {
    const std::string engine = GENERATE(as<std::string>(), "auto", "hashlife", "cpu", "gpu", "reference");
    CHECK(run("chromalife identify xq4_153 --json --engine " + engine) ==
          R"({"kind":"spaceship","generation":0,"period":4,"displacement":[1,-1],"population":5,"apgcode":"xq4_153",)"
          R"("census":{"xq4_153":1}})"
          "\n");
}

TEST_CASE_METHOD(Shell, "a pattern is unsettled until it has repeated, died or settled") {
    CHECK(identified(*this, "10o!", "-n 16")["kind"] == "unsettled");
    CHECK(identified(*this, "10o!", "-n 17")["kind"] == "oscillator");
    CHECK(identified(*this, "6bo$2o$bo3b3o!", "-n 129")["kind"] == "unsettled");
    CHECK(identified(*this, "6bo$2o$bo3b3o!", "-n 130")["kind"] == "dies");
    CHECK(identified(*this, "bo$3bo$2o2b3o!", "-n 5205") == nlohmann::json::parse(R"({"kind": "unsettled",
        "generation": 5205, "period": null, "displacement": null, "population": 635, "apgcode": null, "census": null})"));
    CHECK(identified(*this, "bo$3bo$2o2b3o!", "-n 5206")["kind"] == "settles");
}

TEST_CASE_METHOD(Shell, "without -n, a pattern that explodes is given up early") {
    const nlohmann::json result = identified(*this, "2o$2o!", "--rule B12/S012345678");
    CHECK(result["kind"] == "unsettled");
    CHECK(result["generation"] < 1000);
}

TEST_CASE_METHOD(Shell, "identify runs a pattern on the grid that it names") {
    const nlohmann::json glider = identified(*this, "x = 3, y = 3, rule = B3/S23:T10,12\nbo$2bo$3o!");
    CHECK(glider["kind"] == "oscillator");
    CHECK(glider["period"] == 240);
    CHECK(glider["apgcode"].is_null());
    CHECK(identified(*this, "bo$2bo$3o!", "--rule B3/S23:T10,12") == glider);
    CHECK(identified(*this, "bo$2bo$3o!", "--size 10x12") == glider);
    CHECK(identified(*this, "3o!", "--size 9 --edges dead")["apgcode"] == "xp2_7");
}

TEST_CASE_METHOD(Shell, "dying states have no apgcode, and an object too large has only its class") {
    const nlohmann::json ship = identified(*this, "x = 2, y = 2, rule = B2/S/C3\n2A$2B!");
    CHECK(ship["period"] == 1);
    CHECK(ship["displacement"] == nlohmann::json{0, -1});
    CHECK_FALSE(ship.contains("apgcode"));
    CHECK(identified(*this, "2o200000b2o$2o200000b2o!")["apgcode"] == "ov_s8");
}

TEST_CASE_METHOD(Shell, "an apgcode is a FILE where no file has that name") {
    CHECK_THAT(run("chromalife info xq4_153"), mentions("apgcode"));
    CHECK_THAT(run("echo xp2_7 | chromalife run - --red xs4_33 --engine cpu -n 1"), mentions("4 red, 3 green"));
    CHECK_THAT(run("chromalife info xs0_" + std::string(400, '1')), mentions("400x1"));
    write("xq4_153", "3o!");
    CHECK_THAT(run("chromalife info xq4_153"), mentions("RLE"));
    CHECK_THAT(refused("chromalife info xq4_153.rle"), mentions("cannot read xq4_153.rle"));
}

TEST_CASE_METHOD(Shell, "identify refuses what is no pattern") {
    CHECK_THAT(refused("chromalife identify"), mentions("needs a FILE"));
    write("scene.toml", "cells = '3o!'");
    CHECK_THAT(refused("chromalife identify scene.toml"), mentions("--until-stable"));
}

TEST_CASE_METHOD(Shell, "a trillion generations are no trouble, whether or not the pattern settles") {
    CHECK(identified(*this, "bo$3bo$2o2b3o!", "-n 1e12")["generation"] == 5206);
    // A glider leaves any cone, but only to be the same elsewhere.
    CHECK(identified(*this, "bo$2bo$3o!", "-n 1e12")["kind"] == "spaceship");
    // This one flies for 160,000 generations into an eater.
    const nlohmann::json eaten = identified(*this, "bo$2bo$3o40000$40002b2o$40002bobo$40004bo$40004b2o!", "-n 1e12");
    CHECK(eaten["apgcode"] == "xs7_178c");
    CHECK_THAT(run("chromalife run xq4_153 --edges infinite --until-stable -n 1e12"), mentions("not stable yet"));
}
