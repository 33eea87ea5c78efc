#include "engine/cells/gpu/program_pass.hpp"

#include "core/programs/program.hpp"
#include "core/world/stencils.hpp"
#include "engine/cells/gpu_common/program_code.hpp"

namespace chromalife::gpu {
namespace {

// As in program_dispatch.glsl.
constexpr Index map_row_texels = 4096;

} // namespace

ProgramPass::ProgramPass(const World& world, Channels channels, const gl::Device& device)
    : world_(world), channels_(channels), device_(device), map_("map", gl::rgba8ui, {1, 1, 1}) {
    places_.reserve(sizeof(Whereabouts::Pair), GL_DYNAMIC_DRAW);
}

void ProgramPass::begin(std::int64_t generation) {
    const ProgramWords words(world_, channels_.first, channels_.first + channels_.count, generation);
    generation_ = words.generation;
    if (words.inputs != input_words_) {
        inputs_.assign(input_words_ = words.inputs, GL_DYNAMIC_DRAW);
    }
    const program::Circuit& circuit = world_.rules[channels_.first].as<RuleProgram>()->circuit;
    if (circuit.has(program::Op::map) && world_.stencils.map && world_.stencils.map != map_source_) {
        upload_map();
    }
    if (circuit.reads_place() && world_.whereabouts && world_.whereabouts != whereabouts_) {
        upload_places();
    }
}

void ProgramPass::upload_map() {
    map_source_ = world_.stencils.map;
    std::vector<std::uint8_t> levels(map_source_->levels().begin(), map_source_->levels().end());
    const Index rows = ceil_div(std::ssize(levels), 4 * map_row_texels);
    levels.resize(rows * 4 * map_row_texels);
    map_ = gl::Texture("map", gl::rgba8ui, gl::ivec(map_row_texels, rows, 1));
    map_.write({0, 0, 0}, map_.size(), levels.data());
}

void ProgramPass::upload_places() {
    whereabouts_ = world_.whereabouts;
    places_.assign(program_places(*whereabouts_), GL_STREAM_DRAW);
}

void ProgramPass::run(gl::Queue& queue, gl::Uniforms& uniforms, const Box& patch) {
    const program::Circuit& circuit = world_.rules[channels_.first].as<RuleProgram>()->circuit;
    const Size whole = world_.whereabouts ? world_.whereabouts->whole : world_.size;
    // A longer strip spends less on starting its tallies, and leaves fewer invocations to fill a card.
    const Index warm_up = warm_up_rows(circuit);
    const Index blocks = ceil_div(patch.size.width, program_block_cells);
    constexpr Index invocations_to_fill_card = 1 << 16;
    const Index strip = device_.is_software
                            ? std::max<Index>(8, 8 * warm_up)
                            : std::clamp<Index>(blocks * patch.size.height * channels_.count / invocations_to_fill_card,
                                                1 + warm_up / 4, 1 + 2 * warm_up);
    inputs_.bind_storage(4);
    places_.bind_storage(5);
    map_.bind_sampler(7);
    uniforms.set("first_channel", channels_.first)
        .set("strip", strip)
        .set("patch_origin", gl::ivec(patch.origin.x, patch.origin.y))
        .set("patch_size", gl::ivec(patch.size.width, patch.size.height))
        .set("place_rows", world_.whereabouts ? world_.size.height : 0)
        .set("whole_size", gl::ivec(whole.width, whole.height))
        .set("has_map", world_.stencils.map ? 1 : 0)
        .set("generation", generation_);
    queue.dispatch(uniforms, gl::ivec(blocks, ceil_div(patch.size.height, strip), channels_.count),
                   (strip + warm_up) * (8 + circuit.cost() / 2), gl::lanes_for(device_));
}

} // namespace chromalife::gpu
