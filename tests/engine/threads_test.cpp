#include "engine/cells/cpu/threads.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"
#include "system/platform/cgroups_linux.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE("a job gets as many threads as its work warrants, unless their number was given") {
    const auto threads = [](const cpu::Threads& allowed, const char* settings, int generations) {
        const World world = world_of(settings);
        const auto updates = static_cast<double>(channel_count * world.size.cells() * generations);
        return allowed.for_work(updates * cpu::step_work(world.rules[0]));
    };
    const cpu::Threads automatic{.most = 8, .is_asked_for = false};
    CHECK(threads(automatic, "size=960x540", 32) == 1);
    CHECK(threads(automatic, "size=2048", 32) == 3);
    CHECK(threads(automatic, "size=2048", 1) == 1);
    CHECK(threads(automatic, "size=2048 rule=B2-a/S12", 32) == 8);
    CHECK(threads(automatic, "size=4096 rule=5,34,45,34,58", 1) == 7);
    CHECK(threads(automatic, "size=1048576", 32) == 8);
    CHECK(threads({.most = 5, .is_asked_for = true}, "size=960x540", 4) == 5);
    CHECK(threads({.most = 5, .is_asked_for = true}, "size=8", 1) == 1);
    CHECK(automatic.for_work(channel_count * 960 * 540 * cpu::fold_work(1)) == 1);
    CHECK(automatic.for_work(channel_count * 4096 * 4096 * cpu::fold_work(1)) == 5);
}

TEST_CASE("a quota lowers the threads to the cores that it pays for") {
    CHECK(cpu::threads_within(64, std::nullopt) == 64);
    CHECK(cpu::threads_within(64, 2) == 2);
    CHECK(cpu::threads_within(64, 2.5) == 3);
    CHECK(cpu::threads_within(64, 0.1) == 1);
    CHECK(cpu::threads_within(4, 1e12) == 4);
}

TEST_CASE_METHOD(Shell, "the tightest limit of a control group or its ancestors counts, in version 2") {
    const platform::Cgroups groups{path("membership"), path()};
    run("mkdir -p a/b; echo 0::/a/b > membership; echo 'max 100000' > a/b/cpu.max; echo max > a/b/memory.max");
    CHECK_FALSE(groups.cpu_quota());
    CHECK_FALSE(groups.free_memory());
    run("echo '150000 100000' > a/cpu.max; echo '200000 50000' > cpu.max; echo 9000 > a/memory.max");
    CHECK(groups.cpu_quota() == 1.5);
    CHECK(groups.free_memory() == 9000);
    run("cd a/b; echo 5000 > memory.high; echo 3000 > memory.current; echo 'inactive_file 1000' > memory.stat");
    CHECK(groups.free_memory() == 3000);
}

TEST_CASE_METHOD(Shell, "in version 1, a container's limits are found though its group's folder is not mounted") {
    const platform::Cgroups groups{path("membership"), path()};
    write("membership", "5:cpuset:/other\n4:memory:/docker/1\n3:cpu,cpuacct:/docker/1\n0::/\n");
    run("mkdir -p cpu/other memory; echo 100000 | tee cpu/{.,other}/cpu.cfs_period_us; "
        "echo 1000 > cpu/other/cpu.cfs_quota_us; echo -1 > cpu/cpu.cfs_quota_us");
    CHECK_FALSE(groups.cpu_quota());
    run("echo 200000 > cpu/cpu.cfs_quota_us; cd memory; echo 9000 > memory.limit_in_bytes; "
        "echo 1000 > memory.usage_in_bytes");
    CHECK(groups.cpu_quota() == 2);
    CHECK(groups.free_memory() == 8000);
}
