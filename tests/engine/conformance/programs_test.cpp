#include "core/programs/program.hpp"
#include "engine/conformance/contenders.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "support/programs.hpp"
#include "support/random_rules.hpp"
#include "support/random_trees.hpp"
#include "support/stencils.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

int programs_to_draw() {
    const char* const stated = std::getenv("CHROMALIFE_PROGRAMS");
    return stated != nullptr ? std::stoi(stated) : 10;
}

Contenders::Script advancing(int generations) {
    return [=](Engine& engine) { engine.advance(generations); };
}

/// Under it, a cell that is read or placed wrongly shows.
std::string telltale(std::string_view head, int radius) {
    return as_word(fmt::format("rule telltale; {0}; next = (own[-{1}, 1] + 3 * ahead[1, -{1}] + sum(disk({1}), behind) "
                               "+ count(moore({1}), own, 0) + x * 5 + y * 7 + random(3) + generation) % states;",
                               head, radius));
}

} // namespace

TEST_CASE_METHOD(Contenders, "random programs conform", "[programs]") {
    for (int seed = 0; seed < programs_to_draw(); ++seed) {
        Dice dice(seed);
        const char* const head = std::array{"states 2", "states 7", "levels 256", "states 256", "levels 19"}[seed % 5];
        const std::string text = random_program(dice, head, 1 + seed % 3);
        INFO("seed " << seed << ":\n" << text);
        conform(with_random_map(world_of(fmt::format("size=67x21 soup=uniform edges={} rule={}",
                                                     seed % 2 == 0 ? "wrap" : "dead", as_word(text)))),
                advancing(2));
    }
}

TEST_CASE_METHOD(Contenders, "random programs with small values conform", "[programs]") {
    for (int seed = 0; seed < programs_to_draw() / 2; ++seed) {
        Dice dice(seed);
        const std::string text = random_small_program(dice, seed % 3 == 0 ? 30'000 : 120);
        conform(fmt::format("size=67x21 rule={} green-rule=/2/200", as_word(text)),
                [](Engine& engine) {
                    scatter_states(engine, {{}, {40, 21}});
                    engine.advance(2);
                },
                {.mixed = Mixed::some_channel});
    }
}

TEST_CASE_METHOD(Contenders, "programs conform on every edge, across bands and tiles", "[programs]") {
    for (const char* head : {"states 5", "levels 200"}) {
        for (int kind = 0; kind < twisted_kinds; ++kind) {
            conform(fmt::format("edges={} rule={}", twisted_grid(kind, 133, 131, -70), telltale(head, 1)), 2,
                    {.tile = 128});
        }
        for (const char* edges : {"wrap", "dead", "klein:y+1", "wrap:x+37"}) {
            conform(fmt::format("size=134x130 edges={} rule={}", edges, telltale(head, 4)), 1, {.tile = 128});
            conform(fmt::format("size=3x2 edges={} rule={}", edges, telltale(head, 4)), 3,
                    {.mixed = Mixed::not_needed});
        }
    }
    conform("size=70x9 rule=" + telltale("states 3", 35), 1);
    INFO("with more terms than a byte or half a word can sum");
    conform("size=40x9 rule=" + as_word("rule a; states 31; next = sum(disk(5), own) % 31;"), 1);
    conform("size=20x3 density=1 rule=" + as_word("rule a; states 256; next = (sum(ring(64, 64), ahead) + x) % 9;"), 1);
}

TEST_CASE_METHOD(Contenders, "programs conform beside other rules, with rain, stencils and each kind of trail",
                 "[programs]") {
    conform(fmt::format("size=140x30 rain=900 red-rule=LifeHistory green-rule={} blue-rule=345/2/9",
                        telltale("states 4", 1)),
            5, {.batch = 3});
    conform(fmt::format("size=70x30 density=0.3 trail=off red-rule={} blue-rule=MNCA/1,r1/a0-1=0,a4-8=0,a3=1,b4-8=0",
                        telltale("states 5", 1)),
            4);
    for (const char* head : {"states 5", "levels 200"}) {
        conform(with_random_stencils(world_of("size=70x30 rain=900 trail=transition rule=" + telltale(head, 1))),
                advancing(4));
    }
}

TEST_CASE_METHOD(Contenders, "parameters and programs can change while a world runs", "[programs]") {
    const std::string settings = "size=70x30 rule=" + as_word(spirals_program);
    conform(settings, [&](Engine& engine) {
        for (const std::string& change :
             {settings + " set=threshold=2", settings + " rule=" + telltale("states 5", 2)}) {
            engine.advance(2);
            engine.change(world_of(change));
        }
        engine.advance(2);
    });
}

TEST_CASE_METHOD(DebugContext, "Life, Bosco's rule and an MNCA as programs equal the built-in ones", "[programs]") {
    const auto [rule, program] = GENERATE(table<std::string, std::string_view>({
        {"B3/S23", life_program},
        {"R5,C0,M1,S34..58,B34..45,NM",
         "rule bosco; int n = count(moore(5), own, 1) + self; next = n >= 34 && n <= (self ? 58 : 45);"},
        {"MNCA/5-7,1-3/a20-21=1,a38-62=0,a81-91=0,b6-10=0,b17-24=1,a17-19=0",
         "rule worms; int a = sum(ring(5, 7), own), b = sum(disk(3), own);\n"
         "if (a >= 20 && a <= 21) next = 1; if (a >= 38 && a <= 62) next = 0; if (a >= 81 && a <= 91) next = 0;\n"
         "if (b >= 6 && b <= 10) next = 0; if (b >= 17 && b <= 24) next = 1; if (a >= 17 && a <= 19) next = 0;"},
    }));
    const std::string settings = "size=200x150 soup=patchy density=0.4 rule=";
    const auto expected = make_engine(world_of(settings + rule), {.kind = EngineKind::cpu}, nullptr);
    expected->advance(40);
    REQUIRE(std::ranges::min(expected->population()) > 0);
    for (const EngineKind kind : {EngineKind::cpu, EngineKind::gpu}) {
        INFO(rule << " on " << to_string(kind));
        const auto engine = make_engine(world_of(settings + as_word(program)), {.kind = kind}, &device());
        engine->advance(40);
        CHECK_THAT(first_difference(*engine, *expected), is_empty());
    }
}
