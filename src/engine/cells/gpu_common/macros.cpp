#include "engine/cells/gpu_common/macros.hpp"

#include "engine/cells/gpu_common/rule_code.hpp"
#include "engine/cells/packed/plan.hpp"

#include <fmt/format.h>

#include <numeric>

namespace chromalife::gpu {
namespace {

gl::Shader with_table(const gl::Shader& shader, const Rule& rule) {
    if (const std::optional<TreeCircuit> circuit = circuit_of(rule)) {
        return shader.with("CIRCUIT", rule_code(*circuit));
    }
    std::vector<int> inputs;
    std::ranges::transform(rule.table()->inputs, std::back_inserter(inputs),
                           [](Point offset) { return TreeCircuit::input(0, offset) - TreeCircuit::first_input; });
    return (rule.has_marks() ? shader.with("MARKS", "") : shader)
        .with("EACH_INPUT(DO)", each_of(inputs))
        .with("STATES", fmt::format("{}u", rule.states))
        .with("ROOT", fmt::format("{}u", rule.table()->root))
        .with("BIRTHS_FROM_NOTHING", rule.births_from_nothing() ? "~0u" : "0u");
}

} // namespace

gl::Shader with_flags(const char* file, std::initializer_list<std::pair<const char*, bool>> flags) {
    gl::Shader shader{file, {}};
    for (const auto& [name, set] : flags) {
        if (set) {
            shader.defines[name] = "";
        }
    }
    return shader;
}

std::vector<int> numbers(int first, int end) {
    std::vector<int> all(end - first);
    std::iota(all.begin(), all.end(), first);
    return all;
}

std::string each_of(const std::vector<int>& values) {
    std::string calls;
    for (const int value : values) {
        calls += fmt::format("DO({}) ", value);
    }
    return calls;
}

gl::Shader with_ages(const gl::Shader& shader, const Rule& rule) {
    const int planes = 1 + age_planes(rule);
    return shader.with("PLANES", planes)
        .with("EACH_AGE_PLANE(DO)", each_of(numbers(1, planes)))
        .with("LAST_AGE", rule.states - 2);
}

bool is_judged_by_block(const Rule& rule) {
    return rule.family() == RuleFamily::non_totalistic || rule.neighborhood.shape != Shape::box;
}

gl::Shader with_flat_rule(const gl::Shader& shader, const Rule& rule) {
    gl::Shader aging = with_ages(shader, rule);
    if (rule.is_table()) {
        return with_table(aging, rule);
    }
    const bool by_block = is_judged_by_block(rule);
    aging.defines.merge(with_flags("", {{"LIFE", rule.counts_as_life()}, {"BY_BLOCK", by_block}}).defines);
    return aging.with("RULE", rule_code(by_block ? table_by_block(rule) : table_by_total(rule)));
}

} // namespace chromalife::gpu
