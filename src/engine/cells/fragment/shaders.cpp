#include "engine/cells/fragment/shaders.hpp"

#include "core/programs/program.hpp"
#include "engine/cells/gpu_common/macros.hpp"
#include "engine/cells/gpu_common/program_code.hpp"

namespace chromalife::fragment {
namespace {

std::vector<PlaneDraw> draws_of(const gl::Shader& shader, const Rule& rule) {
    const int planes = std::max(planes_of(rule), 1);
    std::vector<PlaneDraw> draws;
    for (int first = 0; first < planes; first += most_outputs) {
        const int outputs = std::min(most_outputs, planes - first);
        draws.push_back({shader.with("FIRST_PLANE", first)
                             .with("OUTPUTS", outputs)
                             .with("EACH_OUTPUT(DO)", gpu::each_of(gpu::numbers(0, outputs))),
                         first, outputs});
    }
    return draws;
}

} // namespace

std::vector<PlaneDraw> step_draws(const World& world, int channel) {
    const Rule& rule = world.rules[channel];
    if (rule.is_program()) {
        return {{gpu::with_circuit({"fragment_program.frag", {}}, rule.as<RuleProgram>()->circuit), 0, 1}};
    }
    const gl::Shader shader = gpu::with_flags("fragment_step.frag", {{"TWISTED", world.edges.is_twisted()}});
    return draws_of(gpu::with_flat_rule(shader, rule), rule);
}

std::vector<PlaneDraw> feed_draws(const World& world, int channel) {
    const Rule& rule = world.rules[channel];
    return draws_of(
        gpu::with_flags("fragment_feed.frag", {{"BYTES", rule.is_program()}, {"LEVELS", rule.has_levels()}}), rule);
}

gl::Shader fold_shader(const World& world, int channel, int generations) {
    const bool is_fresh = generations == 0;
    return gpu::with_flags("fragment_fold.frag", {{"BYTES", world.rules[channel].is_program()},
                                                  {"LEVELS", world.has_levels()},
                                                  {"FED", !is_fresh && world.has_levels() && world.is_fed()},
                                                  {"TRANSITION", !is_fresh && world.trail == TrailMode::transition},
                                                  {"FRESH", is_fresh},
                                                  {"SINGLE", generations <= 1}});
}

gl::Shader channels_shader(const char* file, const World& world, const char* flag) {
    const int planes = std::max({1, planes_of(world.rules[0]), planes_of(world.rules[1]), planes_of(world.rules[2])});
    const gl::Shader shader{file, {{"EACH_AGE_PLANE(DO)", gpu::each_of(gpu::numbers(1, planes))}}};
    return flag != nullptr ? shader.with(flag, "") : shader;
}

gl::Uniforms& use_on_channels(Passes& passes, const gl::Shader& shader, const World& world,
                              std::span<const Channel> channels) {
    const auto& [red, green, blue] = world.rules;
    gl::Uniforms& uniforms = passes.use(shader)
                                 .set("plane_counts", glm::ivec3(planes_of(red), planes_of(green), planes_of(blue)))
                                 .set("has_marks", glm::ivec3(red.has_marks(), green.has_marks(), blue.has_marks()));
    passes.sample("red_cells", channels[0].at());
    passes.sample("green_cells", channels[1].at());
    passes.sample("blue_cells", channels[2].at());
    return uniforms;
}

} // namespace chromalife::fragment
