#include "engine/cells/gpu/step.hpp"

#include "engine/cells/packed/step_kind.hpp"

namespace chromalife::gpu {

std::unique_ptr<Step> make_step(const StepTask& task) {
    switch (step_kind(task.rule())) {
    case StepKind::counted:
    case StepKind::arranged:
        return make_flat_step(task);
    case StepKind::wide:
        return make_wide_step(task);
    case StepKind::volume:
        return make_volume_step(task);
    case StepKind::tree:
        return is_small_table(task.rule()) ? make_flat_step(task) : make_tree_step(task);
    case StepKind::program:
        return make_program_step(task);
    }
    unknown_family();
}

bool needs_next_ages(const World& world) {
    return std::ranges::any_of(world.rules, [&](const Rule& rule) {
        using enum StepKind;
        const StepKind kind = step_kind(rule);
        return rule.states > 2 && (kind == counted || kind == arranged || kind == tree || world.has_programs());
    });
}

double step_bytes(const Rule& rule, const Plan& plan) {
    switch (step_kind(rule)) {
    case StepKind::counted:
    case StepKind::arranged:
    case StepKind::volume:
        return 0;
    case StepKind::wide:
        return wide_step_bytes(rule, plan);
    case StepKind::tree:
        return tree_step_bytes(rule);
    case StepKind::program:
        return program_step_bytes(rule, plan);
    }
    unknown_family();
}

} // namespace chromalife::gpu
