#include "bench/report.hpp"

#include "settings/setting_table.hpp"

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

/// Each row has a size of its own, and each mode a view.
std::vector<SettingValue> world_settings(const Report& report) {
    std::vector<SettingValue> values = describe(report.settings);
    std::erase_if(values, [](const SettingValue& value) {
        return value.setting->effect == Effect::view || value.setting->type.kind == SettingType::Kind::sides;
    });
    return values;
}

/// "4x128": the depth and the strip.
std::string fusing(const Method& method) {
    if (!method.fuse) {
        return "-";
    }
    return method.strip ? fmt::format("{}x{}", *method.fuse, *method.strip) : std::to_string(*method.fuse);
}

} // namespace

std::string noise_warning(const Report& report) {
    const auto noisy = std::ranges::count_if(report.rows, &Row::is_noisy);
    return noisy == 0
               ? ""
               : fmt::format("the machine was noisy: the runs differ by over a fifth in {} of {} rows; stop other "
                             "work before you publish these figures",
                             noisy, report.rows.size());
}

std::string settings_line(const Report& report) {
    std::string line;
    for (const auto& [setting, text] : world_settings(report)) {
        line += fmt::format("{}{} {}", line.empty() ? "" : ", ", setting->key, text);
    }
    return line;
}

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
    std::string text =
        fmt::format("chromalife {}\nWorld:  {}\nDevice: {}{}\n", report.version, settings_line(report),
                    report.device.empty() ? "no OpenGL" : report.device, copies(report.device_bandwidth));
    if (report.software_renderer) {
        text +=
            "        This is a software renderer. The gpu and textbook rows ran on the CPU and say nothing of a GPU.\n";
    }
    text += report.driver.empty() ? "" : fmt::format("Driver: {}\n", report.driver);
    text += fmt::format("CPU:    {}, {} thread{}{}\n\n", report.cpu, report.threads, report.threads == 1 ? "" : "s",
                        copies(report.host_bandwidth));

    constexpr std::string_view columns = "{:<14} {:<6} {:<10} {:>8} {:>10} {:>7} {:>10} {:>11} {:>8} {:>8} {:>7}  {}\n";
    text += fmt::format(columns, "size", "mode", "engine", "gen/s", "updates/s", "spread", "/textbook", "/reference",
                        "gpu/cpu", "of copy", "fused", "verified");
    for (const Row& row : report.rows) {
        text +=
            fmt::format(columns, to_string(row.size, report.dimensions), to_string(row.mode), to_string(row.engine),
                        with_prefix(row.timing.generations_per_second()), with_prefix(row.cell_updates_per_second()),
                        fmt::format("{:.0f}%", 100 * row.timing.spread()), speedup(report, row, EngineKind::textbook),
                        speedup(report, row, EngineKind::reference),
                        row.engine == EngineKind::gpu ? speedup(report, row, EngineKind::cpu) : "-",
                        row.bandwidth_share ? fmt::format("{:.0f}%", 100 * *row.bandwidth_share) : "-",
                        fusing(row.method), row.verified ? "yes" : "NO");
    }
    return text +
           "\nEach figure is the median of several runs, and the spread is their range. An update is one cell of one "
           "channel.\n"
           "\"of copy\" is the bytes moved, as a share of the copy's; a world that stays in cache can pass 100%.\n"
           "\"fused\" is what tuning chose: the generations in one dispatch, by the rows that an invocation walks.\n";
}

std::string to_json(const Report& report) {
    using Json = nlohmann::ordered_json;
    const auto or_null = [](const auto& value) { return value ? Json(*value) : Json(); };
    Json results = Json::array();
    for (const Row& row : report.rows) {
        results.push_back({{"engine", to_string(row.engine)},
                           {"mode", to_string(row.mode)},
                           {"size", sides(row.size, report.dimensions)},
                           {"generations", row.timing.generations},
                           {"seconds", row.timing.seconds},
                           {"spread", row.timing.spread()},
                           {"cell_updates_per_second", row.cell_updates_per_second()},
                           {"copy_bandwidth_share", or_null(row.bandwidth_share)},
                           {"verified", row.verified},
                           {"noisy", row.is_noisy()},
                           {"batch", row.method.batch},
                           {"fuse", or_null(row.method.fuse)},
                           {"strip", or_null(row.method.strip)}});
    }
    Json settings = Json::object();
    for (const auto& [setting, text] : world_settings(report)) {
        settings[std::string(setting->key)] =
            setting->type.kind == SettingType::Kind::number ? Json::parse(text) : Json(text);
    }
    const Json object{{"version", report.version},
                      {"device", report.device.empty() ? "none" : report.device},
                      {"driver", report.driver.empty() ? "none" : report.driver},
                      {"software_renderer", report.software_renderer},
                      {"cpu", report.cpu},
                      {"threads", report.threads},
                      {"settings", settings},
                      {"results", results}};
    return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace chromalife::bench
