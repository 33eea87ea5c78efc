#include "simulation/spread/partition.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE("every layer has one owner, and every layer of a halo comes once from the owner of its original") {
    const Index height = GENERATE(1, 2, 7, 100, 1000);
    const int processes = GENERATE(1, 2, 3, 8);
    const std::string edges = GENERATE("wrap", "dead");
    const int radius = GENERATE(1, 30);
    const spread::Partition partition(
        world_of(fmt::format("size=9x{} edges={} rule=R{},C0,S2-3,B3", height, edges, radius)), processes);
    REQUIRE(partition.parts() == std::min<Index>(processes, height));
    for (int part = 0; part < partition.parts(); ++part) {
        const Layers own = partition.own(part);
        const Layers slab = partition.slab(part);
        CHECK(own.first == (part == 0 ? 0 : partition.own(part - 1).end()));
        CHECK(partition.owner(own.first) == part);
        CHECK(partition.owner(own.end() - 1) == part);
        std::vector<int> sources(slab.count);
        std::fill_n(sources.begin() + (own.first - slab.first), own.count, 1);
        for (const auto& [from, to, source, target] : partition.transfers(part)) {
            CHECK(intersection(source, partition.own(from)) == source);
            CHECK(source == Layers{wrapped(target.first, height), target.count});
            for (Index layer = target.first; to == part && layer < target.end(); ++layer) {
                ++sources.at(layer - slab.first);
            }
        }
        CHECK(std::ranges::count(sources, 1) == slab.count);
    }
    CHECK(partition.own(partition.parts() - 1).end() == height);
}

TEST_CASE("a round is as long as a thin halo allows") {
    const auto round = [](const std::string& settings, int processes) {
        return spread::Partition(world_of(settings), processes).round();
    };
    CHECK(round("size=8192", 2) == 32);
    CHECK(round("size=8192", 16) == 8);
    CHECK(round("size=8192 rule=R5,C0,S2-3,B3", 2) == 12);
    CHECK(round("size=512x512x512 rule=3D4/5", 2) == 4);
    CHECK(round("size=64", 5) == 1);
}
