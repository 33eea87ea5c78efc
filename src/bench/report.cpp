#include "bench/report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace chromalife::bench {
namespace {

std::string three_digits(double value) {
    return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : (value < 99.95 ? 1 : 0));
}

std::string speedup(const Report& report, const Row& row, EngineKind baseline) {
    const Row* const other = report.find(baseline, row.mode, row.size);
    return other == nullptr || other == &row
               ? "-"
               : three_digits(row.cell_updates_per_second() / other->cell_updates_per_second()) + "x";
}

} // namespace

std::string with_prefix(double value) {
    std::size_t prefix = 0;
    for (; value >= 999.5 && prefix < 4; ++prefix) {
        value /= 1000;
    }
    return three_digits(value) + std::array{"", " k", " M", " G", " T"}[prefix];
}

std::string to_table(const Report& report) {
    const auto copies = [](double bandwidth) {
        return bandwidth > 0 ? fmt::format(", copies {}B/s", with_prefix(bandwidth)) : "";
    };
    std::string text = fmt::format("Device: {}{}\n", report.device.empty() ? "no OpenGL" : report.device,
                                   copies(report.device_bandwidth));
    if (report.software_renderer) {
        text +=
            "        This is a software renderer. The gpu and textbook rows ran on the CPU and say nothing of a GPU.\n";
    }
    text += fmt::format("CPU:    {}, {} thread{}{}\n\n", report.cpu, report.threads, report.threads == 1 ? "" : "s",
                        copies(report.host_bandwidth));

    constexpr std::string_view columns = "{:<14} {:<6} {:<10} {:>8} {:>10} {:>7} {:>10} {:>11} {:>8} {:>8}  {}\n";
    text += fmt::format(columns, "size", "mode", "engine", "gen/s", "updates/s", "spread", "/textbook", "/reference",
                        "gpu/cpu", "of copy", "verified");
    for (const Row& row : report.rows) {
        text += fmt::format(columns, to_string(row.size, report.dimensions), to_string(row.mode), to_string(row.engine),
                            with_prefix(row.timing.generations_per_second()),
                            with_prefix(row.cell_updates_per_second()), fmt::format("{:.0f}%", 100 * row.timing.spread),
                            speedup(report, row, EngineKind::textbook), speedup(report, row, EngineKind::reference),
                            row.engine == EngineKind::gpu ? speedup(report, row, EngineKind::cpu) : "-",
                            row.bandwidth_share ? fmt::format("{:.0f}%", 100 * *row.bandwidth_share) : "-",
                            row.verified ? "yes" : "NO");
    }
    return text +
           "\nEach figure is the median of several runs, and the spread is their range. An update is one cell of one "
           "channel.\n"
           "\"of copy\" is the bytes moved, as a share of the copy's; a world that stays in cache can pass 100%.\n";
}

std::string to_json(const Report& report) {
    using Json = nlohmann::ordered_json;
    Json results = Json::array();
    for (const Row& row : report.rows) {
        results.push_back({{"engine", to_string(row.engine)},
                           {"mode", to_string(row.mode)},
                           {"size", sides(row.size, report.dimensions)},
                           {"generations", row.timing.generations},
                           {"seconds", row.timing.seconds},
                           {"spread", row.timing.spread},
                           {"cell_updates_per_second", row.cell_updates_per_second()},
                           {"copy_bandwidth_share", row.bandwidth_share ? Json(*row.bandwidth_share) : Json()},
                           {"verified", row.verified}});
    }
    const Json object{{"device", report.device.empty() ? "none" : report.device},
                      {"software_renderer", report.software_renderer},
                      {"cpu", report.cpu},
                      {"threads", report.threads},
                      {"results", results}};
    return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace chromalife::bench
