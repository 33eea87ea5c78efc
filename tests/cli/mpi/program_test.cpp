#include "support/catch.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

using namespace chromalife::test;
using nlohmann::json;

namespace {

class Job : public Shell {
public:
    [[nodiscard]] static std::string on(int processes) {
        return fmt::format("{}mpirun -n {} chromalife-mpi", lenient_open_mpi, processes);
    }

    [[nodiscard]] std::string checksum(const std::string& program, const std::string& arguments) const {
        return json::parse(run(program + " run --json --checksum " + arguments))["checksum"];
    }

    /// Starts a long run on three processes, and does that once it has saved. $first and $last are two of them.
    [[nodiscard]] Outcome interfere(const std::string& action) const {
        return attempt(fmt::format("{} run {} -n 1e12 -o a.clife --autosave 0.1 & "
                                   "until [ -e a.clife ]; do kill -0 $! || exit 99; sleep 0.02; done; "
                                   "pgrep -P $! > pids; first=$(head -1 pids); last=$(tail -1 pids); {}; wait $!",
                                   on(3), world, action));
    }

    void check_checkpoint() const {
        const json saved = json::parse(run("chromalife run a.clife -n 0 --engine cpu --json --checksum"));
        CHECK(saved["generation"] > 0);
        CHECK(saved["checksum"] == checksum("chromalife", world + " -n " + saved["generation"].dump()));
    }

    std::string world = "--size 200x701 --seed 4 --rain 99 --red-rule 345/2/4 --engine cpu";
};

} // namespace

TEST_CASE_METHOD(Job, "the checksum is that of a single process, for one to five") {
    const std::string expected = checksum("chromalife", world + " -n 700");
    for (int processes = 1; processes <= 5; ++processes) {
        const json summary = json::parse(run(on(processes) + " run --json --checksum -n 700 " + world));
        CHECK(summary["checksum"] == expected);
        CHECK(summary["processes"] == processes);
        CHECK((summary["halo_bytes_per_generation"] > 0) == (processes > 1));
    }
}

TEST_CASE_METHOD(Job,
                 "so it is on the gpu engine, in a volume, with a wide radius, and from shaped soups and patterns") {
    write("gun.rle",
          "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!");
    const std::string arguments =
        GENERATE("--size 140x300 --engine gpu", "--preset worms --size 200x150", "--rule 3D4..9/5..7 --size 20x20x31",
                 "--size 60x23 --density 0.5 --rule R9,C0,M1,S100-230,B120-190",
                 "--size 90 --symmetry octo --scale 2 --rule R2,C3,S8-13,B10-12", "gun.rle --size 60x40 --edges dead");
    INFO(arguments);
    const std::string all = "--engine cpu --seed 1 -n 40 " + arguments;
    CHECK(checksum(on(4), all) == checksum("chromalife", all));
}

TEST_CASE_METHOD(Job, "files are those of a single process, also under keyframes that need a new engine") {
    write("a.toml", "size = '150x301'\nseed = 3\n[[keyframe]]\ngeneration = 9\nv1 = 0.8\n"
                    "[[keyframe]]\ngeneration = 13\nrule = 'R2,C3,S8-13,B10-12'\n");
    const std::string arguments =
        " run ../a.toml --engine cpu -n 20 --every 10 -o a.clife -o a.csv -o 'a{generation}.png' "
        "--save-cells c.npy --save-trails t.npy --zoom 0.25 --frame 64x80";
    CHECK(run("mkdir one; cd one; chromalife" + arguments) == run("mkdir three; cd three; " + on(3) + arguments));
    run("test -s one/a000020.png; diff -r one three");
}

TEST_CASE_METHOD(Job, "a checkpoint resumes on any number of processes, or on none") {
    run(on(2) + " run -n 30 -o a.clife " + world);
    run(on(5) + " run a.clife -n 30 --engine cpu -o a.clife");
    CHECK(checksum("chromalife", "a.clife -n 30 --engine cpu") == checksum("chromalife", world + " -n 90"));
}

TEST_CASE_METHOD(Job, "bad input is reported once, with status 2") {
    write("later.toml", "[[keyframe]]\ngeneration = 999\nedges = 'klein'\n");
    write("cut.clife", run("chromalife run --size 300 --engine cpu -n 1 -o a.clife >/dev/null; head -c 30000 a.clife"));
    const auto [arguments, message] = GENERATE(table<std::string, std::string>({
        {"bench", "one command"},
        {"run -n 1 --sed 1", "did you mean --seed"},
        {"run -n 1 --until-stable", "--until-stable cannot be spread"},
        {"run -n 1 --engine cpu --size 1048576", "a part of 1048576x349589 needs"},
        {"run -n 1 --engine cpu later.toml", "processes is not for twisted or shifted edges (--edges klein)"},
        {"run -n 1 --engine cpu cut.clife", "cut short"},
    }));
    // Open MPI 5 always adds a block between dashes, and may complain of a network that is not needed here.
    const std::string without_mpis = "2>all; status=$?; sed '/^-----/,/^-----/d' all >&2; exit $status";
    CHECK_THAT(refused(fmt::format("OMPI_MCA_btl=^tcp {} {} {}", on(3), arguments, without_mpis)), mentions(message));
}

TEST_CASE_METHOD(Job, "a signal to the launcher or to any one process gives a checkpoint") {
    const auto [action, status] = GENERATE(table<std::string, int>({
        {"kill -USR1 $!", 138},
        {"kill -TERM $first", 143},
        {"kill -INT $last", 130},
    }));
    const Outcome outcome = interfere(action);
    CHECK(outcome.status == status);
    CHECK(outcome.out.substr(0, outcome.out.find(':')) ==
          "generation " + json::parse(run("chromalife run a.clife -n 0 --engine cpu --json"))["generation"].dump());
    check_checkpoint();
}

TEST_CASE_METHOD(Job, "killing one process ends them all, and the last autosave opens") {
    CHECK(interfere(GENERATE("kill -KILL $first", "kill -KILL $last")).status == 137);
    CHECK_THAT(run("ps -o stat= -p $(paste -sd, pids) | grep -v Z || true"), is_empty());
    check_checkpoint();
}
