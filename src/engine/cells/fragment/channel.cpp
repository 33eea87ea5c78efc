#include "engine/cells/fragment/channel.hpp"

#include "core/world/levels.hpp"
#include "engine/packed_cells.hpp"

namespace chromalife::fragment {
namespace {

using Bytes = Texels<std::uint8_t, block_cells>;

void store_plane(gl::Texture& texture, int plane, const Box& area, std::span<const CellGroup> groups) {
    texture.write(gl::ivec(area.origin.x, area.origin.y, plane), gl::ivec(area.size.width, area.size.height, 1),
                  groups.data());
}

} // namespace

Channel::Channel(const World& world, int index, int slots)
    : code_(world.rules[index]), planes_(planes_of(world.rules[index])), width_(world.size.width) {
    for (int slot = 0; slot < slots; ++slot) {
        ring_.emplace_back("cells", gl::rgba32ui, texels_for(world, index));
    }
}

glm::ivec3 Channel::texels_for(const World& world, int index) {
    const int planes = planes_of(world.rules[index]);
    return gl::ivec(ceil_div(world.size.width, planes > 0 ? group_cells : block_cells), world.size.height,
                    std::max(planes, 1));
}

void Channel::sow(const World& world, int index) {
    if (planes_ == 0) {
        for (const Box& box : chunks(whole(world.size))) {
            std::vector<std::uint8_t> states(box.size.cells());
            fill_with_soup(world, index, box, states);
            write(box, states);
        }
        return;
    }
    const SoupRecipe soup(world, index);
    for (const Box& area : chunks(whole({at().size().x, world.size.height}))) {
        std::vector<CellGroup> groups(area.size.cells());
        for (int plane = 1; plane < planes_; ++plane) {
            store_plane(ring_[head_], plane, area, groups);
        }
        for_each_cell(
            area, [&](Point group) { groups[area.offset_of(group)] = soup.group({group.x * group_cells, group.y}); });
        store_plane(ring_[head_], 0, area, groups);
    }
}

void Channel::load_plane(int plane, const Box& area, std::span<CellGroup> groups) const {
    at().read(gl::ivec(area.origin.x, area.origin.y, plane), gl::ivec(area.size.width, area.size.height),
              groups.data());
}

void Channel::read(const Box& box, std::span<std::uint8_t> states) const {
    if (planes_ == 0) {
        Bytes::read(at(), 0, box, states);
        return;
    }
    PackedCells packed(box, code_);
    for (int plane = 0; plane < planes_; ++plane) {
        load_plane(plane, packed.groups(), packed.plane(plane));
    }
    packed.unpack(states);
}

void Channel::write(const Box& box, std::span<const std::uint8_t> states) {
    if (planes_ == 0) {
        Bytes::write(ring_[head_], 0, width_, box, states);
        return;
    }
    PackedCells packed(box, code_);
    for (int plane = 0; plane < planes_ && box.size.width < width_; ++plane) {
        load_plane(plane, packed.groups(), packed.plane(plane));
    }
    packed.pack(states);
    for (int plane = 0; plane < planes_; ++plane) {
        store_plane(ring_[head_], plane, packed.groups(), packed.plane(plane));
    }
}

} // namespace chromalife::fragment
