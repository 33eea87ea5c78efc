#pragma once

#include "core/base/geometry.hpp"
#include "core/world/stencils.hpp"
#include "system/gl/buffer.hpp"
#include "system/gl/texture.hpp"
#include "system/gl/uniforms.hpp"

#include <cstdint>
#include <span>

namespace chromalife::lenia_gpu {

// As in lenia_tile.glsl.
inline constexpr Index margin = 128;
inline constexpr Index block_side = 32;
inline constexpr Index texel_cells = 4;

[[nodiscard]] inline glm::ivec2 ivec(Point point) {
    return gl::ivec(point.x, point.y);
}
[[nodiscard]] inline glm::ivec2 ivec(Size size) {
    return gl::ivec(size.width, size.height);
}

/// A box of the world on the device: two generations of its levels, its trails, and marks on its blocks that let a step
/// skip the empty ones. They hold garbage until they are written.
struct Tile {
    Tile(const Box& cells, bool has_trails);

    [[nodiscard]] static double bytes_needed(Size size, bool has_trails);
    [[nodiscard]] Size blocks() const { return squares_touching(whole(box.size), block_side).size; }

    /// Gives the shader in use what lenia_tile.glsl declares.
    gl::Uniforms& bind(gl::Uniforms& uniforms, std::uint32_t tick) const;
    /// The same, and what lenia_commit.glsl does.
    gl::Uniforms& bind_for_step(gl::Uniforms& uniforms, const World& world, std::uint32_t tick) const;

    void upload_mask(const Mask& mask);

    // These take the values of any box in the world, and move those that lie in the tile.
    void load(int channel, const Box& cells, std::span<std::uint8_t> values) const;
    void load(int channel, const Box& cells, std::span<float> values) const;
    void store(int channel, const Box& cells, std::span<const std::uint8_t> values);
    void store(int channel, const Box& cells, std::span<const float> values);

    Box box;
    gl::Texture levels;
    gl::Texture next_levels;
    gl::Texture trails;
    gl::Buffer marks;
    /// Under a mask: a bit for each cell that is open, in whole words for each row of its blocks.
    gl::Buffer open_cells;
    /// Whether it has changed in a way that the marks do not tell.
    bool is_disturbed = true;
};

} // namespace chromalife::lenia_gpu
