#include "support/catch.hpp"
#include "system/gl/drivers.hpp"

using namespace chromalife;
using namespace chromalife::gl;
using namespace chromalife::test;

namespace {

constexpr std::int64_t mib = 1 << 20;
constexpr std::int64_t gib = 1 << 30;

Device gpu(const char* name, std::optional<std::int64_t> dedicated = {}, bool has_compute = true) {
    return {.name = name,
            .has_compute = has_compute,
            .is_software = is_software_renderer(name),
            .dedicated_bytes = dedicated};
}

} // namespace

// The answers are shaped as the two extensions and Mesa's sources say. The sizes are examples.
TEST_CASE("a card offers what it has free, even if that is nothing") {
    CHECK(usable_memory({.dedicated = 12 * gib, .dedicated_free = 11 * gib, .host_free = 4 * gib}) == 11 * gib);
    CHECK(usable_memory({.dedicated = 12 * gib, .dedicated_free = 0, .host_free = 64 * gib}) == 0);
    CHECK(usable_memory({.dedicated = 2 * gib, .dedicated_free = 0, .host_free = 64 * gib}) == 0);
    // AMD's cards can borrow, across the bus.
    CHECK(usable_memory(
              {.dedicated = 16 * gib, .dedicated_free = 100 * mib, .shared_free = 16 * gib, .host_free = 32 * gib}) ==
          100 * mib);
    CHECK(usable_memory({.dedicated_free = 7 * gib, .shared_free = 16 * gib, .host_free = 32 * gib}) == 7 * gib);
}

TEST_CASE("an integrated chip offers the shared pool too, as far as the host can spare it") {
    MemoryAnswers amd{
        .dedicated = 512 * mib, .dedicated_free = 100 * mib, .shared_free = 7 * gib, .host_free = 30 * gib};
    CHECK(usable_memory(amd) == 7 * gib + 100 * mib);
    amd.host_free = 2 * gib;
    CHECK(usable_memory(amd) == gib + 100 * mib);
    amd.dedicated_free = 0;
    CHECK(usable_memory(amd) == gib);

    // Intel's drivers say nothing, or that they have no memory of their own, or name the little that is set aside.
    CHECK(usable_memory({.host_free = 12 * gib}) == 6 * gib);
    CHECK(usable_memory({.dedicated = 0, .dedicated_free = 0, .shared_free = 0, .host_free = 12 * gib}) == 6 * gib);
    CHECK(usable_memory({.dedicated = 128 * mib, .dedicated_free = 128 * mib, .host_free = 12 * gib}) == gib);
}

TEST_CASE("a software renderer offers the host's memory, whatever it says") {
    CHECK(usable_memory({.is_software = true, .dedicated = 64 * gib, .dedicated_free = 64 * gib, .host_free = gib}) ==
          gib);
}

TEST_CASE("a driver's hints are no faults, and its errors and warnings are") {
    CHECK_FALSE(is_fault(GL_DEBUG_TYPE_PERFORMANCE, GL_DEBUG_SEVERITY_MEDIUM));
    CHECK_FALSE(is_fault(GL_DEBUG_TYPE_OTHER, GL_DEBUG_SEVERITY_LOW));
    CHECK_FALSE(is_fault(GL_DEBUG_TYPE_OTHER, GL_DEBUG_SEVERITY_NOTIFICATION));
    CHECK(is_fault(GL_DEBUG_TYPE_ERROR, GL_DEBUG_SEVERITY_HIGH));
    CHECK(is_fault(GL_DEBUG_TYPE_OTHER, GL_DEBUG_SEVERITY_HIGH));
    CHECK(is_fault(GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, GL_DEBUG_SEVERITY_LOW));
    CHECK(is_fault(GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR, GL_DEBUG_SEVERITY_MEDIUM));
}

TEST_CASE("the best device is the default, wherever it is listed") {
    const Device software = gpu("llvmpipe (LLVM 15.0.6, 256 bits)", 64 * gib);
    const Device intel = gpu("Mesa Intel(R) Xe Graphics (TGL GT2)");
    const Device nvidia = gpu("NVIDIA GeForce RTX 3060/PCIe/SSE2", 12 * gib);
    CHECK(choose_device(std::vector{software, intel}, {}) == 1);
    CHECK(choose_device(std::vector{intel, nvidia, software}, {}) == 1);
    CHECK(choose_device(std::vector{nvidia, nvidia}, {}) == 0);
    CHECK(choose_device(std::vector{gpu("an old card", gib, false), software}, {}) == 1);
    CHECK(choose_device(std::vector{intel, nvidia}, 0) == 0);
}

TEST_CASE("processes on one machine take its cards in turn, and never the software renderer") {
    const Device card = gpu("NVIDIA H100", 80 * gib);
    const std::vector devices{gpu("llvmpipe (LLVM 15.0.6, 256 bits)", 640 * gib), card, card, card};
    for (const auto& [turn, number] : {std::pair{0, 1U}, {1, 2U}, {2, 3U}, {3, 1U}}) {
        CHECK(choose_device(devices, {}, turn) == number);
    }
    CHECK(choose_device(devices, 3, 1) == 3);
}

TEST_CASE("a device that does not exist is refused with those that do") {
    const std::vector devices{gpu("first"), gpu("second")};
    CHECK(refusal([&] { return choose_device(devices, 2); }) ==
          "--device: there is no device 2; found 0: first; 1: second");
}

TEST_CASE("a card that OpenGL does not reach gets advice on containers") {
    CHECK_THAT(unreached_card_advice({}, true), mentions("NVIDIA_DRIVER_CAPABILITIES"));
    CHECK_THAT(unreached_card_advice(std::vector{gpu("llvmpipe")}, true), mentions("NVIDIA_DRIVER_CAPABILITIES"));
    CHECK_THAT(unreached_card_advice(std::vector{gpu("llvmpipe"), gpu("NVIDIA H100")}, true), is_empty());
    CHECK_THAT(unreached_card_advice(std::vector{gpu("llvmpipe")}, false), is_empty());
}
