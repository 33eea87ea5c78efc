#include "cli/run_summary.hpp"

#include "cli/census_report.hpp"
#include "cli/console.hpp"
#include "simulation/simulator/checksum.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace chromalife::cli {
namespace {

std::string stability(const std::optional<analysis::Cycle>& cycle) {
    return cycle ? fmt::format(", stable from generation {} with period {}", cycle->start, cycle->period)
                 : ", not stable yet";
}

/// What follows the first line.
std::string channel_lines(const Arguments& arguments, const Findings& findings) {
    std::string text;
    for (int channel = 0; channel < channel_count; ++channel) {
        const std::optional<analysis::Cycle>& cycle = findings.cycles_of_channels[channel];
        const std::optional<analysis::ObjectCensus>& census = findings.censuses[channel];
        if (cycle || census) {
            text += fmt::format("{}{}{}{}\n", channel_names[channel],
                                arguments.has("--until-stable") ? stability(cycle) : "", census ? ":" : "",
                                census && census->tally().empty() ? " nothing" : "");
            text += census ? as_lines(census->tally(), census->rule) : "";
        }
    }
    return text;
}

template <typename Value, typename Convert>
nlohmann::ordered_json for_channels(const PerChannel<std::optional<Value>>& values, Convert convert) {
    auto all = nlohmann::ordered_json::array();
    for (const std::optional<Value>& value : values) {
        all.push_back(value ? nlohmann::ordered_json(std::invoke(convert, *value)) : nullptr);
    }
    return all;
}

} // namespace

void warn_of_inexact_trails(const Simulator& simulator) {
    if (simulator.inexact_trails() > 0) {
        print_notice(inexact_trails_notice(simulator.inexact_trails()));
    }
}

void print_summary(const Arguments& arguments, const Simulator& simulator, std::int64_t generations, double seconds,
                   const Findings& findings, const std::function<void()>& heartbeat) {
    const std::optional<analysis::Cycle>& cycle = findings.cycle;
    Engine& engine = simulator.engine();
    const World& world = engine.world();
    const Box bounds = engine.bounds();
    const double cells = static_cast<double>(bounds.size.width) * static_cast<double>(bounds.size.rows());
    const double updates = static_cast<double>(generations) * cells * channel_count * engine.share_stepped();
    const Population population = engine.population();
    const Proof proof = simulator.without_guesses();
    const std::string digest = arguments.has("--checksum") ? checksum(engine, heartbeat) : "";
    warn_of_inexact_trails(simulator);
    const auto print = [&](const std::string& text) { // Frames on standard output leave no room for it there.
        if (std::ranges::count(arguments.all("--output"), "-") > 0) {
            std::fputs(text.c_str(), stderr);
        } else {
            print_result(text);
        }
    };
    if (!arguments.has("--json")) {
        print(fmt::format("generation {}: {} red, {} green and {} blue cells{}{}{}\n", engine.generation(),
                          population[0], population[1], population[2],
                          arguments.has("--until-stable") ? stability(cycle) : "", digest.empty() ? "" : ", checksum ",
                          digest) +
              channel_lines(arguments, findings));
        return;
    }
    nlohmann::ordered_json summary{
        {"generation", engine.generation()},
        {"size", sides(bounds.size, world.dimensions())},
        {"rules", {to_string(world.rules[0]), to_string(world.rules[1]), to_string(world.rules[2])}},
        {"edges", to_string(world.edges)},
        {"seed", world.seed},
        {"engine", to_string(simulator.engine_options().kind)},
        {"device", simulator.device_name()},
        {"software_renderer", simulator.on_software_renderer()},
        {"population", population},
        {"seconds", seconds},
        {"cell_updates_per_second", seconds > 0 ? updates / seconds : 0},
        {"inexact_trails", simulator.inexact_trails()}};
    if (world.is_unbounded()) {
        summary["origin"] = {bounds.origin.x, bounds.origin.y};
    }
    if (const Method method = engine.method(); method.processes) {
        summary["processes"] = *method.processes;
        summary["halo_bytes_per_generation"] = method.halo_bytes;
    }
    if (arguments.has("--until-stable")) {
        summary["stable_at"] = cycle ? nlohmann::ordered_json(cycle->start) : nullptr;
        summary["period"] = cycle ? nlohmann::ordered_json(cycle->period) : nullptr;
        summary["channels_stable_at"] = for_channels(findings.cycles_of_channels, &analysis::Cycle::start);
        summary["channel_periods"] = for_channels(findings.cycles_of_channels, &analysis::Cycle::period);
    }
    if (arguments.has("--census")) {
        summary["census"] = for_channels(findings.censuses, [](const auto& census) { return as_json(census.tally()); });
    }
    if (!digest.empty()) {
        summary["checksum"] = digest;
    }
    print(summary.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

} // namespace chromalife::cli
