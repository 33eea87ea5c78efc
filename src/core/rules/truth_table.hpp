#pragma once

#include "core/rules/rule.hpp"

#include <vector>

namespace chromalife {

enum class Outcome : char { dead, alive, impossible };

/// A radius-1 rule as a function of a few bits, for the bit-sliced kernels to compile.
using TruthTable = std::vector<Outcome>;

/// Indexed by 2 * total + center, where the total counts the cell itself as well as its neighbors.
[[nodiscard]] TruthTable table_by_total(const Rule& rule);

/// Indexed as BlockTable is.
[[nodiscard]] TruthTable table_by_block(const Rule& rule);

} // namespace chromalife
