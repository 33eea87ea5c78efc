#include "cli/run_summary.hpp"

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

} // namespace

void warn_of_inexact_trails(const Simulator& simulator) {
    if (simulator.inexact_trails() > 0) {
        print_notice(inexact_trails_notice(simulator.inexact_trails()));
    }
}

void print_summary(const Arguments& arguments, const Simulator& simulator, std::int64_t generations, double seconds,
                   const std::optional<analysis::Cycle>& cycle, const std::function<void()>& heartbeat) {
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
                          digest));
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
    }
    if (!digest.empty()) {
        summary["checksum"] = digest;
    }
    print(summary.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

} // namespace chromalife::cli
