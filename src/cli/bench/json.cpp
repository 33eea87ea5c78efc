#include "cli/bench/report.hpp"

#include <nlohmann/json.hpp>

namespace chromalife::bench {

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
                           {"generations_per_second", row.timing.generations_per_second()},
                           {"copy_bandwidth_share", or_null(row.bandwidth_share)},
                           {"verified", row.verified},
                           {"noisy", row.is_noisy()},
                           {"batch", row.method.batch},
                           {"fuse", or_null(row.method.fuse)},
                           {"strip", or_null(row.method.strip)}});
    }
    Json real_time = Json::array();
    for (const RealTime& found : report.real_time) {
        constexpr std::array limit_names{"speed", "memory", "sizes"};
        real_time.push_back({{"engine", to_string(found.engine)},
                             {"size", found.size ? Json(sides(*found.size, report.dimensions)) : Json()},
                             {"generations_per_second", found.size ? Json(found.generations_per_second) : Json()},
                             {"limit", limit_names.at(static_cast<std::size_t>(found.limit))}});
    }
    const Row* const leading = headline_row(report);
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
                      {"gpu_over_cpu", or_null(leading != nullptr ? report.over_cpu(*leading) : std::nullopt)},
                      {"real_time", real_time},
                      {"results", results}};
    return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace chromalife::bench
