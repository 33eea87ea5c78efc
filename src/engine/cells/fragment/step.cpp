#include "engine/cells/fragment/step.hpp"

#include "core/programs/program.hpp"
#include "core/rules/rule_tree.hpp"
#include "core/world/stencils.hpp"
#include "engine/cells/gpu_common/program_code.hpp"
#include "engine/cells/gpu_common/topology_uniforms.hpp"

namespace chromalife::fragment {
namespace {

/// In blocks and rows. A running tally reads one row further than its program does.
glm::ivec2 window_margin(const World& world) {
    return gl::ivec(ceil_div(world.radius(), block_cells), world.radius() + 1);
}

/// About the texels that a fragment reads.
Index accesses_of(const Rule& rule, const gl::Shader& shader) {
    if (const auto* const program = rule.as<RuleProgram>()) {
        return (1 + gpu::warm_up_rows(program->circuit)) * (8 + program->circuit.cost() / 2);
    }
    return 9 * (planes_of(rule) + (shader.defines.contains("ROOT") ? 2 * group_cells : 0));
}

} // namespace

Step::Step(const World& world, Passes& passes) : world_(world), passes_(passes) {
    for (int channel = 0; channel < channel_count; ++channel) {
        draws_[channel] = step_draws(world, channel);
        for (const PlaneDraw& draw : draws_[channel]) {
            passes.use(draw.shader);
        }
        if (const Rule& rule = world.rules[channel]; rule.is_table()) {
            words_[channel].assign(std::as_bytes(std::span(rule.table()->nodes)));
        }
    }
    if (world.has_programs()) {
        window_ = gl::Texture("window", gl::rgba32ui, window_texels(world));
    }
}

glm::ivec3 Step::window_texels(const World& world) {
    const glm::ivec2 inner = gl::ivec(ceil_div(world.size.width, block_cells), world.size.height);
    return world.has_programs() ? glm::ivec3(inner + 2 * window_margin(world), channel_count) : glm::ivec3(0);
}

void Step::begin(std::span<const Channel> channels, std::int64_t generation) {
    if (!world_.has_programs()) {
        return;
    }
    for (int channel = 0; channel < channel_count; ++channel) {
        if (world_.rules[channel].is_program()) {
            const gpu::ProgramWords words(world_, channel, channel + 1, generation);
            generation_ = words.generation;
            if (std::exchange(inputs_[channel], words.inputs) != words.inputs) {
                words_[channel].assign(std::as_bytes(std::span(words.inputs)));
            }
        }
    }
    if (world_.stencils.map && std::exchange(map_source_, world_.stencils.map) != world_.stencils.map) {
        map_.assign(std::as_bytes(map_source_->levels()));
    }
    if (world_.whereabouts && std::exchange(whereabouts_, world_.whereabouts) != world_.whereabouts) {
        const std::vector<Whereabouts::Pair> places = gpu::program_places(*whereabouts_);
        places_.assign(std::as_bytes(std::span(places)));
    }
    gl::Uniforms& uniforms =
        use_on_channels(passes_, channels_shader("fragment_window.frag", world_), world_, channels);
    gpu::set_topology(uniforms, world_).set("margin", window_margin(world_));
    passes_.draw(window_, 0, channel_count, window_.size(), 8);
}

void Step::prepare_program(int channel, gl::Uniforms& uniforms) {
    const Size size = world_.size;
    const Size uncut = world_.whereabouts ? world_.whereabouts->whole : size;
    uniforms.set("margin", window_margin(world_))
        .set("width", size.width)
        .set("first_channel", channel)
        .set("strip", 1)
        .set("patch_origin", glm::ivec2(0))
        .set("patch_size", gl::ivec(size.width, size.height))
        .set("place_rows", world_.whereabouts ? size.height : 0)
        .set("whole_size", gl::ivec(uncut.width, uncut.height))
        .set("has_map", world_.stencils.map ? 1 : 0)
        .set("generation", generation_);
    passes_.sample("window", window_);
    passes_.sample("inputs", words_[channel].texture());
    passes_.sample("places", places_.texture());
    passes_.sample("map", map_.texture());
}

void Step::run(int channel, const gl::Texture& present, const gl::Texture& next) {
    const Rule& rule = world_.rules[channel];
    for (const auto& [shader, first_plane, outputs] : draws_[channel]) {
        gl::Uniforms& uniforms = passes_.use(shader);
        if (rule.is_program()) {
            prepare_program(channel, uniforms);
        } else {
            gpu::set_topology(uniforms, world_).set("wraps", world_.topology().x.is_loop ? ~0U : 0U);
            passes_.sample("present", present);
            passes_.sample("nodes", words_[channel].texture());
        }
        passes_.draw(next, first_plane, outputs, next.size(), accesses_of(rule, shader));
    }
}

} // namespace chromalife::fragment
