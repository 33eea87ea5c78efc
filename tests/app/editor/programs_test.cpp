#include "app/editor/workbench.hpp"
#include "core/world/parameters.hpp"
#include "support/programs.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

class Programming : public Workbench {
public:
    Programming() {
        write("mine.ca", "rule mine; states 9; param by = 1 in 0..8; if (self) next = self + by;");
        session.set("rule", path("mine.ca").string());
        drag({10, 10}, {10, 10});
    }

    /// As many editors do: by another file, which takes its place.
    void save(const std::string& text) {
        write("mine.new", text);
        std::filesystem::rename(path("mine.new"), path("mine.ca"));
        CHECK(!session.program_files.update());
        CHECK(session.program_files.update());
    }
    [[nodiscard]] int state_after_step() {
        press("N");
        return std::ranges::max(cells_of(engine(), 0));
    }
};

} // namespace

TEST_CASE_METHOD(Programming, "a saved file is reloaded with the cells kept, and the last good program runs on") {
    session.set("set", "by=2");
    REQUIRE(state_after_step() == 3);
    save("rule mine; states 9; param by = 1 in 0..8;\nif (self) next = self + 2 * bye;");
    CHECK_THAT(session.program_files.problem(), mentions("mine.ca:2:29"));
    CHECK(state_after_step() == 5);
    save("rule renamed; states 12; if (self) next = self * 2;");
    CHECK_THAT(session.program_files.problem(), is_empty());
    CHECK(state_after_step() == 10);
    save("rule renamed; states 12; if (self) next = 7;");
    CHECK(state_after_step() == 7);
    go_to(2);
    CHECK(std::ranges::max(cells_of(engine(), 0)) == 5);
}

TEST_CASE_METHOD(Programming, "a parameter outlasts an edit of its program, and its change can be undone") {
    session.set("set", "by=3");
    save("rule mine; states 9; param by = 1 in 0..8; if (self) next = self + 2 * by;");
    CHECK(state_after_step() == 7);
    session.set("set", "by=0");
    press("Ctrl+Z");
    CHECK(simulator.world().parameters == Parameters{{"by", 3}});
}

TEST_CASE_METHOD(Programming, "the pencil draws any state of a program") {
    controller.toolbox.brush_state = 6;
    drag({90, 90}, {90, 90});
    CHECK(std::ranges::max(cells_of(engine(), 0)) == 6);
    CHECK(editor::state_label(simulator.world().rules[0], 6) == "6");
}

TEST_CASE_METHOD(Workbench, "a program that flashes starts paused, and one that only fills space does not") {
    session.set("rule", "rule calm; next = random(2);");
    CHECK(!player.warns_of_strobing());
    session.set("rule", "rule strobe; next = generation & 1;");
    CHECK(player.warns_of_strobing());
}

TEST_CASE_METHOD(Workbench, "a parameter that makes a program flash pauses it, and no preset does so") {
    session.set("rule", "rule blink; param p = 0 in 0..1; next = p ? generation % 2 : self;");
    CHECK(!player.warns_of_strobing());
    session.set("set", "p=1");
    for (const Stopwatch stopwatch; !player.warns_of_strobing() && stopwatch.seconds() < 20;) {
        player.update(0);
    }
    CHECK(player.warns_of_strobing());
    for (const Preset& preset : presets()) {
        if (io::world_of(preset.scene).has_programs()) {
            INFO(preset.name);
            session.open({.preset = preset.name});
            CHECK(!player.warns_of_strobing());
        }
    }
}

TEST_CASE_METHOD(Programming, "a reload tells of cells that it kills, and the next soup is the program's own") {
    controller.toolbox.brush_state = 8;
    drag({90, 90}, {90, 90});
    save("rule mine; states 4; soup 100%;");
    CHECK_THAT(said, mentions("Ctrl+Z brings them back"));
    press("R");
    CHECK(engine().population()[0] == 100 * 100);
}
