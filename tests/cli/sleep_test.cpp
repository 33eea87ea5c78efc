#include "support/catch.hpp"
#include "support/shell.hpp"

#include <nlohmann/json.hpp>

using namespace chromalife::test;
using nlohmann::json;

TEST_CASE_METHOD(Shell, "a run sleeps by default, to the same checksum, and counts only the updates that it made") {
    const std::string command =
        "chromalife run --json --checksum --seed 1 --engine cpu --size 512 --density 0.04 -n 3001 ";
    const json asleep = json::parse(run(command));
    const json awake = json::parse(run(command + "--sleep off"));
    const auto share_counted = [](const json& summary) {
        return summary["cell_updates_per_second"].get<double>() * summary["seconds"].get<double>() /
               (3001.0 * 3 * 512 * 512);
    };
    CHECK(asleep["checksum"] == awake["checksum"]);
    CHECK(share_counted(asleep) < 0.5);
    CHECK(std::abs(share_counted(awake) - 1) < 1e-9);
}

TEST_CASE_METHOD(Shell, "bench sleeps only in the mode settled, where skipped cells are not updates") {
    const json rows =
        json::parse(run("chromalife bench --size 512 --engine cpu --mode cells,settled --json 2>/dev/null"))["results"];
    REQUIRE(rows.size() == 2);
    const auto share_counted = [](const json& row) {
        return row["cell_updates_per_second"].get<double>() / row["generations_per_second"].get<double>() /
               (3 * 512 * 512);
    };
    CHECK(std::abs(share_counted(rows[0]) - 1) < 1e-9);
    CHECK(share_counted(rows[1]) < 0.2);
    CHECK(rows[1]["verified"] == true);
}

TEST_CASE_METHOD(Shell, "a pattern in one channel costs one channel, and sleeps from the start") {
    write("r.rle", "b2o$2o$bo!");
    const auto channels_stepped = [&](const std::string& flags, double cells) {
        const json summary = json::parse(run("chromalife run --json --red r.rle --engine gpu --fuse 1 " + flags));
        return summary["cell_updates_per_second"].get<double>() * summary["seconds"].get<double>() / cells /
               summary["generation"].get<double>();
    };
    CHECK(channels_stepped("--size 128 -n 3000", 128 * 128) < 1.01);
    CHECK(channels_stepped("--size 1024 -n 300 --trail off", 1024 * 1024) < 0.2);
}
