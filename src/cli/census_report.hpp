#pragma once

#include "simulation/analysis/census.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace chromalife::cli {

[[nodiscard]] inline nlohmann::ordered_json as_json(const analysis::Tally& tally) {
    auto counts = nlohmann::ordered_json::object();
    for (const auto& [apgcode, count] : tally) {
        counts[apgcode] = count;
    }
    return counts;
}

/// A line for each kind of object.
[[nodiscard]] inline std::string as_lines(const analysis::Tally& tally, const Rule& rule) {
    std::string text;
    for (const auto& [apgcode, count] : tally) {
        text += fmt::format("{:>8} {}\n", count, analysis::label_of(rule, apgcode));
    }
    return text;
}

} // namespace chromalife::cli
