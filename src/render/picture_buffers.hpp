#pragma once

#include "render/shading.hpp"
#include "system/gl/readback.hpp"

#include <glm/common.hpp>

#include <memory>

namespace chromalife::render {

/// What pictures are drawn on and read through. It is kept from one to the next, so that a film allocates nothing.
class PictureBuffers {
public:
    /// It may be larger. A film's blended frames are painted and its others plain, each in a size and format of their
    /// own.
    [[nodiscard]] const gl::Texture& canvas(gl::Format format, Size size) {
        if (canvas_.format() != format) {
            std::swap(canvas_, other_canvas_);
        }
        ensure_texture(canvas_, "picture", format, glm::max(canvas_.size(), gl::ivec(size.width, size.height, 1)));
        return canvas_;
    }

    /// Starts to read some of the canvas. The buffer is used again once the caller has let go of it.
    [[nodiscard]] std::shared_ptr<gl::Readback> start_reading(Size size) {
        const auto free = std::ranges::find_if(readbacks_, [](const auto& one) { return one.use_count() == 1; });
        auto readback = free != readbacks_.end() ? *free : readbacks_.emplace_back(std::make_shared<gl::Readback>());
        readback->start(canvas_, gl::ivec(size.width, size.height));
        return readback;
    }

private:
    gl::Texture canvas_;
    gl::Texture other_canvas_;
    std::vector<std::shared_ptr<gl::Readback>> readbacks_;
};

} // namespace chromalife::render
