#include "engine/conformance/contenders.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

constexpr std::string_view worms = "MNCA/5-7,1-3/a20-21=1,a38-62=0,a81-91=0,b6-10=0,b17-24=1,a17-19=0";
constexpr std::string_view crowded_out = "MNCA/1,g1/a0-1=0,a4-8=0,a3=1,b4-8=0";

} // namespace

TEST_CASE_METHOD(Contenders, "multiple neighborhoods conform") {
    conform(fmt::format("size=70x45 density=0.35 rule={}", worms), 5);
    conform("size=66x30 edges=dead density=0.3 red-rule=MNCA/0+2,@3c,9-10/a2-4=1,b2=0,c50-90=0,a0=0 "
            "green-rule=MNCA/0/a0=1,a1=0 blue-rule=MNCA/1-10/a70-100=1,a120-340=0",
            3);
    INFO("in a world smaller than the neighborhood");
    conform("size=5x4 density=0.4 rule=MNCA/6-7,1/b3=1,a38-80=0", 2, {.mixed = Mixed::some_channel});
}

TEST_CASE_METHOD(Contenders, "channels that count each other conform across tiles, batches and threads") {
    conform(
        fmt::format("size=140x133 red-rule={} blue-rule=MNCA/r1-2,g2,1/a5-6=1,b5-12=0,c5-8=0 rain=500", crowded_out), 9,
        {.batch = 4, .tile = 128});
    conform(fmt::format("size=70x30 edges=dead trail=off red-rule={0} green-rule={0} blue-rule=345/2/4", crowded_out),
            6);
}

TEST_CASE_METHOD(Contenders, "a running world can become coupled and uncoupled", "[compute]") {
    conform("size=64x40 trail=off blue-rule=/2/3", [](Engine& engine) {
        for (const std::string_view rule : {crowded_out, std::string_view("B36/S23")}) {
            engine.advance(3);
            engine.change(world_of(fmt::format("size=64x40 trail=off blue-rule=/2/3 red-rule={}", rule)));
        }
        engine.advance(3);
    });
}

TEST_CASE("Life written as MNCA is Life, and green crowds out red") {
    const auto after_ten = [](const std::string& rule) {
        auto engine =
            make_engine(world_of("size=50x40 soup=uniform red-rule=" + rule), {.kind = EngineKind::cpu}, nullptr);
        engine->advance(10);
        return engine;
    };
    const auto life = after_ten("B3/S23");
    CHECK_THAT(first_difference(*after_ten("MNCA/1/a0-1=0,a4-8=0,a3=1"), *life), is_empty());
    const auto crowded = after_ten(std::string(crowded_out));
    CHECK(crowded->population()[0] < life->population()[0]);
    CHECK(cells_of(*crowded, 1) == cells_of(*life, 1));
}
