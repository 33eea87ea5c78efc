#include "render/contrast_stretch.hpp"

namespace chromalife::render {

void ContrastStretch::apply(const gl::Texture& image, const Sampling& sampling) {
    // The samples along each side. They give the standard deviation to within a few percent.
    constexpr int samples = 64;
    constexpr int kinds_of_sum = 3;
    if (sums_.name() == 0) { // Unfiltered, since many phones cannot filter full floats.
        row_sums_ = gl::Texture("contrast sums", gl::rgba32f, {kinds_of_sum, samples, 1});
        sums_ = gl::Texture("contrast sums", gl::rgba32f, {kinds_of_sum, 1, 1});
    }
    ensure_texture(result_, "stretched image", gl::rgba8, image.size());
    const glm::ivec2 blocks = gl::ivec(sampling.blocks().width, sampling.blocks().height);
    const auto draw = [&](const gl::Texture& from, const gl::Texture& to, glm::ivec2 size) {
        from.bind_sampler(0);
        const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER, to, 0);
        pass_.draw(size);
    };
    const gl::Shader summing{"contrast_sums.frag", {}};
    programs_.use(summing).set("blocks", blocks).set("samples", samples);
    draw(image, row_sums_, row_sums_.size());
    programs_.use(summing.with("TOTAL", "")).set("samples", samples);
    draw(row_sums_, sums_, sums_.size());
    // Measured on Life: after the blur, a block of ash with a side of n cells deviates by about n / 7 cells.
    programs_.use({"contrast_stretch.frag", {}})
        .set("blocks", blocks)
        .set("sums", 1)
        .set("least_span", 1 / static_cast<float>(sampling.factor));
    sums_.bind_sampler(1);
    draw(image, result_, blocks);
}

} // namespace chromalife::render
