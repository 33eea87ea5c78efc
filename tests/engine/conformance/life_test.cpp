#include "engine/conformance/contenders.hpp"
#include "support/random_rules.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Contenders, "rows that are interleaved for a long run conform") {
    conform("size=4096x7 trail=off", 33, {.batch = 1});
    conform("size=7680x9 trail=off edges=dead", 35, {.batch = 1});
}

TEST_CASE_METHOD(Contenders, "every width around a word, a group and a vector conforms, with both edges") {
    for (const int width : {1, 2, 31, 32, 33, 63, 64, 65, 127, 128, 129, 257, 512, 1089}) {
        for (const char* edges : {"wrap", "dead"}) {
            // Life soon dies out in a narrow strip, and a rule of parity does not.
            conform(fmt::format("size={}x19 edges={} red-rule=B1357/S02468", width, edges), 9,
                    {.mixed = width < 31 ? Mixed::some_channel : Mixed::every_channel});
        }
    }
}

TEST_CASE_METHOD(Contenders, "worlds smaller than the neighborhood conform") {
    // These are often blank or full, and then it is their trails that tell what happened.
    for (const char* size : {"1x1", "2x1", "1x2", "2x2", "40x1", "40x2", "3x3"}) {
        for (const char* edges : {"wrap", "dead"}) {
            conform(fmt::format("size={} edges={} density=0.6 red-rule=B0246/S1358", size, edges), 5,
                    {.mixed = Mixed::not_needed});
        }
    }
}

TEST_CASE_METHOD(Contenders, "each trail mode conforms with odd rates") {
    for (const char* mode : {"state", "transition", "off"}) {
        for (const char* rates : {"", "v1=0.0137 v0=0.00911", "v1=1 v0=1", "v1=0 v0=0.5", "v1=0.333333 v0=0",
                                  "v1=1e-40 v0=1e-41", "v1=1.5e-38 v0=1.2e-38"}) {
            conform(fmt::format("size=45x23 trail={} {}", mode, rates), 41);
        }
    }
}

TEST_CASE_METHOD(Contenders, "each batch size conforms") {
    for (int batch = 1; batch <= max_batch; ++batch) {
        conform(fmt::format("size=37x11 v1=0.07 trail={}", batch % 2 == 0 ? "state" : "transition"), 70,
                {.batch = batch});
    }
}

TEST_CASE_METHOD(Contenders, "advancing in two calls ends where one call does") {
    const auto [a, b] =
        GENERATE(std::pair{0, 5}, std::pair{1, 1}, std::pair{3, 32}, std::pair{31, 2}, std::pair{33, 40});
    conform("size=70x30 trail=transition", [&](Engine& engine) {
        engine.advance(a + b);
        const std::vector<float> in_one_call = trails_of(engine, 1);
        engine.restart(engine.world());
        engine.advance(a);
        engine.advance(b);
        CHECK(trails_of(engine, 1) == in_one_call);
    });
}

TEST_CASE_METHOD(Contenders, "every kind of soup conforms") {
    conform("size=300x70 density=0", 0, {.mixed = Mixed::not_needed});
    conform("size=300x70 density=1", 0, {.mixed = Mixed::not_needed});
    conform("size=300x70 soup=center:1", 0, {.mixed = Mixed::some_channel});
    for (const char* soup :
         {"density=0.5", "density=0.001", "seed=9007199254740991", "soup=patchy", "soup=patchy density=0.9",
          "soup=center:45", "soup=center:1000", "soup=patchy rule=R5,C2,S33-57,B34-45"}) {
        conform(fmt::format("size=300x70 {}", soup), 0);
    }
    conform("size=140x20x30 rule=4555 soup=center:11", 0);
    conform("size=140x20x30 rule=4555 soup=patchy", 0);
}

TEST_CASE_METHOD(Contenders, "seeded random worlds conform") {
    Dice dice(2);
    for (int i = 0; i < 12; ++i) {
        std::string settings = fmt::format("seed={} size={}", i, dice.between(1, 300));
        settings += fmt::format("x{}", dice.between(1, 90));
        settings += fmt::format(" edges={}", edges_names[dice.between(0, 1)]);
        settings += fmt::format(" trail={}", trail_mode_names[dice.between(0, 2)]);
        settings += fmt::format(" v1=0.{}", dice.between(1, 999));
        settings += fmt::format(" v0=0.0{}", dice.between(1, 999));
        settings += fmt::format(" green-rule={}", random_rule(dice, Family::life_like, 2, true));
        const int generations = dice.between(1, 50);
        conform(settings, generations, {.batch = dice.between(1, max_batch)});
    }
}

TEST_CASE_METHOD(Contenders, "rain conforms, on dying cells and across tiles too") {
    conform("size=300x140 density=0 rain=200", 20, {.tile = 128});
    conform("size=5x3 density=0 rain=10000 trail=transition rule=B/S12345", 30, {.mixed = Mixed::some_channel});
    conform("size=200x70 rain=900 red-rule=345/2/25 blue-rule=R4,C5,S20-40,B25-33", 12);
    conform("size=40x20x30 rule=4/4/5/M rain=300", 8);
}

TEST_CASE_METHOD(Contenders, "the suite runs on the driver that it was pointed at") {
    // Only the run on zink asks for zink, and any other must not end up there, or there would be no second driver.
    const char* const asked_for = std::getenv("GALLIUM_DRIVER");
    INFO(device().name);
    CHECK(device().name.starts_with("zink") == (asked_for != nullptr && std::string_view(asked_for) == "zink"));
    const char* const version = std::getenv("MESA_GL_VERSION_OVERRIDE");
    CHECK(device().has_compute == (version == nullptr || std::string_view(version) != "3.3"));
}
