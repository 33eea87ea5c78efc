#include "engine/cells/cpu/kernels.hpp"

#include "engine/cells/packed/plan.hpp"

namespace chromalife::cpu {

int stored_age_planes(const Rule& rule) {
    return first_age_plane(rule, 1) + age_planes(rule);
}

int first_age_plane(const Rule& rule, int parity) {
    return rule.dimensions() == 2 ? parity * age_planes(rule) : 0;
}

void step(const StepJob& job) {
    switch (job.rule.kind) {
    case StepKind::counted:
    case StepKind::arranged:
        step_flat(job);
        mend_twisted_sides(job);
        break;
    case StepKind::wide:
        step_wide(job);
        break;
    case StepKind::volume:
        step_volume(job);
        break;
    case StepKind::tree:
        step_tree(job);
        mend_twisted_sides(job);
        break;
    case StepKind::program:
        step_program(job);
        break;
    }
}

double scratch_bytes(const Layout& layout, const Rule& rule) {
    switch (step_kind(rule)) {
    case StepKind::counted:
    case StepKind::arranged:
    case StepKind::tree:
        return 0;
    case StepKind::wide:
        return wide_scratch_bytes(layout, rule);
    case StepKind::program:
        return program_scratch_bytes(layout, rule);
    case StepKind::volume:
        return volume_scratch_bytes(layout);
    }
    unknown_family();
}

} // namespace chromalife::cpu
