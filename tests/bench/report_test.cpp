#include "bench/report.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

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

} // namespace

TEST_CASE("the table and the plot say what ran, on what, and how") {
    const Report report = report_with(1.05);
    for (const std::string& text : {to_table(report), to_svg(report)}) {
        CHECK_THAT(text, mentions("chromalife 1.2.3") && mentions("4.6 Q 7") && mentions("rule B36/S23"));
    }
    CHECK_THAT(to_table(report), mentions("4x128"));
    CHECK_THAT(to_svg(report), mentions(">no trails<"));
}

TEST_CASE("runs that differ by much bring a warning") {
    CHECK_THAT(noise_warning(report_with(1.05)), is_empty());
    CHECK_THAT(noise_warning(report_with(1.5)), mentions("2 of 2 rows"));
    CHECK_THAT(to_svg(report_with(1.5)), mentions("noisy"));
    CHECK_THAT(to_json(report_with(1.5)), mentions(R"("noisy":true)"));
}

TEST_CASE("a plot has no line for an engine that it lacks, or for a single size, since ImageMagick rejects those") {
    Report report = report_with(1.5);
    const std::string svg = to_svg(report);
    REQUIRE_THAT(svg, mentions("<polyline points='16.8,"));
    CHECK(svg.find("<polyline") == svg.rfind("<polyline"));
    report.rows.resize(1);
    CHECK_THAT(to_svg(report), mentions("<circle") && !mentions("<polyline"));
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
