#pragma once

#include "bench/benchmark.hpp"

namespace chromalife::bench {

[[nodiscard]] std::string to_table(const Report& report);
[[nodiscard]] std::string to_json(const Report& report);
/// Throughput against size: a panel for each mode and a line for each engine.
[[nodiscard]] std::string to_svg(const Report& report);

/// Empty unless some rows are noisy.
[[nodiscard]] std::string noise_warning(const Report& report);
/// "rule B3/S23, edges wrap, ...": the settings of the world, but for its size.
[[nodiscard]] std::string settings_line(const Report& report);

/// "35.2 G".
[[nodiscard]] std::string with_prefix(double value);

} // namespace chromalife::bench
