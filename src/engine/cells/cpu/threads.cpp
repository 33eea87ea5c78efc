#include "engine/cells/cpu/threads.hpp"

#include "core/programs/program.hpp"
#include "engine/cells/packed/step_kind.hpp"

#include <algorithm>
#include <cmath>

namespace chromalife::cpu {

double step_work(const Rule& rule) {
    const double aging = rule.states > 2 ? 2 : 0;
    switch (step_kind(rule)) {
    case StepKind::counted:
        return 1 + aging;
    case StepKind::arranged:
        return 16 + aging;
    case StepKind::wide:
        if (rule.as<Totalistic>() == nullptr) { // It has several counts.
            return 20 + 8 * rule.radius();
        }
        // A box's outline is two spans at any radius, and another shape's grows with it.
        return 20 + aging + (rule.neighborhood.shape == Shape::box ? 0 : 4 * rule.radius());
    case StepKind::volume:
        return 4 + aging;
    case StepKind::tree:
        return 16;
    case StepKind::program:
        return 20 + 3 * static_cast<double>(rule.as<RuleProgram>()->circuit.cost());
    }
    unknown_family();
}

double fold_work(int generations) {
    constexpr double trip_to_memory = 12;
    return trip_to_memory + 3 * generations;
}

int threads_within(int cores, std::optional<double> quota) {
    return static_cast<int>(std::clamp<double>(std::ceil(quota.value_or(cores)), 1, cores));
}

int Threads::for_work(double work) const {
    return static_cast<int>(
        std::clamp<double>(work / (is_asked_for ? work_per_asked_thread : work_per_thread), 1, most));
}

} // namespace chromalife::cpu
