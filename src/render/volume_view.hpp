#pragma once

#include "core/settings/view.hpp"
#include "engine/engine.hpp"
#include "render/shading.hpp"
#include "system/gl/device.hpp"

namespace chromalife::render {

/// The angle that the shorter side of a frame spans, in degrees.
inline constexpr double field_of_view = 40;

/// What a frame needs of a volume: all of it, reduced where it is finer than the pixels or larger than `max_voxels`.
[[nodiscard]] Sampling volume_sampling(const Camera& camera, Size world, Frame frame, Index max_side, Index max_voxels);

[[nodiscard]] gl::Shader volume_shader(Style style, bool skip);
[[nodiscard]] gl::Shader clearance_shader(bool occupancy);

/// The ray-marched fullscreen pass for volumes.
class VolumeView {
public:
    /// Empty space is skipped unless the benchmark wants to know what that gains.
    explicit VolumeView(const gl::Device& device, bool skips_empty_space = true)
        : samples_(device.is_software ? 1 : 4), skips_(skips_empty_space) {}

    /// Must be called when the volume's texels have changed.
    void forget_volume() { surveyed_for_.reset(); }

    /// Draws `part` of a frame into the current framebuffer. The view's camera is used as it is, without its orbit.
    void draw(const gl::Texture& volume, const Sampling& sampling, const View& view, Frame frame, const Box& part,
              Surface surface);

private:
    void survey(const gl::Texture& volume, Style style);

    int samples_;
    bool skips_;
    gl::ProgramCache programs_;
    gl::FullscreenPass pass_;
    gl::Texture clearances_;
    gl::Texture spare_;
    std::optional<Style> surveyed_for_;
};

} // namespace chromalife::render
