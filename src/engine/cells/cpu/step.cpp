#include "engine/cells/cpu/kernels.hpp"

#include "engine/cells/packed/plan.hpp"

namespace chromalife::cpu {

int stored_age_planes(const Rule& rule) {
    return first_age_plane(rule, 1) + age_planes(rule);
}

int first_age_plane(const Rule& rule, int parity) {
    return rule.tree ? parity * age_planes(rule) : 0;
}

void step(const StepJob& job) {
    switch (job.rule.family) {
    case RuleFamily::life_like:
    case RuleFamily::non_totalistic:
        step_flat(job);
        break;
    case RuleFamily::wide:
    case RuleFamily::mnca:
        step_wide(job);
        break;
    case RuleFamily::volume:
        step_volume(job);
        break;
    case RuleFamily::tree:
        step_tree(job);
        break;
    case RuleFamily::lenia:
        unknown_family();
    }
}

double scratch_bytes(const Layout& layout, const Rule& rule) {
    switch (rule.family()) {
    case RuleFamily::life_like:
    case RuleFamily::non_totalistic:
    case RuleFamily::tree:
        return 0;
    case RuleFamily::wide:
    case RuleFamily::mnca:
        return wide_scratch_bytes(layout, rule);
    case RuleFamily::volume:
        return volume_scratch_bytes(layout);
    case RuleFamily::lenia:
        break;
    }
    unknown_family();
}

} // namespace chromalife::cpu
