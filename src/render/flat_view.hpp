#pragma once

#include "core/settings/view.hpp"
#include "engine/engine.hpp"
#include "render/shading.hpp"

namespace chromalife::render {

/// A texture that holds at least the visible part of a flat world.
struct FlatSource {
    /// The first two are the GPU engine's own textures; an image has a Color in each texel.
    enum class Kind { trails, cells, image };

    Kind kind;
    const gl::Texture* texture;
    int first_layer;
    /// The cell at the first texel.
    Point origin;
};

/// What a frame needs of layer `z`: blocks no larger than a pixel. Its box is empty if the world is out of sight.
/// It reaches `margin` cells beyond the frame.
[[nodiscard]] Sampling flat_sampling(const Placement& placement, Engine& engine, Index z, Index margin = 0);

/// The variant of a shader that includes flat_source.glsl.
[[nodiscard]] gl::Shader for_source(const char* file, FlatSource::Kind kind);
/// Gives a palette to one that includes flat_color.glsl. Under a palette that shows states, the levels are their
/// colors.
gl::Uniforms& with_flat_palette(gl::Uniforms& uniforms, const Palette& palette);

[[nodiscard]] gl::Shader flat_shader(FlatSource::Kind kind, bool crisp, bool is_far = false,
                                     Lattice lattice = Lattice::square);

/// The fullscreen pass for flat worlds.
class FlatView {
public:
    /// Fills the frame, in the current framebuffer.
    void draw(const FlatSource& source, const Sampling& sampling, const Placement& placement, const Palette& palette,
              Surface surface);

private:
    gl::ProgramCache programs_;
    gl::FullscreenPass pass_;
};

} // namespace chromalife::render
