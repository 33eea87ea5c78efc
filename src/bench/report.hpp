#pragma once

#include "bench/benchmark.hpp"

namespace chromalife::bench {

[[nodiscard]] std::string to_table(const Report& report);
[[nodiscard]] std::string to_json(const Report& report);
/// Throughput against size: a panel for each mode and a line for each engine.
[[nodiscard]] std::string to_svg(const Report& report);

/// "35.2 G".
[[nodiscard]] std::string with_prefix(double value);

} // namespace chromalife::bench
