#include "engine/cells/gpu/shaders.hpp"

#include "engine/cells/gpu/rule_code.hpp"
#include "engine/cells/packed/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace chromalife::gpu {
namespace {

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

/// The body of a macro that calls DO with each. It makes constants of what a loop might leave as indexes.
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

bool counts_box(const Rule& rule) {
    return rule.as<Totalistic>() != nullptr && rule.neighborhood.shape == Shape::box;
}

} // namespace

bool is_judged_by_block(const Rule& rule) {
    return rule.family() == RuleFamily::non_totalistic || rule.neighborhood.shape != Shape::box;
}

gl::Shader flat_step_shader(const World& world, int channel, int depth, bool has_bands) {
    const Rule& rule = world.rules[channel];
    const bool by_block = !rule.is_table() && is_judged_by_block(rule);
    const Topology topology = world.topology();
    const gl::Shader shader =
        with_flags("flat_step.comp", {{"LIFE", !rule.is_table() && rule.counts_as_life()},
                                      {"BY_BLOCK", by_block},
                                      {"DEAD_X", !topology.x.is_loop},
                                      {"DEAD_Y", !topology.y.is_loop},
                                      {"RAGGED", topology.x.is_loop && topology.x.length % group_cells != 0},
                                      {"BORDER", topology.is_twisted()},
                                      {"BANDS", has_bands},
                                      {"FILLS_RING", world.has_trails() && depth > 1}});
    const gl::Shader staged =
        with_ages(shader, rule).with("DEPTH", depth).with("EACH_STAGE(DO)", each_of(numbers(0, depth)));
    return rule.is_table() ? staged.with("CIRCUIT", rule_code(circuit_of(rule).value()))
                           : staged.with("RULE", rule_code(by_block ? table_by_block(rule) : table_by_total(rule)));
}

gl::Shader volume_step_shader(const Rule& rule) {
    const Shape shape = rule.neighborhood.shape;
    const gl::Shader shader = with_flags("volume_step.comp", {{"CUBE", shape == Shape::cube},
                                                              {"FACES", shape == Shape::faces},
                                                              {"CORNERS", shape == Shape::corners},
                                                              {"EDGES", shape == Shape::edges}});
    return with_ages(shader, rule).with("RULE", rule_code(table_by_total(rule)));
}

gl::Shader tree_step_shader(const Rule& rule, bool has_border) {
    const gl::Shader shader =
        with_ages(with_flags("tree_step.comp", {{"MARKS", rule.has_marks()}, {"BORDER", has_border}}), rule);
    if (const std::optional<TreeCircuit> circuit = circuit_of(rule)) {
        return shader.with("CIRCUIT", rule_code(*circuit));
    }
    std::vector<int> inputs;
    std::ranges::transform(rule.table()->inputs, std::back_inserter(inputs),
                           [](Point offset) { return TreeCircuit::input(0, offset) - TreeCircuit::first_input; });
    return shader.with("EACH_INPUT(DO)", each_of(inputs))
        .with("STATES", fmt::format("{}u", rule.states))
        .with("ROOT", fmt::format("{}u", rule.table()->root))
        .with("BIRTHS_FROM_NOTHING", rule.births_from_nothing() ? "~0u" : "0u");
}

gl::Shader wide_rows_shader(bool has_border) {
    return with_flags("wide_rows.comp", {{"BORDER", has_border}});
}

gl::Shader wide_changes_shader(const Rule& rule) {
    return with_flags("wide_changes.comp", {{"TWO_SPANS", counts_box(rule)}});
}

gl::Shader wide_verdicts_shader(const Rule& rule, const WidePlan& plan) {
    return with_flags("wide_verdicts.comp", {{"TWO_SPANS", counts_box(rule)}, {"MORE_RANGES", plan.most_ranges() > 1}});
}

gl::Shader wide_commit_shader(const Rule& rule, const WidePlan& plan) {
    return with_ages({"wide_commit.comp", {}}, rule).with("STAGES", static_cast<int>(plan.stages.size()));
}

gl::Shader unpack_shader(int states) {
    // Marks take no more planes than as many dying states do.
    return with_ages({"program_unpack.comp", {}}, Rule{.states = states});
}

gl::Shader pack_shader(const Rule& rule) {
    return with_ages({"program_pack.comp", {}}, rule);
}

gl::Shader listed(const gl::Shader& shader) {
    return shader.with("LISTED", "");
}

gl::Shader blinkers_shader(TrailMode mode, Fold fold, int generations) {
    gl::Shader shader = fold_shader(mode, fold, generations);
    shader.file = "fold_blinkers.comp";
    return shader;
}

gl::Shader pool_step_shader(const Rule& rule, int depth) {
    gl::Shader shader =
        listed(flat_step_shader({.rules = {rule, rule, rule}, .trail = TrailMode::off}, 0, depth, false));
    shader.file = "pool_step.comp";
    return shader;
}

gl::Shader fold_shader(TrailMode mode, Fold fold, int generations) {
    return with_flags("fold.comp", {{"TRANSITION", mode == TrailMode::transition && fold != Fold::fresh},
                                    {"REDUCE", fold == Fold::reducing},
                                    {"FRESH", fold == Fold::fresh},
                                    {"SINGLE", generations == 1}});
}

gl::Shader gather_shader(bool has_trails, bool volume) {
    return with_flags("gather.comp", {{"TRAILS", has_trails}, {"VOLUME", volume}});
}

gl::Shader gather_reduced_shader(Index factor) {
    return gl::Shader{"gather_reduced.comp", {}}.with("FACTOR", static_cast<int>(factor));
}

gl::Shader textbook_shader(const World& world) {
    PerChannel<unsigned> neighbors{};
    std::ranges::transform(world.rules, neighbors.begin(),
                           [](const Rule& rule) { return block_mask(rule.neighborhood); });
    const Topology topology = world.topology();
    return with_flags("textbook.comp", {{"RAIN", world.is_fed() || world.stencils.mask},
                                        {"TRAILS", world.has_trails()},
                                        {"TRANSITION", world.trail == TrailMode::transition}})
        .with("LOOPS", fmt::format("{}, {}", topology.x.is_loop, topology.y.is_loop))
        .with("NEIGHBORS", fmt::format("{}", fmt::join(neighbors, ", ")));
}

} // namespace chromalife::gpu
