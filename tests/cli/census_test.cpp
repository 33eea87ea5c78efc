#include "support/catch.hpp"
#include "support/shell.hpp"

#include <nlohmann/json.hpp>

using namespace chromalife::test;
using nlohmann::json;

TEST_CASE_METHOD(Shell, "identify gives the known lifespans and censuses") {
    CHECK(json::parse(run("echo 'b2o$2o$bo!' | chromalife identify - --json")) == json::parse(R"({"kind": "settles",
        "generation": 1103, "period": null, "displacement": null, "population": 116, "apgcode": null, "census": {
        "xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4, "xs5_253": 1, "xs7_2596": 1, "xs6_356": 1}})"));
    CHECK(run("echo 'bo$3bo$2o2b3o!' | chromalife identify - | sed 's/ (.*//; s/^ *//' | paste -s -d,") ==
          "settles at generation 5206: 633 cells,41 blinker,34 block,30 beehive,13 glider,8 boat,5 loaf,3 ship,2 barge,"
          "2 pond,1 mango\n");
}

TEST_CASE_METHOD(Shell, "run --census counts each channel alike on every engine, and says which has none") {
    const std::string command = "chromalife run --size 150 --seed 2 -n 900 --blue-rule /2/3 --census ";
    const json counted = json::parse(run(command + "--json --engine cpu"))["census"];
    CHECK(counted[0]["xs4_33"] > 10);
    CHECK(counted[0] != counted[1]);
    CHECK(counted[2].is_null());
    CHECK(json::parse(run(command + "--json --engine gpu"))["census"] == counted);
    const Outcome outcome = attempt(command + "--engine cpu");
    CHECK_THAT(outcome.out, mentions("\nred:\n") && mentions(" block (xs4_33)\n") && !mentions("blue:"));
    CHECK_THAT(outcome.err, mentions("blue has no census") && mentions("more than two states"));
    CHECK_THAT(refused("chromalife run --rule Lenia --census -n 1"), mentions("has levels"));
    CHECK_THAT(refused("chromalife run --size 50 --edges sphere --census -n 1"), mentions("sphere"));
}

TEST_CASE_METHOD(Shell, "--until-stable says when each channel settled, also if another has not") {
    write("diehard.rle", "6bo$2o$bo3b3o!");
    write("row.rle", "10o!");
    const std::string command = "chromalife run --red diehard.rle --green row.rle --until-stable -n 999 --engine cpu ";
    const json all = json::parse(run(command + "--size 99 --json"));
    CHECK(all["stable_at"] == 130);
    CHECK(all["channels_stable_at"] == json{130, 2, 0});
    CHECK(all["channel_periods"] == json{1, 15, 1});
    CHECK(json::parse(run(command + "--blue xq4_153 --json"))["channels_stable_at"] == json{130, 2, nullptr});
    CHECK_THAT(run(command), mentions("\ngreen, stable from generation 2 with period 15\n"));
}

TEST_CASE_METHOD(Shell, "a signal ends a long census, and the outputs are kept") {
    const Outcome outcome = attempt("chromalife run --size 3000 --trail off --engine cpu -n 1 --census -o a.clife & "
                                    "until [ -e a.clife ]; do sleep 0.02; done; kill $!; wait $!");
    CHECK(outcome.status == 143);
    CHECK_THAT(outcome.out, mentions("generation 1:") && !mentions("blue:"));
}
