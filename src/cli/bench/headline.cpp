#include "cli/bench/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace chromalife::bench {
namespace {

std::string real_time_clause(const Report& report, const RealTime& found) {
    const char* const where = found.engine == EngineKind::cpu ? "the CPU"
                              : report.software_renderer      ? "the software renderer"
                                                              : "the GPU";
    return fmt::format("{} on {}{}", found.size ? to_string(*found.size, report.dimensions) : "none", where,
                       found.limit == RealTime::Limit::memory ? " (limited by memory)" : "");
}

} // namespace

const Row* headline_row(const Report& report) {
    const auto rank = [](const Row& row) {
        return std::tuple{has_trails(row.mode), row.mode != Mode::settled, row.size.cells(), row.mode == Mode::live};
    };
    const Row* best = nullptr;
    for (const Row& row : report.rows) {
        if (row.engine == EngineKind::gpu && report.over_cpu(row) && (best == nullptr || rank(row) > rank(*best))) {
            best = &row;
        }
    }
    return best;
}

std::vector<std::string> headline(const Report& report) {
    if (!std::ranges::all_of(report.rows, &Row::verified)) {
        return {"An engine gave wrong results on this machine, so its figures mean nothing."};
    }
    std::vector<std::string> lines;
    if (const Row* const row = headline_row(report)) {
        lines.push_back(fmt::format(
            "{} over CPU: {} at {}, {}.", report.software_renderer ? "No GPU was timed. Software renderer" : "GPU",
            as_factor(*report.over_cpu(*row)), to_string(row->size, report.dimensions), meaning_of(row->mode)));
    }
    if (!report.real_time.empty()) {
        std::vector<std::string> clauses;
        clauses.reserve(report.real_time.size());
        for (const RealTime& found : report.real_time) {
            clauses.push_back(real_time_clause(report, found));
        }
        const bool was_sought = report.real_time.front().limit != RealTime::Limit::sizes_timed;
        lines.push_back(fmt::format("Largest {} at {} generations a second in color: {}.",
                                    was_sought ? "world" : "of these sizes", real_time_speed,
                                    fmt::join(clauses, ", ")));
    }
    return lines;
}

} // namespace chromalife::bench
