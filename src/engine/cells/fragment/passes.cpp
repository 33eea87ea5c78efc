#include "engine/cells/fragment/passes.hpp"

namespace chromalife::fragment {

gl::Uniforms& Passes::use(const gl::Shader& shader) {
    next_unit_ = 0;
    uniforms_ = &programs_.use(shader);
    return *uniforms_;
}

void Passes::sample(std::string_view name, const gl::Texture& texture) {
    texture.bind_sampler(next_unit_);
    uniforms_->set(name, next_unit_++);
}

void Passes::draw(const gl::Texture& target, int layer, int outputs, glm::ivec2 size, Index accesses) {
    // A gigabyte of traffic: some 50 ms on the slowest integrated chips.
    constexpr Index most_accesses = Index{1} << 26;
    // Fragments are shaded in squares of four, so strips have an even height.
    const Index rows = round_up(ceil_div(most_accesses, std::max<Index>(size.x * accesses, 1)), 2);
    for (Index y = 0; y < size.y; y += rows) {
        const Index height = std::min(rows, size.y - y);
        {
            const gl::ScopedFramebuffer scope(GL_DRAW_FRAMEBUFFER, target, layer, outputs);
            pass_.draw(size, gl::ivec(0, y), gl::ivec(size.x, height));
        }
        queue_.count_work(size.x * height * accesses);
    }
}

void WordTable::assign(std::span<const std::byte> bytes) {
    constexpr Index row_texels = 2048;
    const Index texels = std::max<Index>(1, ceil_div(std::ssize(bytes), gl::rgba32ui.host_bytes));
    const glm::ivec3 size = gl::ivec(std::min(texels, row_texels), ceil_div(texels, row_texels), 1);
    if (size.x > texture_.size().x || size.y > texture_.size().y) {
        texture_ = gl::Texture("words", gl::rgba32ui, size);
    }
    std::vector<std::byte> padded(Index{size.x} * size.y * gl::rgba32ui.host_bytes);
    std::ranges::copy(bytes, padded.begin());
    texture_.write({}, size, padded.data());
}

} // namespace chromalife::fragment
