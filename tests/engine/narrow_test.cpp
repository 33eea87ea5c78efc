#include "engine/cells/cpu/cpu_engine.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

Capacity cpu_capacity(std::int64_t free_bytes) {
    Capacity capacity = cpu::CpuEngine::capacity({.threads = 1});
    capacity.free_bytes = free_bytes;
    return capacity;
}

} // namespace

TEST_CASE("a narrow world gives up the batch that its padding would multiply, and no other world does") {
    const Capacity capacity = cpu_capacity(std::int64_t{1} << 40);
    const World narrow = world_of("size=1x1048576");
    CHECK(capacity.bytes_needed(narrow, make_plan(narrow, {}, capacity)) < 480 << 20);
    CHECK(make_plan(narrow, {.batch = 32}, capacity).batch == 32);
    for (const char* text : {"size=1x4096", "size=64x1048576", "size=1048576x1", "size=32 rule=4555"}) {
        CHECK(make_plan(world_of(text), {}, capacity).batch == max_batch);
    }
}

TEST_CASE("a narrow world that does not fit is told to lie on its side") {
    CHECK_THAT(refusal([] { return make_plan(world_of("size=1x1048576"), {}, cpu_capacity(200 << 20)); }),
               mentions("short rows are padded; try --size 1048576x1, which needs 8"));
}
