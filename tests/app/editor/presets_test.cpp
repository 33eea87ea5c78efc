#include "app/editor/workbench.hpp"
#include "simulation/simulator/checksum.hpp"

#include <cstdlib>

using namespace chromalife;
using namespace chromalife::test;
using namespace chromalife::editor;

namespace {

/// With the same folder for settings as its shell has.
class Collector : public Workbench {
public:
    Collector() { setenv("XDG_CONFIG_HOME", (path().parent_path().parent_path() / "settings").c_str(), 1); }
};

} // namespace

TEST_CASE_METHOD(Collector, "a look is kept under a name, and is found by the window, --preset and presets") {
    simulator.open({.preset = "bosco", .settings = {{"size", "64"}}});
    session.set("palette", "ember");
    controller.shelf.save(" Grüne Glut ", frame());
    CHECK(simulator.preset() == "Grüne Glut");
    CHECK(!controller.shelf.is_changed());
    CHECK(controller.shelf.entries().front().preset.name == "Grüne Glut");
    CHECK(resolve({.preset = "grüne glut"}).settings == simulator.settings());
    CHECK_THAT(run("chromalife presets"), mentions("Grüne Glut"));
    run("chromalife run --preset 'Grüne Glut' -n 1 --engine cpu; test -s ../settings/chromalife/presets/*.png");

    press("R");
    controller.handle(WheelTurn{2});
    CHECK_FALSE(controller.shelf.is_changed());
    session.set("v1", "0.9");
    CHECK(controller.shelf.is_changed());
}

TEST_CASE_METHOD(Collector, "a preset as 0.3.0 kept it, a scene of version 4 beside its picture, opens by its name") {
    run("mkdir -p ../settings/chromalife/presets");
    write("../settings/chromalife/presets/old.toml", read_file(data_path("samples/v4.toml")));
    write("../settings/chromalife/presets/old.png", read_file(data_path("samples/v4.png")));
    CHECK(controller.shelf.entries().front().preset.name == "old");
    CHECK_THAT(run("chromalife run --preset old -n 30 --checksum"), mentions("b84d7f8c4b0334a1f8a802289b9d1a69"));
}

TEST_CASE_METHOD(Collector,
                 "a name that is a path or a built-in preset's is refused, and a broken preset hides no other") {
    for (const char* name : {"", "../up", "a/b", ".hidden", "a,b", "Bosco"}) {
        CHECK_THAT(refusal([&] { controller.shelf.save(name, frame()); }), mentions("name"));
    }
    controller.shelf.save("good", frame());
    write("../settings/chromalife/presets/bad.toml", "v1 = ");
    write("../settings/chromalife/presets/sand.toml", "size = 3\ndensity = 1");
    const Outcome listed = attempt("chromalife presets");
    CHECK_THAT(listed.out, mentions("good") && !mentions("bad.toml"));
    CHECK_THAT(listed.err, mentions("bad.toml:1"));
    INFO("a preset that was kept before its name was built in");
    CHECK_THAT(run("chromalife run --preset sand -n 0 --engine cpu"), mentions(": 9 red"));
    CHECK_THAT(listed.out, !mentions("dunes"));
    CHECK_THAT(refused("chromalife run --preset god -n 0"), mentions("did you mean 'good'"));
}

TEST_CASE_METHOD(Collector, "the keys for the next and the previous scene go through the presets as they are shown") {
    simulator.open({.preset = controller.shelf.entries().front().preset.name});
    press("PgDn");
    CHECK(simulator.preset() == controller.shelf.entries()[1].preset.name);
    press("PgUp");
    press("PgUp");
    CHECK(simulator.preset() == controller.shelf.entries().back().preset.name);
}

TEST_CASE_METHOD(Collector, "a kept look starts from the cells that were drawn") {
    const std::string start = GENERATE("", "rule=WireWorld", "edges=infinite");
    simulator.start_soup(settings_of("size=100 density=0 " + start));
    drag({40, 40}, {90, 90});
    const Box box = engine().bounds();
    const auto cells = [&] {
        std::vector<std::uint8_t> states(box.size.cells());
        engine().read_cells(0, box, states);
        return states;
    };
    const std::vector<std::uint8_t> drawn = cells();
    controller.shelf.save("drawn", frame());
    session.open({.preset = "drawn"});
    CHECK(cells() == drawn);
    CHECK(engine().population()[0] > 0);
}

TEST_CASE_METHOD(Collector, "Keep holds strokes on a dense world, and Ctrl+R finds them once it is opened") {
    simulator.start_soup(settings_of("size=400 seed=3"));
    go_to(GENERATE(0, 7));
    drag({40, 40}, {300, 200});
    const std::string drawn = checksum(engine());
    go_to(30);
    session.set("v0", "0.5");
    REQUIRE(controller.shelf.save("dense", frame()));
    CHECK_THAT(said, !mentions("without these cells"));
    session.open({.preset = "dense"});
    await_replay();
    CHECK(checksum(engine()) == drawn);
    CHECK(simulator.world().v0 == 0.5F);
    CHECK_FALSE(controller.shelf.is_changed());
    go_to(20);
    press("Ctrl+R");
    CHECK(checksum(engine()) == drawn);
}

TEST_CASE_METHOD(Collector, "Keep replaces a preset only once the user has agreed") {
    REQUIRE(controller.shelf.save("mine", frame()));
    session.set("v1", "0.9");
    CHECK_FALSE(controller.shelf.save("Mine ", frame()));
    CHECK(resolve({.preset = "mine"}).settings.world.v1 == 0.3F);
    CHECK(controller.shelf.save("Mine ", frame(), true));
    CHECK(resolve({.preset = "mine"}).settings.world.v1 == 0.9F);
}
