#pragma once

#include "engine/device_images.hpp"
#include "system/gl/texture.hpp"

#include <glm/common.hpp>

namespace chromalife::gpu {

/// Does Engine::read_colors() for a flat sampling on the device, so that only the colors cross the bus, in one read.
class ColorReader {
public:
    void read(DeviceImages& images, const Sampling& sampling, std::span<Color> colors) {
        constexpr Index longest = 4096;
        const Box all = whole(sampling.blocks());
        const glm::ivec3 room =
            glm::max(image_.size(), gl::ivec(std::min(all.size.width, longest), std::min(all.size.height, longest), 1));
        if (!all.empty() && room != image_.size()) {
            image_ = gl::Texture("colors", gl::rgba8, room);
        }
        for_each_cell(all.empty() ? all : squares_touching(all, longest), [&](Point square) {
            const Box blocks = intersection(all, cells_of_squares({square, {1, 1}}, longest));
            images.gather(sampling.part(blocks), image_, 0);
            image_.read({}, gl::ivec(blocks.size.width, blocks.size.height), &colors[all.offset_of(blocks.origin)],
                        static_cast<int>(all.size.width));
        });
    }

private:
    gl::Texture image_;
};

} // namespace chromalife::gpu
