#include "app/editor/workbench.hpp"
#include "core/base/stopwatch.hpp"
#include "simulation/simulator/checksum.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <csignal>
#include <thread>

using namespace chromalife;
using namespace chromalife::test;
using namespace chromalife::editor;

namespace {

class Doodler : public Workbench {
public:
    /// Runs the window's loop until something holds.
    [[nodiscard]] bool eventually(const std::function<bool()>& claim) {
        for (const Stopwatch waited; waited.seconds() < 40;
             std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
            controller.keep_work();
            if (claim()) {
                return true;
            }
        }
        return false;
    }
    [[nodiscard]] bool comes_to_be_kept() {
        return eventually(
            [&] { return !kept().empty() && checksum(opened(kept()[0]).engine()) == checksum(engine()); });
    }
};

/// While it lasts no file can grow past some bytes, as on a disk that is full.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    rlimit before_{};
    void (*handler_)(int);
};

} // namespace

TEST_CASE_METHOD(Doodler, "a drawing reaches the disk by itself, with its picture, and comes back if it is removed") {
    SECTION("on a soup") {
        session.set("density", "0.4");
    }
    SECTION("on a picture") {
        run("convert -size 100x100 plasma: picture.png");
        session.open({.file = path("picture.png")});
    }
    go_to(5);
    drag({40, 40}, {90, 90});
    REQUIRE(comes_to_be_kept());
    CHECK_THAT(run("chromalife info " + kept()[0].string()), mentions("journal"));
    CHECK(eventually([&] { return std::filesystem::exists(io::picture_beside(kept()[0])); }));
    drag({140, 40}, {190, 90});
    CHECK(comes_to_be_kept());
    CHECK(kept().size() == 1);
    run("rm -r ../state");
    CHECK(comes_to_be_kept());
}

TEST_CASE_METHOD(Doodler, "two windows that draw at once each keep their own, and saving one spares the other's") {
    Simulator other(settings_of("size=50 density=0"), {EngineKind::cpu}, context);
    EditSession other_session(other, messages, path(), session.autosave.folder());
    Toolbox other_tools(other_session);
    other_tools.press({10, 10}, Tool::brush, false);
    other_tools.release();
    drag({40, 40}, {90, 90});
    const auto kept_worlds = [&] {
        std::set<std::string> worlds;
        std::ranges::for_each(kept(), [&](const auto& file) { worlds.insert(checksum(opened(file).engine())); });
        return worlds;
    };
    CHECK(eventually([&] {
        other_session.autosave.update({.frame = Autosave::picture_size});
        return kept_worlds() == std::set{checksum(engine()), checksum(other.engine())};
    }));
    press("Ctrl+S");
    press("Q");
    CHECK(kept_worlds() == std::set{checksum(other.engine())});
}

TEST_CASE_METHOD(Doodler, "a journal takes flags as the checkpoint that it stands for does") {
    drag({40, 40}, {300, 200});
    go_to(6);
    session.set("v1", "0.5");
    REQUIRE(comes_to_be_kept());
    run(fmt::format("cp {} journal.clife", kept()[0].string()));
    press("Ctrl+S");
    const auto checksum_of = [&](const std::string& file) {
        return run(fmt::format("chromalife run {} --rule B36/S23 -n 5 --checksum", file));
    };
    CHECK(checksum_of("journal.clife") == checksum_of("chromalife-000006.clife"));
    CHECK_THAT(refused("chromalife run journal.clife --seed 9 -n 0"), mentions("is a journal"));
}

TEST_CASE_METHOD(Doodler, "quitting keeps the world as it is, and the drawing that it came from") {
    drag({40, 40}, {300, 200});
    const std::string drawn = checksum(engine());
    go_to(40);
    const std::string ash = checksum(engine());
    press("Q");
    CHECK(controller.has_quit());
    CHECK(run("ls").empty());
    REQUIRE(kept().size() == 1);
    CHECK_THAT(said, mentions(kept()[0].string()));
    session.open({.file = kept()[0]});
    CHECK_FALSE(simulator.replay_end());
    CHECK(checksum(engine()) == ash);
    press("Ctrl+R");
    CHECK(checksum(engine()) == drawn);
}

TEST_CASE_METHOD(Doodler, "every drawing that something replaced is kept, and an undone stroke is not") {
    std::set<std::string> drawings;
    for (const char* key : {"R", "Delete", "Ctrl+N", "R", "B", "Delete"}) {
        press("N");
        drag({40, 40}, {50.0 + 20 * static_cast<double>(drawings.size()), 90});
        REQUIRE(comes_to_be_kept());
        drag({40, 300}, {300, 300});
        press("Ctrl+Z");
        drawings.insert(checksum(engine()));
        press(key);
    }
    press("Q");
    std::set<std::string> found;
    std::ranges::for_each(kept(), [&](const auto& file) { found.insert(checksum(opened(file).engine())); });
    CHECK(found == drawings);
}

