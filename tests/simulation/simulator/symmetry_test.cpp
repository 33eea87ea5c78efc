#include "simulation/opengl/opengl_backends.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

#include "simulation/simulator/simulator.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// Which of a reflection left for right, a half turn and a quarter turn leave every channel's cells in a box the same.
std::string symmetries_within(Engine& engine, const Box& box) {
    const auto keeps = [&](auto move) {
        bool is_same = true;
        for (int channel = 0; channel < channel_count; ++channel) {
            std::vector<std::uint8_t> states(box.size.cells());
            engine.read_cells(channel, box, states);
            const Box all = whole(box.size);
            for_each_cell(all, [&](Point cell) {
                is_same = is_same && states[all.offset_of(cell)] == states[all.offset_of(move(cell))];
            });
        }
        return is_same;
    };
    const Index right = box.size.width - 1;
    const Index bottom = box.size.height - 1;
    return fmt::format("{}{}{}", keeps([&](Point at) { return Point{right - at.x, at.y, at.z}; }) ? "mirror " : "",
                       keeps([&](Point at) { return Point{right - at.x, bottom - at.y, at.z}; }) ? "half " : "",
                       right == bottom && keeps([&](Point at) { return Point{right - at.y, at.x, at.z}; }) ? "quarter "
                                                                                                           : "");
}

} // namespace

TEST_CASE("a soup and its rain have just the symmetry asked for, and keep it") {
    using Case = std::pair<std::string, std::string>;
    const auto [symmetry, expected] =
        GENERATE(Case{"none", ""}, Case{"mirror", "mirror "}, Case{"quad", "mirror half "}, Case{"rotate2", "half "},
                 Case{"rotate4", "half quarter "}, Case{"octo", "mirror half quarter "});
    const std::string world = GENERATE(
        "size=64", "size=45 edges=dead soup=center:12", "size=50 edges=infinite", "size=17 rule=4555 density=0.2",
        "size=71 rule=5,34,45,34,58 scale=2 density=0.5", "size=60 rule=Lenia/R5,T10/m0.3,s0.05 soup=uniform");
    INFO(symmetry << ' ' << world);
    OpenGlBackends context;
    Simulator simulator(settings_of(fmt::format("{} rain=5000 symmetry={}", world, symmetry)), {EngineKind::cpu},
                        context);
    for (const int generations : {0, 12}) {
        simulator.advance(generations);
        CHECK(symmetries_within(simulator.engine(), whole(simulator.world().size)) == expected);
    }
}

TEST_CASE("an oblong world starts with quarter turns in its central square, and keeps the half turn") {
    OpenGlBackends context;
    // Wider than the pieces that are shaped at once, and with a spare column.
    const Index width = GENERATE(1100, 1101);
    Simulator simulator(settings_of(fmt::format("size={}x40 symmetry=octo rain=900", width)), {EngineKind::cpu},
                        context);
    CHECK(symmetries_within(simulator.engine(), {{530, 0}, {40, 40}}) == "mirror half quarter ");
    CHECK(simulator.engine().population()[0] > 12'000);
    simulator.advance(20);
    CHECK(symmetries_within(simulator.engine(), whole({1100, 40})) == "mirror half ");
    CHECK(world_of("symmetry=rotate4").size == Size{540, 540});
}

TEST_CASE("every engine sows and rains the same under a symmetry and a scale, and follows a change of symmetry") {
    OpenGlBackends context;
    const Settings settings = settings_of("size=150x131 rule=R2,C3,S5-9,B6-8 scale=2 symmetry=rotate4 rain=3000");
    const auto after_a_while = [&](const EngineOptions& options) {
        Simulator simulator(settings, options, context);
        simulator.advance(4);
        simulator.set("symmetry", "mirror");
        simulator.advance(4);
        return simulator;
    };
    const Simulator expected = after_a_while({EngineKind::reference});
    for (const EngineOptions& options :
         std::initializer_list<EngineOptions>{{EngineKind::gpu, 3, 128},
                                              {EngineKind::cpu},
                                              {.kind = EngineKind::cpu, .keep_trails = KeepTrails::view}}) {
        CHECK_THAT(first_difference(after_a_while(options).engine(), expected.engine()), is_empty());
    }
}

TEST_CASE("as much rain falls under a symmetry or a scale as without") {
    OpenGlBackends context;
    const auto wet_cells = [&](const char* more) {
        Simulator simulator(settings_of(fmt::format("size=900 density=0 rule=R2,C2,S,B24 rain=1000 {}", more)),
                            {EngineKind::cpu}, context);
        simulator.advance(1);
        const Population population = simulator.engine().population();
        return static_cast<double>(population[0] + population[1] + population[2]);
    };
    for (const char* more : {"symmetry=octo", "scale=3"}) {
        CHECK(std::abs(wet_cells(more) / wet_cells("scale=1") - 1) < 0.05);
    }
}

TEST_CASE("a preset that grows from a full square gives a symmetric soup for any other seed") {
    const std::string preset = GENERATE("kaleidoscope", "tapestry");
    OpenGlBackends context;
    const auto start = [&](const char* seed) {
        return Simulator(resolve({.preset = preset, .settings = {{"seed", seed}, {"size", "120"}}}), {EngineKind::cpu},
                         context);
    };
    Simulator own = start("1");
    CHECK(own.engine().population() == Population{64, 64, 64});
    Simulator other = start("2");
    CHECK_THAT(first_difference(other.engine(), start("3").engine()), !is_empty());
    own.set("seed", "2");
    CHECK_THAT(first_difference(own.engine(), other.engine()), is_empty());
    other = start("1");
    other.new_soup();
    CHECK(other.world().soup == own.world().soup);
    other.set("seed", "2");
    other.advance(10);
    CHECK(std::ranges::min(other.engine().population()) > 64);
    CHECK(symmetries_within(other.engine(), whole({120, 120})) == "mirror half quarter ");
}
