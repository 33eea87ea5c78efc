#include "cli/bench/report.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"

#include <cmath>
#include <regex>

using namespace chromalife;
using namespace chromalife::bench;
using namespace chromalife::test;

namespace {

/// One engine at two sizes, whose runs took from 0.95 to `slowest` seconds.
Report report_with(double slowest) {
    Report report{
        .version = "1.2.3", .settings = settings_of("rule=B36/S23"), .device = "A <card>", .driver = "4.6 Q 7"};
    for (const Index side : {64, 256}) {
        report.rows.push_back(
            {.engine = EngineKind::gpu,
             .mode = Mode::cells,
             .size = {side, side},
             .timing = {.generations = 100, .seconds = 1, .fastest = 0.95, .slowest = slowest, .runs = 5},
             .method = {.fuse = 4, .strip = 128}});
    }
    return report;
}

/// The gpu is ten times as fast as the cpu at 64, and forty times at 256.
Report race() {
    Report report = report_with(1.05);
    report.rows.clear();
    for (const Mode mode : {Mode::live, Mode::cells}) {
        for (const auto& [side, ratio] : {std::pair{64, 10}, {256, 40}}) {
            for (const EngineKind engine : {EngineKind::gpu, EngineKind::cpu}) {
                const int generations = engine == EngineKind::cpu ? 100 : (mode == Mode::live ? 100 : 300) * ratio;
                report.rows.push_back({engine, mode, {side, side}, {generations, 1, 1, 1, 5}, true});
            }
        }
    }
    report.real_time = {{EngineKind::gpu, Size{20480, 20480}, 75, RealTime::Limit::memory},
                        {EngineKind::cpu, Size{3072, 3072}, 61}};
    return report;
}

} // namespace

TEST_CASE("the table and the plot say what ran, on what, and how") {
    const Report report = report_with(1.05);
    for (const std::string& text : {to_table(report), to_svg(report)}) {
        CHECK_THAT(text, mentions("chromalife 1.2.3") && mentions("4.6 Q 7") && mentions("rule B36/S23"));
    }
    CHECK_THAT(to_svg(report), mentions(">no trails<"));
}

TEST_CASE("every form of the report leads with GPU over CPU, and the largest worlds in real time") {
    const Report report = race();
    const std::string first = "GPU over CPU: 40.0x at 256x256, in color";
    const std::string second = "Largest world at 60 generations a second in color: 20480x20480 on the GPU (limited by "
                               "memory), 3072x3072 on the CPU.";
    CHECK(to_table(report).starts_with(first));
    CHECK(to_markdown(report).starts_with("**" + first));
    for (const std::string& text : {to_table(report), to_markdown(report), to_svg(report)}) {
        CHECK_THAT(text, mentions(first) && mentions(second));
    }
    CHECK_THAT(to_json(report), mentions(R"("gpu_over_cpu":40.0)") && mentions(R"("size":[3072,3072])"));
    CHECK_THAT(to_svg(report),
               mentions(">120x<") && mentions(">world size in cells<") && mentions(">cell updates a second<"));
}

TEST_CASE("the headline calls no software renderer a GPU, and gives no figure of a wrong engine") {
    Report report = race();
    report.software_renderer = true;
    CHECK_THAT(to_table(report),
               !mentions("GPU over") && !mentions("on the GPU") && mentions("Software renderer over"));
    report.rows.front().verified = false;
    CHECK_THAT(headline(report).at(0), mentions("wrong results"));
    CHECK(headline(report).size() == 1);
    CHECK_THAT(to_table(report), mentions("gpu (WRONG)"));
}

TEST_CASE("Markdown has a table, and keeps a device's name as text") {
    CHECK_THAT(to_markdown(race()), mentions("| 256x256 | live  | gpu    | 4.00 k |") && mentions("| -----: |") &&
                                        mentions(R"(A \<card\>)"));
}

TEST_CASE("the search for real time ends on a size that was timed, just below the limit") {
    for (const int dimensions : {2, 3}) {
        for (const double first_guess : {1e3, 1e9, 1e13}) {
            for (const Index memory : {Index{1} << 18, Index{1} << 40}) {
                CAPTURE(dimensions, first_guess, memory);
                const auto cells = [&](Index side) { return std::pow(side, dimensions); };
                // Four times as fast while it is in cache.
                const auto speed = [&](Index side) { return (cells(side) < 1e6 ? 8e9 : 2e9) / cells(side); };
                int tried = 0;
                const RealTimeSide best = find_real_time_side(first_guess, dimensions, [&](Index side) {
                    ++tried;
                    return cells(side) <= static_cast<double>(memory) ? std::optional(speed(side)) : std::nullopt;
                });
                const double most = std::pow(std::min(static_cast<double>(memory), 2e9 / 60), 1.0 / dimensions);
                CHECK(best.generations_per_second == speed(best.side));
                CHECK(static_cast<double>(best.side) <= most + 0.01);
                CHECK(static_cast<double>(best.side) >= 0.7 * most);
                CHECK(best.is_limited_by_memory == (memory < 1 << 20));
                CHECK(tried < 20);
            }
        }
    }
    CHECK(find_real_time_side(1e6, 2, [](Index) { return 59.0; }).side == 0);
}

TEST_CASE("runs that differ by much bring a warning") {
    CHECK_THAT(noise_warning(report_with(1.05)), is_empty());
    CHECK_THAT(noise_warning(report_with(1.5)), mentions("2 of 2 rows"));
    CHECK_THAT(to_svg(report_with(1.5)), mentions("noisy"));
    CHECK_THAT(to_json(report_with(1.5)), mentions(R"("noisy":true)"));
}

TEST_CASE_METHOD(Shell, "a plot that lacks an engine or has a single size can be drawn, and has no line of one point") {
    Report report = report_with(1.5);
    report.rows.resize(GENERATE(1, 2));
    write("plot.svg", to_svg(report));
    CHECK(std::stoi(run("ffmpeg -v error -i plot.svg plot.png; identify -format %k plot.png")) > 2);
    // ImageMagick rejects such a line.
    CHECK_FALSE(std::regex_search(read("plot.svg"), std::regex(R"(points=['"] *[^ '"]* *['"])")));
}

TEST_CASE("the default sizes fill a real GPU as far as its memory goes") {
    constexpr std::int64_t gib = 1 << 30;
    CHECK(default_sides(2, true, 24 * gib) == std::vector<Index>{1024, 4096, 16384});
    CHECK(default_sides(2, true, 6 * gib) == std::vector<Index>{1024, 4096, 8192});
    CHECK(default_sides(2, true, gib) == std::vector<Index>{1024, 4096});
    CHECK(default_sides(2, true, 0) == std::vector<Index>{1024});
    CHECK(default_sides(3, true, 4 * gib) == std::vector<Index>{128, 256});
    CHECK(default_sides(2, false, 0) == std::vector<Index>{512, 2048});
}
