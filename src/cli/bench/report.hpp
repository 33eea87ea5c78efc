#pragma once

#include "cli/bench/benchmark.hpp"
#include "core/settings/setting_table.hpp"

namespace chromalife::bench {

/// For a terminal.
[[nodiscard]] std::string to_table(const Report& report);
[[nodiscard]] std::string to_markdown(const Report& report);
[[nodiscard]] std::string to_json(const Report& report);
/// Throughput against size: a panel for each mode and a line for each engine.
[[nodiscard]] std::string to_svg(const Report& report);

/// The answers, as sentences: GPU over CPU, and the largest worlds in real time. Each needs its rows.
[[nodiscard]] std::vector<std::string> headline(const Report& report);
/// The gpu row that the first of those is about: the largest world, in color if that was timed.
[[nodiscard]] const Row* headline_row(const Report& report);

/// Empty unless some rows are noisy.
[[nodiscard]] std::string noise_warning(const Report& report);
/// The settings of the world, but for its size.
[[nodiscard]] std::vector<SettingValue> world_settings(const Report& report);
/// The same as "rule B3/S23, edges wrap, ...".
[[nodiscard]] std::string settings_line(const Report& report);

/// "35.2 G".
[[nodiscard]] std::string with_prefix(double value);
/// "12.3x" or "0.0042x".
[[nodiscard]] std::string as_factor(double ratio);

} // namespace chromalife::bench
