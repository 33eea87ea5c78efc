#include "core/base/dice.hpp"
#include "render/stage.hpp"
#include "simulation/simulator/bookmark.hpp"
#include "simulation/simulator/world_merger.hpp"

using namespace chromalife;
using namespace chromalife::test;

// The gpu engine does these without reading the world back, so each is held to the host's way.

namespace {

constexpr std::array<const char*, 4> device_worlds{"size=300x141", "size=140x130 rule=345/2/6 edges=dead",
                                                   "size=70x50 rule=WireWorld", "size=64 rule=Lenia soup=uniform"};

std::string bytes_of(Simulator& simulator, const Shot& shot) {
    std::string bytes;
    simulator.take_picture(shot, [&](std::string_view some) { bytes += some; });
    return bytes;
}

} // namespace

TEST_CASE_METHOD(Stage, "a picture that is gathered on the device equals the host's") {
    for (const char* world : device_worlds) {
        Simulator on_device = start(world, {.kind = EngineKind::gpu, .tile = 128});
        Simulator on_host = start(world, {EngineKind::cpu});
        on_device.advance(7);
        on_host.advance(7);
        for (const char* view : {"", "highlight=0.7", "palette=states", "highlight=1 zoom=3 frame=90x70",
                                 "palette=states zoom=0.5 frame=90x70"}) {
            for (const int bits : {8, 16}) {
                INFO(world << ' ' << view << ' ' << bits);
                const Shot shot{view_of(view), {.bits = bits}};
                CHECK((bytes_of(on_device, shot) == bytes_of(on_host, shot)));
            }
        }
    }
}

TEST_CASE_METHOD(Stage, "a merge of two worlds on the device equals the host's") {
    for (const std::string world : device_worlds) {
        INFO(world);
        PerChannel<std::vector<std::uint8_t>> ranks;
        Dice dice(2);
        for (auto& channel : ranks) {
            channel.resize(world_of(world).size.cells());
            std::ranges::generate(channel, [&] { return dice.between(0, 255); });
        }
        const auto merged = [&](const EngineOptions& options) {
            Simulator from = start(world + " seed=9", options);
            Simulator to = start(world, options);
            from.advance(4);
            to.advance(6);
            WorldMerger(ranks).merge(from.engine(), to.engine(), 90, 170);
            to.advance(2);
            return to;
        };
        CHECK_THAT(first_difference(merged({.kind = EngineKind::gpu, .tile = 128}).engine(),
                                    merged({EngineKind::cpu}).engine()),
                   is_empty());
    }
}

TEST_CASE_METHOD(Stage, "a bookmark that stays on the device leads back, on either engine") {
    for (const char* world : device_worlds) {
        for (const EngineKind later : {EngineKind::gpu, EngineKind::cpu}) {
            INFO(world << ' ' << to_string(later));
            Simulator simulator = start(world, {.kind = EngineKind::gpu, .tile = 128});
            simulator.advance(5);
            const Bookmark bookmark = simulator.bookmark();
            REQUIRE(bookmark.state.is_on_device());
            simulator.advance(9);
            simulator.use_engine(later);
            simulator.return_to(simulator.now().at(7), &bookmark);
            simulator.replay();
            Simulator expected = start(world, {EngineKind::cpu});
            expected.advance(7);
            CHECK_THAT(first_difference(simulator.engine(), expected.engine()), is_empty());
        }
    }
}
