#pragma once

#include "core/settings/view.hpp"
#include "render/shading.hpp"

#include <functional>

namespace chromalife::render {

/// The finishing pass. It blends the linear light that views draw, adds a glow (bloom), and makes a picture of it.
///
/// A frame may be drawn in parts. The glow is then found first, in a small copy of the whole frame, so there is no
/// seam.
class Finisher {
public:
    /// Draws a part of the frame into the current framebuffer.
    using Paint = std::function<void(const Box& part, Surface)>;

    struct Job {
        Finish finish;
        Frame frame;
        PixelFormat format;
        Rgb background;
        Paint paint;
        /// The generation before, and its share of the picture.
        Paint paint_earlier;
        double earlier_share = 0;

        /// If not, the view can draw straight onto the screen.
        [[nodiscard]] bool is_needed() const;
    };

    /// The pixels that one texel of the glow stands for along a side. Parts start at multiples of it.
    [[nodiscard]] static Index block_side(Frame frame);

    /// Comes before draw(), unless the one part is all of the frame.
    void find_glow(const Job& job, std::span<const Box> parts);
    /// Into the current framebuffer.
    void draw(const Job& job, const Box& part);

private:
    void expose(const Job& job, const Box& part);
    [[nodiscard]] gl::Uniforms& use_on_exposure(const gl::Shader& shader, const Job& job, const Box& part);
    void gather_glow(const Job& job, const Box& part);
    void spread_glow(Frame frame);
    void upload_ramp(const std::vector<Rgb>& colors);

    gl::ProgramCache programs_;
    gl::FullscreenPass pass_;
    gl::Texture exposure_;
    gl::Texture glow_;
    gl::Texture narrow_glow_;
    gl::Texture spare_glow_;
    gl::Texture ramp_;
};

} // namespace chromalife::render
