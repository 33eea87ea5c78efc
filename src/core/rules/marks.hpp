#pragma once

#include "core/rules/rule.hpp"

/// Golly's History and Super, which add states to a two-state rule. The odd states are alive, and all but 0 and 1 mark
/// a cell. docs/reference/rules.md says what each does.
namespace chromalife {

enum class Marks { history, super };
inline constexpr std::array<std::string_view, 2> marks_suffixes{"History", "Super"};

/// It never lives, and kills the cells beside it.
inline constexpr int wall_state = 6;

/// Whether a rule of two states is one that marks can be added to: it is flat, and of radius 1.
[[nodiscard]] bool can_have_marks(const Rule& plain);

/// Such a rule with its marks, as a tree. It was written as `notation`, which tells what lies beside a cell.
[[nodiscard]] Rule with_marks(const Rule& plain, std::string_view notation, Marks marks);

} // namespace chromalife
