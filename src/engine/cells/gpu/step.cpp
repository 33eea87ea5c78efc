#include "engine/cells/gpu/step.hpp"

namespace chromalife::gpu {

std::unique_ptr<Step> make_step(const StepTask& task) {
    switch (task.rule().family()) {
    case RuleFamily::life_like:
    case RuleFamily::non_totalistic:
        return make_flat_step(task);
    case RuleFamily::wide:
    case RuleFamily::mnca:
        return make_wide_step(task);
    case RuleFamily::volume:
        return make_volume_step(task);
    case RuleFamily::tree:
        return is_small_table(task.rule()) ? make_flat_step(task) : make_tree_step(task);
    case RuleFamily::lenia:
        break;
    }
    unknown_family();
}

bool needs_next_ages(const World& world) {
    return std::ranges::any_of(world.rules, [](const Rule& rule) {
        using enum RuleFamily;
        const RuleFamily family = rule.family();
        return rule.states > 2 && (family == life_like || family == non_totalistic || family == tree);
    });
}

double step_bytes(const Rule& rule, const Plan& plan) {
    switch (rule.family()) {
    case RuleFamily::life_like:
    case RuleFamily::non_totalistic:
    case RuleFamily::volume:
        return 0;
    case RuleFamily::wide:
    case RuleFamily::mnca:
        return wide_step_bytes(rule, plan);
    case RuleFamily::tree:
        return tree_step_bytes(rule);
    case RuleFamily::lenia:
        break;
    }
    unknown_family();
}

} // namespace chromalife::gpu
