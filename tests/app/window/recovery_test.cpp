#include "app/window/desk.hpp"

#include <random>
#include <set>
#include <sstream>

using namespace chromalife;
using namespace chromalife::test;

namespace {

constexpr const char* empty_world = "--size 100x75 --density 0 --zoom 4 --paused --no-ui";

class Risky : public Desk {
public:
    /// Of 21 cells, apart from all others.
    void dab(int number) const {
        xdotool(fmt::format("mousemove --window $w {} {} click 1", 22 + number % 12 * 32, 22 + number / 12 * 32));
    }
    /// In each of the files that are kept, which must all open.
    [[nodiscard]] std::multiset<int> kept_dabs(const std::string& folder = "../state/chromalife") const {
        std::istringstream counts(run(fmt::format("shopt -s nullglob; for file in {}/*.clife; do chromalife run $file "
                                                  "-n 0 >../one; cut -d' ' -f3 ../one; done",
                                                  folder)));
        std::multiset<int> dabs;
        for (int cells = 0; counts >> cells;) {
            CHECK(cells % 21 == 0);
            dabs.insert(cells / 21);
        }
        return dabs;
    }
    void kill(const char* signal) const {
        run(fmt::format("kill -{} $(cat ../pid)", signal));
        REQUIRE(eventually([&] { return !read("../status").empty(); }));
    }
};

} // namespace

TEST_CASE_METHOD(Risky, "work opens after kills at random moments, and no window harms another's") {
    std::mt19937 dice(8);
    std::multiset<int> earlier;
    for (int round = 1; round <= 3; ++round) {
        open(empty_world);
        const int certain = 20 * round;
        for (int number = 0; number < certain; ++number) {
            dab(number);
        }
        REQUIRE(eventually([&] { return kept_dabs().contains(certain); }));
        const int more = static_cast<int>(dice() % 15);
        for (int number = 0; number < more; ++number) {
            dab(certain + number);
            std::this_thread::sleep_for(std::chrono::milliseconds(dice() % 150));
        }
        kill("KILL");
        const std::multiset<int> now = kept_dabs();
        REQUIRE(std::ssize(now) == round);
        CHECK(std::ranges::includes(now, earlier));
        CHECK(*now.rbegin() >= certain);
        earlier = now;
    }
}

TEST_CASE_METHOD(Risky,
                 "a signal saves the work without the working directory, and waits where nothing can be written") {
    // A folder that is gone is as good as a read-only one, and stops root too.
    const std::string in_lost_folder = "mkdir lost; cd lost; rmdir ../lost;";
    SECTION("with a folder for state") {
        open(empty_world, fmt::format("sh -c '{} exec \"$@\"' sh", in_lost_folder));
        dab(0);
        REQUIRE(lights_up(16 * 21));
        kill("TERM");
        CHECK(kept_dabs() == std::multiset{1});
    }
    SECTION("without") {
        open(empty_world,
             fmt::format("XDG_STATE_HOME=/dev/null TMPDIR=/proc sh -c '{} exec \"$@\"' sh", in_lost_folder));
        dab(0);
        REQUIRE(lights_up(16 * 21));
        run("kill $(cat ../pid)");
        REQUIRE(logs("quit again"));
        xdotool("key n");
        CHECK(title_shows("gen 1 "));
        CHECK(eventually([&] { return attempt("kill $(cat ../pid)").status != 0; }));
    }
}
