// This program links no OpenGL.
#include "simulation/simulator/backends.hpp"
#include "simulation/simulator/checksum.hpp"
#include "support/catch.hpp"
#include "support/pictures.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE("a simulator runs a scene and takes its plain picture with just the host's engines") {
    Backends backends(host_backends());
    Simulator simulator(settings_of("size=70x40"), {}, backends);
    Simulator reference(settings_of("size=70x40"), {EngineKind::reference}, backends);
    simulator.advance(30);
    reference.advance(30);
    CHECK(simulator.engine_options().kind == EngineKind::cpu);
    CHECK(checksum(simulator.engine()) == checksum(reference.engine()));
    const Picture picture(simulator, simulator.view());
    CHECK(picture.pixels.size() == 70 * 40);
    CHECK(std::ranges::count(picture.pixels, Rgb{}) < 70 * 40);
}

TEST_CASE("what a front has not linked is refused by name") {
    Backends backends(host_backends());
    CHECK_THROWS_WITH(Simulator(settings_of("size=20"), {EngineKind::gpu}, backends),
                      mentions("the gpu engine") && mentions("built without"));
    Simulator simulator(settings_of("size=20 frame=64x64"), {}, backends);
    CHECK_THROWS_WITH(Picture(simulator, simulator.view()), mentions("needs OpenGL"));
}
