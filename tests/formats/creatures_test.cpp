#include "core/base/text.hpp"
#include "formats/opening.hpp"

#include <numeric>

using namespace chromalife;
using namespace chromalife::test;

namespace {

constexpr std::string_view dot =
    R"({"code":"D1","name":"Dot","params":{"R":5,"T":4,"b":"1,1/2","m":0.2,"s":0.05},"cells":"oA$pA!"})";
constexpr std::string_view pair = R"({"code":"P2","name":"Pair of dots","cells":["B!","$2C!"],"params":[
    {"R":6,"T":2,"b":"1","m":0.1,"s":0.02,"h":1,"r":1,"kn":1,"gn":2,"c":[0,1]},
    {"R":9,"T":9,"b":"1","m":0.3,"s":0.04,"h":0.5,"r":0.8,"kn":2,"gn":1,"c":[1,0]}]})";

std::vector<int> masses_of(const Simulator& simulator) {
    std::vector<int> masses;
    for (int channel = 0; channel < channel_count; ++channel) {
        const std::vector<std::uint8_t> levels = cells_of(simulator.engine(), channel);
        masses.push_back(std::reduce(levels.begin(), levels.end(), 0));
    }
    return masses;
}

} // namespace

TEST_CASE_METHOD(Opening, "a creature of one channel goes to all three, and one of two to red and green") {
    const Simulator one = open_bytes(dot);
    CHECK(to_string(one.world().rules[2]) == "Lenia/R5,T4/m0.2,s0.05,b1,0.5");
    CHECK(masses_of(one) == std::vector{281, 281, 281});
    const Simulator two = open_bytes(pair);
    CHECK(to_string(two.world().rules[0]) == "Lenia/R6,T2,gn2/m0.1,s0.02,c01+m0.3,s0.04,r0.8,h0.5,kn2,c10");
    CHECK(masses_of(two) == std::vector{2, 6, 0});
}

TEST_CASE_METHOD(Opening, "a catalog's creatures go by code, name or number, whether it is an array or a log") {
    const std::string both = std::string(dot) + ",\n" + std::string(pair);
    write("all.json",
          GENERATE_COPY(R"([{"code":">1","name":"heading"},)" + both + "]", "\"a remark\",\n" + both + ",\n"));
    const auto radius_of = [&](const std::string& creature) {
        return resolve({.file = path("all.json"), .creature = creature}).settings.world.radius();
    };
    CHECK(radius_of("D1") == 5);
    CHECK(radius_of("dot") == 5);
    CHECK(radius_of("2") == 6);
    CHECK(radius_of("pair") == 6);
    CHECK_THAT(refusal([&] { return radius_of(""); }), mentions("holds 2 creatures"));
    CHECK_THAT(refusal([&] { return radius_of("Pear of dots"); }), mentions("did you mean 'Pair of dots'"));
    CHECK_THAT(run("chromalife info all.json"), mentions("P2") && mentions("Pair of dots"));
}

TEST_CASE_METHOD(Opening, "JSON that holds no creature that can run is refused with the cause") {
    const auto refusal_of = [&](const std::string& text) { return refusal([&] { return open_bytes(text); }); };
    CHECK_THAT(refusal_of(std::string(100'000, '[')), mentions("nested over 16 deep"));
    CHECK_THAT(refusal_of(std::string(dot.substr(0, 40))), mentions("cut short"));
    CHECK_THAT(refusal_of(R"({"name":"x"})"), mentions("holds no Lenia creature"));
    CHECK_THAT(refusal_of(chromalife::replaced(std::string(dot), "\"T\":4", "\"T\":320")),
               mentions("less than one of a cell's 255 levels"));
    CHECK_THAT(refusal_of(chromalife::replaced(std::string(dot), "\"m\":0.2,", "")), mentions("\"m\" is missing"));
}

TEST_CASE_METHOD(Opening, "a creature resumes and replays from what is stored, without its file") {
    write("pair.json", pair);
    const std::string run_on = " --engine cpu --checksum --json | grep -o 'checksum.*'";
    const std::string whole = run("chromalife run pair.json --size 40 --scale 2 --rain 900 --seed 1 -n 9" + run_on);
    run("chromalife run pair.json --size 40 --scale 2 --rain 900 --seed 1 -n 4 --engine cpu -o a.clife -o a.png; rm "
        "pair.json");
    CHECK(run("chromalife run a.clife -n 5" + run_on) == whole);
    CHECK(run("chromalife run a.png -n 5" + run_on) == whole);
}

TEST_CASE_METHOD(Opening, "under Lenia a live cell of a pattern is a full one, and a picture's colors are levels") {
    CHECK(masses_of(open_bytes("3o!", {{"rule", "Lenia"}})) == std::vector{765, 765, 765});
    run("convert -size 2x1 xc:#0a141e PNG24:flat.png");
    CHECK(masses_of(open("flat.png", {{"rule", "Lenia"}})) == std::vector{20, 40, 60});
}
