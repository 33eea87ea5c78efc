#include "engine/cells/gpu/shaders.hpp"

#include "engine/cells/gpu_common/rule_code.hpp"
#include "engine/cells/packed/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace chromalife::gpu {
namespace {

bool counts_box(const Rule& rule) {
    return rule.as<Totalistic>() != nullptr && rule.neighborhood.shape == Shape::box;
}

} // namespace

gl::Shader flat_step_shader(const World& world, int channel, int depth, bool has_bands) {
    const Rule& rule = world.rules[channel];
    const Topology topology = world.topology();
    const gl::Shader shader =
        with_flags("flat_step.comp", {{"DEAD_X", !topology.x.is_loop},
                                      {"DEAD_Y", !topology.y.is_loop},
                                      {"RAGGED", topology.x.is_loop && topology.x.length % group_cells != 0},
                                      {"BORDER", topology.is_twisted()},
                                      {"BANDS", has_bands},
                                      {"FILLS_RING", world.has_trails() && depth > 1}});
    return with_flat_rule(shader, rule).with("DEPTH", depth).with("EACH_STAGE(DO)", each_of(numbers(0, depth)));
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
    return with_flat_rule(with_flags("tree_step.comp", {{"BORDER", has_border}}), rule);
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
