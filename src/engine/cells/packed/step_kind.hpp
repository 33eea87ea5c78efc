#pragma once

#include "core/rules/rule.hpp"

namespace chromalife {

/// The steps that the packed engines have. Several families may share one.
enum class StepKind {
    /// In 2D, by the count of the adjacent cells.
    counted,
    /// In 2D, by how the adjacent cells are arranged.
    arranged,
    /// In 2D, by counts over any radius, in any channel.
    wide,
    volume,
    /// In 2D, by the states of the adjacent cells.
    tree,
    program,
};

/// For a rule without levels.
[[nodiscard]] inline StepKind step_kind(const Rule& rule) {
    switch (rule.family()) {
    case RuleFamily::life_like:
        return StepKind::counted;
    case RuleFamily::non_totalistic:
        return StepKind::arranged;
    case RuleFamily::wide:
    case RuleFamily::mnca:
        return StepKind::wide;
    case RuleFamily::volume:
        return StepKind::volume;
    case RuleFamily::tree:
        return StepKind::tree;
    case RuleFamily::program:
        return StepKind::program;
    case RuleFamily::lenia:
        break;
    }
    unknown_family();
}

} // namespace chromalife
