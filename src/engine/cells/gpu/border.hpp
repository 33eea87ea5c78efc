#pragma once

#include "engine/cells/gpu/step.hpp"
#include "engine/cells/packed/border.hpp"
#include "system/gl/buffer.hpp"

namespace chromalife::gpu {

/// The border of some channels, on the device.
class Border {
public:
    /// Nothing unless the world is twisted. The channels' planes are those that the task's rule reads.
    [[nodiscard]] static std::optional<Border> of(const StepTask& task, Channels channels);

    /// Copies it from the generation in `slot`. That leaves another program in use.
    void gather(gl::Queue& queue, const CellStore& cells, int slot);
    /// Gives it to a shader that includes border.glsl.
    void bind(gl::Uniforms& uniforms) const;

private:
    Border(const StepTask& task, Channels channels);

    void gather_with(gl::Program& program, glm::ivec2 extent, gl::Queue& queue, const CellStore& cells, int slot);

    Channels channels_;
    int planes_;
    BorderLayout layout_;
    /// Of the words beside a row, those that have any cell.
    Index side_words_;
    gl::Program outer_rows_{{"border.comp", {}}};
    gl::Program sides_{{"border.comp", {{"SIDES", ""}}}};
    gl::Buffer words_;
};

} // namespace chromalife::gpu
