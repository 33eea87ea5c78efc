#include "render/finisher.hpp"

namespace chromalife::render {
namespace {

/// The sigmas of the glow's two Gaussian blurs, as shares of the frame's shorter side, so that all sizes look alike.
constexpr float narrow_halo = 0.007F;
constexpr float wide_halo = 0.024F;

Surface surface_for(PixelFormat format) {
    return format.bits > 8 ? Surface::fine_light : Surface::light;
}

} // namespace

bool Finisher::Job::is_needed() const {
    return finish != Finish{.filter = finish.filter, .highlight = finish.highlight} || format != PixelFormat{} ||
           earlier_share > 0;
}

Index Finisher::block_side(Frame frame) {
    const auto [shorter, longer] = std::minmax(frame.width, frame.height);
    Index side = 1;
    while (shorter > 300 * side || longer > 4096 * side) {
        side *= 2;
    }
    return side;
}

void Finisher::expose(const Job& job, const Box& part) {
    const Surface surface = surface_for(job.format);
    const int layers = job.earlier_share > 0 ? 2 : 1;
    ensure_texture(exposure_, "exposure", format_of(surface),
                   glm::max(exposure_.size(), gl::ivec(part.size.width, part.size.height, layers)));
    for (int layer = 0; layer < layers; ++layer) {
        const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER, exposure_, layer);
        (layer == 0 ? job.paint : job.paint_earlier)(part, surface);
    }
}

gl::Uniforms& Finisher::use_on_exposure(const gl::Shader& shader, const Job& job, const Box& part) {
    exposure_.bind_sampler(0);
    return programs_.use(job.earlier_share > 0 ? shader.with("BLENDS", "") : shader)
        .set("earlier_share", static_cast<float>(job.earlier_share))
        .set("part_origin", gl::ivec(part.origin.x, part.origin.y))
        .set("part_size", gl::ivec(part.size.width, part.size.height))
        .set("background_light", light_of(job.background))
        .set("block_side", block_side(job.frame));
}

void Finisher::gather_glow(const Job& job, const Box& part) {
    const Index side = block_side(job.frame);
    const Size blocks = squares_touching(whole({job.frame.width, job.frame.height}), side).size;
    for (gl::Texture* const texture : {&glow_, &narrow_glow_, &spare_glow_}) {
        ensure_texture(*texture, "glow", format_of(surface_for(job.format)), gl::ivec(blocks.width, blocks.height, 1));
    }
    static_cast<void>(use_on_exposure({"glow_gather.frag", {}}, job, part));
    const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER, glow_, 0);
    draw_within(pass_, blocks, squares_touching(part, side));
}

void Finisher::spread_glow(Frame frame) {
    const float texels =
        static_cast<float>(std::min(frame.width, frame.height)) / static_cast<float>(block_side(frame));
    const auto blur = [&](const gl::Shader& shader, const gl::Texture& from, const gl::Texture& to, glm::vec2 spread) {
        from.bind_sampler(0);
        programs_.use(shader).set("narrow", 1).set("spread", spread * texels);
        const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER, to, 0);
        pass_.draw(to.size());
    };
    const gl::Shader plain{"glow_blur.frag", {}};
    blur(plain, glow_, spare_glow_, {narrow_halo, 0});
    blur(plain, spare_glow_, narrow_glow_, {0, narrow_halo});
    blur(plain, narrow_glow_, spare_glow_, {wide_halo, 0});
    narrow_glow_.bind_sampler(1);
    blur(plain.with("JOINS", ""), spare_glow_, glow_, {0, wide_halo});
}

void Finisher::find_glow(const Job& job, std::span<const Box> parts) {
    if (job.finish.bloom > 0 && parts.size() > 1) {
        for (const Box& part : parts) {
            expose(job, part);
            gather_glow(job, part);
        }
        spread_glow(job.frame);
    }
}

void Finisher::upload_ramp(const std::vector<Rgb>& colors) {
    std::vector<std::array<std::uint8_t, 4>> texels(colors.size());
    std::ranges::transform(colors, texels.begin(),
                           [](Rgb color) { return std::array<std::uint8_t, 4>{color[0], color[1], color[2]}; });
    ensure_texture(ramp_, "gradient", gl::rgba8, gl::ivec(std::ssize(colors), 1, 1));
    ramp_.write({}, ramp_.size(), texels.data());
}

void Finisher::draw(const Job& job, const Box& part) {
    const Finish& finish = job.finish;
    expose(job, part);
    gl::Shader shader{"finish.frag", {}};
    if (finish.bloom > 0) {
        if (part.size == Size{job.frame.width, job.frame.height}) {
            gather_glow(job, part);
            spread_glow(job.frame);
        }
        shader = shader.with("BLOOM", "");
        glow_.bind_sampler(1);
    }
    if (!finish.gradient.colors.empty()) {
        glActiveTexture(GL_TEXTURE2); // upload_ramp() binds the texture to the active unit.
        upload_ramp(finish.gradient.colors);
        shader = shader.with("GRADIENT", "");
        ramp_.bind_sampler(2);
    }
    use_on_exposure(job.format.has_alpha ? shader.with("ALPHA", "") : shader, job, part)
        .set("glow", 1)
        .set("bloom", static_cast<float>(finish.bloom))
        .set("gain", static_cast<float>(finish.exposure))
        .set("ramp", 2)
        .set("ramp_strength", static_cast<float>(finish.gradient.strength))
        .set("dither", job.format.bits > 8 ? 0.0F : 0.4F / 255);
    pass_.draw(gl::ivec(part.size.width, part.size.height));
}

} // namespace chromalife::render