TEST_CASE_METHOD(Doodler, "nothing that is done amid a replay, or erases all, costs the drawing its file") {
    session.history.is_on_show = true;
    drag({40, 40}, {90, 90});
    simulator.advance(20);
    drag({40, 300}, {300, 300});
    const std::string drawn = checksum(engine());
    REQUIRE(comes_to_be_kept());
    const auto go_halfway_back = [&] {
        simulator.advance(2);
        session.set("v0", "0.5");
        REQUIRE(session.history.undo());
        simulator.replay(5);
    };
    SECTION("saving") {
        go_halfway_back();
        controller.handle(KeyPress{"Ctrl+S"});
        CHECK_THAT(said, mentions("still being replayed"));
    }
    SECTION("canceling") {
        go_halfway_back();
        player.cancel_replay();
    }
    SECTION("a rule") {
        go_halfway_back();
        session.set("rule", "B2/S");
    }
    SECTION("erasing") {
        press("Ctrl+A");
        press("Delete");
    }
    controller.handle(KeyPress{"Q"});
    CHECK(std::ranges::any_of(kept(), [&](const std::filesystem::path& file) {
        Simulator other = opened(file);
        other.return_to(other.now().at(std::min<std::int64_t>(20, other.generation())));
        other.replay();
        return checksum(other.engine()) == drawn;
    }));
}

TEST_CASE_METHOD(Doodler, "an undone setting reaches the disk too") {
    drag({40, 40}, {300, 200});
    session.set("rule", "B2/S");
    go_to(3);
    REQUIRE(comes_to_be_kept());
    press("Ctrl+Z");
    CHECK(comes_to_be_kept());
}

TEST_CASE_METHOD(Doodler, "changed settings are kept, unless a file has taken over") {
    session.set("speed", "5");
    session.set("zoom", "3");
    SECTION("ways of looking do not count") {}
    SECTION("a checkpoint") {
        session.set("v1", "0.5");
        REQUIRE(eventually([&] { return !kept(".toml").empty(); }));
        press("Ctrl+S");
    }
    SECTION("through a new soup and past another scene") {
        session.set("palette", "ember");
        go_to(3);
        session.set("v1", "0.5");
        press("R");
        const Settings settings = simulator.settings();
        session.open({.settings = {{"size", "20"}}});
        press("Q");
        REQUIRE(kept(".toml").size() == 1);
        CHECK(resolve({.file = kept(".toml")[0]}).settings == settings);
        run("rm -r ../state");
    }
    press("Q");
    CHECK(kept(".toml").empty());
}

TEST_CASE_METHOD(Doodler, "a drawing is still kept once its world has had more changes than a file holds") {
    drag({40, 40}, {300, 200});
    session.history.hold(true);
    for (int change = 0; change < 20'000; ++change) {
        simulator.set("v1", change % 2 == 0 ? "0.1" : "0.2");
    }
    session.history.hold(false);
    drag({40, 300}, {300, 300});
    SECTION("while it runs") {
        CHECK(comes_to_be_kept());
    }
    SECTION("on quitting") {
        press("Q");
        CHECK(checksum(opened(kept().at(0)).engine()) == checksum(engine()));
    }
}

TEST_CASE_METHOD(Doodler, "a full disk is told of once, harms nothing that was kept, and is got over") {
    drag({40, 40}, {90, 90});
    REQUIRE(comes_to_be_kept());
    const std::string first = checksum(engine());
    {
        const FullDisk full(100);
        drag({140, 40}, {190, 90});
        CHECK(eventually([&] { return !said.empty(); }));
        const std::string told = said;
        press("Q");
        CHECK_THAT(told, mentions("your work is not being kept"));
        CHECK(std::ranges::count(told, '\n') == 1);
        CHECK_THAT(said, mentions("quit again"));
        CHECK_FALSE(controller.has_quit());
        CHECK(checksum(opened(kept().at(0)).engine()) == first);
    }
    CHECK(comes_to_be_kept());
    CHECK(run("ls -A . ../state/chromalife | grep -c tmp || true") == "0\n");
}

TEST_CASE_METHOD(Doodler, "where the folder for state cannot be made, quitting saves into the working directory") {
    write("../state", "a file in the way");
    drag({40, 40}, {90, 90});
    press("Q");
    CHECK(controller.has_quit());
    CHECK_THAT(run("chromalife run *.clife -n 0 --checksum"), mentions(checksum(engine())));
}

TEST_CASE_METHOD(Doodler, "pruning goes by age and number, and spares the last hour and all strangers") {
    run("mkdir -p ../state/chromalife; cd ../state/chromalife; "
        "for n in $(seq 100 204); do touch -d \"-$n minutes\" 2020-01-01-000$n-00000000.{toml,png}; done; "
        "for n in $(seq 100 209); do touch 2020-01-01-000$n-11111111.clife; done; "
        "touch -d '-31 days' 2020-01-01-000000-22222222.clife notes.toml .chromalife-0000aaaa.tmp; "
        "touch .chromalife-0000bbbb.tmp");
    io::prune_recent_work(session.autosave.folder());
    CHECK(kept().size() == 110);
    REQUIRE(kept(".toml").size() == 100);
    CHECK(kept(".toml").back().filename() == "2020-01-01-000199-00000000.toml");
    CHECK(run("cd ../state/chromalife; ls *.png | wc -l; ls -A | grep -v ^2020") ==
          "100\n.chromalife-0000bbbb.tmp\nnotes.toml\n");
}
