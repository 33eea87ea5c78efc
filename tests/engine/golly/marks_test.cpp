#include "formats/opening.hpp"
#include "simulation/simulator/saving.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// Counted from the corner of the box around them.
std::vector<std::array<Index, 3>> marked_cells(const std::string& rle) {
    const io::Pattern pattern = io::read_pattern("cells", rle);
    std::vector<std::array<Index, 3>> cells;
    pattern.for_each_run([&](const io::Run& run) {
        for (Index x = run.first.x; x < run.first.x + run.length; ++x) {
            cells.push_back({x - pattern.occupied.origin.x, run.first.y - pattern.occupied.origin.y, run.state});
        }
    });
    return cells;
}

class Marking : public Opening {
public:
    [[nodiscard]] std::string rle_of(const Simulator& simulator) const {
        save_cells(simulator.engine(), 0, path("ours.rle"));
        return read("ours.rle");
    }
};

} // namespace

TEST_CASE_METHOD(Marking, "soups of History and Super end as in Golly 5, state for state") {
    const std::string name =
        GENERATE("life-history", "life-super", "hexagonal-super", "diamond-history", "isotropic-super");
    const EngineKind kind = GENERATE(EngineKind::reference, EngineKind::cpu, EngineKind::hashlife);
    INFO(name << " on " << to_string(kind));
    Simulator simulator(resolve({.file = data_path("marks/" + name + ".rle")}), {kind}, context);
    simulator.advance(3);
    const std::string expected = read_file(data_path("marks/" + name + "-after-3.rle"));
    CHECK((marked_cells(rle_of(simulator)) == marked_cells(expected)));
    CHECK((io::read_pattern("ours", read("ours.rle")).rule == io::read_pattern("Golly's", expected).rule));
    CHECK_THAT(read("ours.rle"), !mentions("@RULE"));
}

TEST_CASE_METHOD(Marking, "a glider dies at a wall, and passes it under a rule without marks") {
    const std::string text = "x = 12, y = 8, rule = LifeHistory\n.A$2.A$3A5$12F!";
    Simulator walled = open_bytes(text);
    walled.advance(60);
    CHECK(walled.engine().bounds().size == Size{12, 8});
    Simulator plain = open_bytes(text, {{"rule", "Life", ""}});
    plain.advance(60);
    CHECK(plain.engine().population()[0] == 5);
    CHECK(plain.engine().bounds().origin == Point{15, 15});
    CHECK_THAT(plain.notices().back(), mentions("has walls"));
    CHECK_THAT(refusal([&] { return open_bytes(text, {{"rule", "R2,C2,S3-5,B4History", ""}}); }),
               mentions("can honor"));
}

TEST_CASE_METHOD(Marking, "marks survive every kind of file, and another rule keeps just the live cells") {
    Simulator simulator =
        open_bytes("x = 6, y = 3, rule = LifeSuper\n.I2.DP$2.I$3I!", {{"edges", GENERATE("wrap", "infinite"), ""}});
    simulator.advance(9);
    const auto expected = marked_cells(rle_of(simulator));
    save_checkpoint(simulator, path("a.clife"));
    save_picture(simulator, simulator.view(), path("a.png"));
    save_cells(simulator.engine(), 0, path("a.mc"));
    for (const char* name : {"a.clife", "a.png", "a.mc"}) {
        INFO(name);
        CHECK((marked_cells(rle_of(open(name))) == expected));
        CHECK(open(name, {{"rule", "Life", ""}}).engine().population()[0] == 5);
    }
    simulator.set("rule", "Life");
    CHECK(simulator.engine().population()[0] == 5);
    CHECK_THAT(simulator.warnings().back(), mentions("are dead now"));
}
