#pragma once

#include "core/rules/state_code.hpp"
#include "core/world/soup.hpp"
#include "system/gl/texture.hpp"

#include <span>

namespace chromalife::fragment {

/// The cells that a texel of bytes holds.
inline constexpr Index block_cells = 16;

/// The bit planes that a rule's cells lie in, or 0 for a program, whose cells are bytes.
[[nodiscard]] inline int planes_of(const Rule& rule) {
    return rule.is_program() ? 0 : StateCode(rule).planes();
}

/// One channel's cells in its last generations. Each has a texture of its own, since WebGL refuses to draw into one
/// that is being read, even in another layer.
class Channel {
public:
    Channel(const World& world, int index, int slots);

    [[nodiscard]] static glm::ivec3 texels_for(const World& world, int index);

    [[nodiscard]] int planes() const { return planes_; }
    /// The generation that is `offset` after the present one.
    [[nodiscard]] const gl::Texture& at(int offset = 0) const { return ring_[slot(offset)]; }
    /// Makes the next generation the present one.
    void turn() { head_ = slot(1); }

    void sow(const World& world, int index);
    void read(const Box& box, std::span<std::uint8_t> states) const;
    void write(const Box& box, std::span<const std::uint8_t> states);
    /// As CellSource::load_plane(), where it has planes.
    void load_plane(int plane, const Box& area, std::span<CellGroup> groups) const;

private:
    [[nodiscard]] int slot(int offset) const { return static_cast<int>(wrapped(head_ + offset, std::ssize(ring_))); }

    StateCode code_;
    int planes_;
    Index width_;
    std::vector<gl::Texture> ring_;
    int head_ = 0;
};

/// Reads and writes a box of a layer whose texels hold `cells` values each.
template <typename Value, Index cells>
struct Texels {
    static void read(const gl::Texture& texture, int layer, const Box& box, std::span<Value> values) {
        copy_box(box, load(texture, layer, around(box)).data(), around(box), values.data(), box);
    }

    /// `width` is that of the world, beyond which all is 0.
    static void write(gl::Texture& texture, int layer, Index width, const Box& box, std::span<const Value> values) {
        const Box padded = around(box);
        const bool fills_texels = box.origin.x == padded.origin.x && box.end().x == std::min(padded.end().x, width);
        std::vector<Value> texels =
            fills_texels ? std::vector<Value>(padded.size.cells()) : load(texture, layer, padded);
        copy_box(box, values.data(), box, texels.data(), padded);
        texture.write(first_of(padded, layer), {size_of(padded), 1}, texels.data());
    }

private:
    static Box around(const Box& box) {
        const Index first = box.origin.x / cells * cells;
        return {{first, box.origin.y}, {round_up(box.end().x, cells) - first, box.size.height}};
    }
    static glm::ivec3 first_of(const Box& padded, int layer) {
        return gl::ivec(padded.origin.x / cells, padded.origin.y, layer);
    }
    static glm::ivec2 size_of(const Box& padded) { return gl::ivec(padded.size.width / cells, padded.size.height); }
    static std::vector<Value> load(const gl::Texture& texture, int layer, const Box& padded) {
        std::vector<Value> texels(padded.size.cells());
        texture.read(first_of(padded, layer), size_of(padded), texels.data());
        return texels;
    }
};

} // namespace chromalife::fragment
