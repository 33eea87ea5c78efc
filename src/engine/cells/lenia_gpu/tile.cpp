#include "engine/cells/lenia_gpu/tile.hpp"

#include <vector>

namespace chromalife::lenia_gpu {
namespace {

/// The cells that a texture of a tile has room for: whole blocks, and a margin around them.
Box room_of(const Box& tile, Index around) {
    return widened({tile.origin, {round_up(tile.size.width, block_side), round_up(tile.size.height, block_side)}},
                   {around, around});
}

glm::ivec3 texels_of(const Box& room) {
    return gl::ivec(room.size.width / texel_cells, room.size.height, channel_count);
}

/// The whole texels around some of a texture's cells.
struct Texels {
    Texels(const Box& room, int channel, const Box& part)
        : cells{{round_down(part.origin.x, texel_cells), part.origin.y},
                {round_up(part.end().x, texel_cells) - round_down(part.origin.x, texel_cells), part.size.height}},
          origin(gl::ivec((cells.origin.x - room.origin.x) / texel_cells, cells.origin.y - room.origin.y, channel)),
          size(gl::ivec(cells.size.width / texel_cells, cells.size.height)) {}

    Box cells;
    glm::ivec3 origin;
    glm::ivec2 size;
};

template <typename Value>
void load_part(const gl::Texture& texture, const Texels& texels, const Box& part, const Box& cells,
               std::span<Value> values) {
    std::vector<Value> around(texels.cells.size.cells());
    texture.read(texels.origin, texels.size, around.data());
    copy_box(part, around.data(), texels.cells, values.data(), cells);
}

template <typename Value>
void store_part(gl::Texture& texture, const Texels& texels, const Box& part, const Box& cells,
                std::span<const Value> values, const Box& tile) {
    std::vector<Value> around(texels.cells.size.cells());
    if (intersection(texels.cells, tile) != part) {
        texture.read(texels.origin, texels.size, around.data());
    }
    copy_box(part, values.data(), cells, around.data(), texels.cells);
    texture.write(texels.origin, {texels.size, 1}, around.data());
}

} // namespace

Tile::Tile(const Box& cells, bool has_trails)
    : box(cells), levels("levels", gl::rgba8ui, texels_of(room_of(box, margin))),
      next_levels("levels", gl::rgba8ui, levels.size()) {
    if (has_trails) {
        trails = gl::Texture("trails", gl::rgba32f, texels_of(room_of(box, 0)));
    }
    const Index marked_blocks = channel_count * room_of(box, margin).size.cells() / (block_side * block_side);
    marks.assign(std::vector<glm::uvec2>(marked_blocks, glm::uvec2(0)), GL_DYNAMIC_COPY);
}

double Tile::bytes_needed(Size size, bool has_trails) {
    const auto cells_with = [&](Index around) {
        return static_cast<double>(room_of(whole(size), around).size.cells());
    };
    constexpr double marks_of_cell = double{sizeof(glm::uvec2)} / (block_side * block_side);
    return channel_count *
           ((2 + marks_of_cell) * cells_with(margin) + (has_trails ? sizeof(float) * cells_with(0) : 0));
}

gl::Uniforms& Tile::bind_for_step(gl::Uniforms& uniforms, const World& world, std::uint32_t tick) const {
    levels.bind_sampler(0);
    next_levels.bind_image(0, GL_WRITE_ONLY);
    if (world.has_trails()) {
        trails.bind_image(1, GL_READ_WRITE);
    }
    if (world.stencils.mask) {
        open_cells.bind_storage(7);
    }
    return bind(uniforms, tick).set("v0", world.v0);
}

void Tile::upload_mask(const Mask& mask) {
    std::vector<std::uint32_t> words(blocks().cells() * block_side);
    const Box rows = whole({blocks().width, box.size.height});
    for_each_cell(rows, [&](Point word) {
        words[rows.offset_of(word)] = mask.open_cells({box.origin.x + block_side * word.x, box.origin.y + word.y});
    });
    open_cells.assign(words, GL_STATIC_DRAW);
}

gl::Uniforms& Tile::bind(gl::Uniforms& uniforms, std::uint32_t tick) const {
    marks.bind_storage(0);
    return uniforms.set("tile_size", ivec(box.size)).set("tick", tick);
}

void Tile::load(int channel, const Box& cells, std::span<std::uint8_t> values) const {
    const Box part = intersection(cells, box);
    load_part(levels, Texels(room_of(box, margin), channel, part), part, cells, values);
}

void Tile::load(int channel, const Box& cells, std::span<float> values) const {
    const Box part = intersection(cells, box);
    load_part(trails, Texels(room_of(box, 0), channel, part), part, cells, values);
}

void Tile::store(int channel, const Box& cells, std::span<const std::uint8_t> values) {
    const Box part = intersection(cells, box);
    store_part(levels, Texels(room_of(box, margin), channel, part), part, cells, values, box);
    is_disturbed = true;
}

void Tile::store(int channel, const Box& cells, std::span<const float> values) {
    const Box part = intersection(cells, box);
    store_part(trails, Texels(room_of(box, 0), channel, part), part, cells, values, box);
    is_disturbed = true;
}

} // namespace chromalife::lenia_gpu
