#pragma once

#include "core/rules/rule_file.hpp"
#include "support/random_rules.hpp"

#include <vector>

namespace chromalife::test {

struct TableKind {
    std::string neighborhood;
    std::string symmetries;
    int inputs;
};

/// Every neighborhood with each of its symmetries.
[[nodiscard]] std::vector<TableKind> all_table_kinds();

/// A .rule file for a table named Random, with bound variables and lines that overlap. Empty space stays empty, and a
/// soup of states 0 and 1 soon has others.
[[nodiscard]] std::string random_table_text(Dice& dice, const TableKind& kind, int states);
/// The same of any kind, compiled.
[[nodiscard]] Rule random_table(Dice& dice, int states);

} // namespace chromalife::test
