#include "engine/cells/gpu/border.hpp"

#include "engine/cells/gpu_common/topology_uniforms.hpp"

namespace chromalife::gpu {

std::optional<Border> Border::of(const StepTask& task, Channels channels) {
    return task.world.edges.is_twisted() ? std::optional(Border(task, channels)) : std::nullopt;
}

Border::Border(const StepTask& task, Channels channels)
    : channels_(channels), planes_(task.rule().is_table() ? 1 + age_planes(task.rule()) : 1),
      layout_(task.world.size, task.rule().radius(), 32),
      side_words_(layout_.margin + ceil_div(task.world.size.width % 32 + layout_.reach, 32)) {
    constexpr Index read_past_end = 4;
    const std::vector<std::uint32_t> words(Index{channels.count} * planes_ * layout_.words() + read_past_end);
    GLint most_bytes = 0;
    glGetIntegerv(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &most_bytes);
    if (words.size() > static_cast<GLuint>(most_bytes) / sizeof(std::uint32_t)) {
        throw InputError("the twisted edges of this world are too long for this device; use --engine cpu");
    }
    words_.assign(words, GL_DYNAMIC_COPY);
    set_topology(outer_rows_.use(), task.world);
    set_topology(sides_.use(), task.world);
}

void Border::gather(gl::Queue& queue, const CellStore& cells, int slot) {
    gather_with(outer_rows_, gl::ivec(4 * (layout_.inner_words + layout_.side_words()), 2 * layout_.reach), queue,
                cells, slot);
    queue.overlap_next();
    gather_with(sides_, gl::ivec(side_words_, layout_.height), queue, cells, slot);
}

void Border::gather_with(gl::Program& program, glm::ivec2 extent, gl::Queue& queue, const CellStore& cells, int slot) {
    gl::Uniforms& uniforms = program.use();
    bind(uniforms);
    for (Index band = 0; band < cells.plan().bands(); ++band) {
        const Box area = cells.plan().band(band);
        for (int plane = 0; plane < planes_; ++plane) {
            if (band > 0 || plane > 0) {
                queue.overlap_next(); // Bands share words, but only through atomic operations.
            }
            (plane == 0 ? cells.ring(band) : cells.ages(band)).bind_sampler(0);
            uniforms.set("band_first_row", area.origin.y)
                .set("band_rows", area.size.height)
                .set("plane", plane)
                .set("first_layer", plane == 0 ? CellStore::layer(slot, channels_.first)
                                               : cells.first_age_layer(channels_.first) + plane - 1)
                .set("layer_stride", plane == 0 ? 1 : planes_ - 1);
            queue.dispatch(uniforms, {extent, channels_.count}, 8);
        }
    }
}

void Border::bind(gl::Uniforms& uniforms) const {
    words_.bind_storage(1);
    uniforms.set("border_height", layout_.height)
        .set("border_reach", layout_.reach)
        .set("border_margin", layout_.margin)
        .set("border_inner_words", layout_.inner_words)
        .set("border_planes", planes_);
}

} // namespace chromalife::gpu
