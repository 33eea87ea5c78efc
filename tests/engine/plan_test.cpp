#include "engine/cells/packed/plan.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// Twelve bytes of trails and a ring of bits for each cell.
Capacity capacity_of(std::int64_t free_bytes) {
    return {free_bytes, 2048, 2048, 16384, 8192, std::int64_t{1} << 30, [](const World& world, const Plan& plan) {
                return static_cast<double>(world.size.cells()) *
                       ((world.has_trails() ? 12 : 0) + plan.slots() * 3.0 / 8);
            }};
}

} // namespace

TEST_CASE("a plan's tiles cover the world once, within the device's limits") {
    for (const char* text : {"size=1", "size=70001x9", "size=1048576x300", "size=4097", "size=300x2048x20 rule=4555"}) {
        const World world = world_of(text);
        const Plan plan = make_plan(world, {}, capacity_of(std::int64_t{1} << 40));
        Index cells = 0;
        for (Index tile = 0; tile < plan.tiles(); ++tile) {
            cells += plan.tile(tile).size.cells();
        }
        CHECK(cells == world.size.cells());
        CHECK(plan.tile_width <= 2048);
        CHECK(plan.band_rows <= 16384);
        CHECK(plan.batch == max_batch);
    }
}

TEST_CASE("a plan gives up its batch before it gives up the world") {
    const World world = world_of("size=16384");
    CHECK(make_plan(world, {}, capacity_of(13 * world.size.cells())).batch == 1);
    CHECK(make_plan(world, {.batch = 32}, capacity_of(14 * world.size.cells())).batch == 3);
    CHECK(refusal([&] { return make_plan(world, {}, capacity_of(std::int64_t{1} << 30)); }) ==
          "16384x16384 needs 3.2 GiB and 1.0 GiB is free; try --size 8704 or --trail off");
}

TEST_CASE("without trails a band is as tall as the device allows, unless tiles are asked for") {
    const auto band_rows = [](const char* settings, const EngineOptions& options = {}) {
        return make_plan(world_of(settings), options, capacity_of(std::int64_t{1} << 40)).band_rows;
    };
    CHECK(band_rows("size=32768") == 2048);
    CHECK(band_rows("size=32768 trail=off") == 16384);
    CHECK(band_rows("size=32768 trail=off", {.tile = 256}) == 256);
    CHECK(band_rows("size=1048576x4096 trail=off") == 1024); // A ring of under 1 GiB.
}
