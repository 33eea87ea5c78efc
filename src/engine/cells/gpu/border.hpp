#pragma once

#include "engine/cells/gpu/step.hpp"
#include "engine/cells/packed/border.hpp"
#include "system/gl/buffer.hpp"

namespace chromalife::gpu {

/// The border of some channels, on the device.
class Border {
public:
    explicit Border(const StepTask& task);

    /// Copies it from the generation in `slot`. That leaves another program in use.
    void gather(gl::Queue& queue, const CellStore& cells, int slot);
    /// Gives it to a shader that includes border.glsl.
    void bind(gl::Uniforms& uniforms) const;

private:
    Channels channels_;
    BorderLayout sides_;
    gl::Program program_;
    /// In the order of the bands that they read.
    gl::Buffer runs_;
    /// Where each band's runs start, and then where the last's end.
    std::vector<Index> first_runs_;
    gl::Buffer words_;
};

} // namespace chromalife::gpu
