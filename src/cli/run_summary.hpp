#pragma once

#include "cli/arguments.hpp"
#include "simulation/analysis/cycle_finder.hpp"
#include "simulation/simulator/simulator.hpp"

namespace chromalife::cli {

/// The result of `run`, as a line or as JSON. `seconds` is what the `generations` took, and `cycle` what --until-stable
/// found.
void print_summary(const Arguments& arguments, const Simulator& simulator, std::int64_t generations, double seconds,
                   const std::optional<analysis::Cycle>& cycle, const std::function<void()>& heartbeat);

/// print_summary() calls this too.
void warn_of_inexact_trails(const Simulator& simulator);

} // namespace chromalife::cli
