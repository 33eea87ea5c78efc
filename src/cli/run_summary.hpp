#pragma once

#include "cli/arguments.hpp"
#include "simulation/analysis/census.hpp"
#include "simulation/analysis/cycle_finder.hpp"
#include "simulation/simulator/simulator.hpp"

namespace chromalife::cli {

/// What --until-stable and --census have found out about a run.
struct Findings {
    std::optional<analysis::Cycle> cycle;
    PerChannel<std::optional<analysis::Cycle>> cycles_of_channels{};
    PerChannel<std::optional<analysis::ObjectCensus>> censuses{};
};

/// The result of `run`, as text or as JSON. `seconds` is what the `generations` took.
void print_summary(const Arguments& arguments, const Simulator& simulator, std::int64_t generations, double seconds,
                   const Findings& findings, const std::function<void()>& heartbeat);

/// print_summary() calls this too.
void warn_of_inexact_trails(const Simulator& simulator);

} // namespace chromalife::cli
