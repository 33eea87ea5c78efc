#pragma once

#include "engine/sampling.hpp"
#include "render/shading.hpp"

namespace chromalife::render {

/// Makes a soup legible from far away, where the means of its blocks are all nearly the same gray. It finds each
/// channel's mean and deviation on the device, and spreads what lies above the mean over the whole range.
class ContrastStretch {
public:
    /// Whether the blocks are so large that they need it. Cells without trails are darker, and need it sooner.
    [[nodiscard]] static bool suits(const Sampling& sampling, bool has_trails) {
        return !sampling.is_far && !sampling.box.empty() && sampling.factor >= (has_trails ? 8 : 4);
    }

    /// `image` holds the sampling's colors.
    void apply(const gl::Texture& image, const Sampling& sampling);
    [[nodiscard]] const gl::Texture& result() const { return result_; }

private:
    gl::ProgramCache programs_;
    gl::FullscreenPass pass_;
    gl::Texture row_sums_;
    gl::Texture sums_;
    gl::Texture result_;
};

} // namespace chromalife::render
