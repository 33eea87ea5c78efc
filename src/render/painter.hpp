#pragma once

#include "render/contrast_stretch.hpp"
#include "render/finisher.hpp"
#include "render/picture_buffers.hpp"
#include "render/plain/picture.hpp"
#include "render/plain/state_colors.hpp"
#include "render/smooth_view.hpp"
#include "render/volume_view.hpp"

namespace chromalife {

/// Pictures are drawn in parts of at most this width, and nine sixteenths of its square in pixels.
inline constexpr Index widest_part = 4096;

/// Draws one engine's world. The GPU engine is drawn without leaving the device; any other uploads what is in view.
class Painter final : public Renderer {
public:
    Painter(Engine& engine, const gl::Device& device, bool skips_empty_space = true)
        : engine_(engine), device_(device), volume_view_(device, skips_empty_space) {}

    void draw(const View& view, Frame frame, TrailWait trail_wait) override {
        draw(job_for(view, frame, trail_wait), whole({frame.width, frame.height}));
    }
    void take_picture(const Shot& shot, Frame frame, const ByteSink& sink) override {
        take_in_parts(shot, frame, sink, widest_part);
    }
    /// The same in parts of at most `widest` pixels a side.
    void take_in_parts(const Shot& shot, Frame frame, const ByteSink& sink, Index widest);
    [[nodiscard]] PendingPicture start_picture(const Shot& shot, Frame frame) override;

    /// A job for the finisher, which the caller may add to. It refers to the view and to this painter.
    [[nodiscard]] render::Finisher::Job job_for(const View& view, Frame frame, TrailWait trail_wait);
    /// Comes before the parts of a frame are drawn.
    void prepare(const render::Finisher::Job& job, std::span<const Box> parts) { finisher_.find_glow(job, parts); }
    void draw(const render::Finisher::Job& job, const Box& part);

    [[nodiscard]] render::PictureBuffers& picture_buffers() { return picture_buffers_; }

private:
    struct StateLook {
        StateColors colors;
        /// As for read_state_colors().
        Index row_step;
        bool operator==(const StateLook&) const = default;
    };

    using Surface = render::Surface;

    void draw_flat(const View& view, Frame frame, const Box& part, TrailWait trail_wait, Surface surface);
    void draw_volume(View view, Frame frame, const Box& part, Surface surface);
    /// It may replace the sampling with one that is at hand.
    [[nodiscard]] render::FlatSource source_of_trails(Sampling& sampling, const View& view, TrailWait trail_wait,
                                                      Surface surface);
    [[nodiscard]] render::FlatSource source_of_states(const Sampling& sampling, const Palette& palette,
                                                      TrailWait trail_wait);
    [[nodiscard]] render::FlatSource source_of_fine_trails(const ColorSource& seen);
    [[nodiscard]] Rgb background_of(const View& view) const;
    /// Makes image_ hold a source's colors, or those of its states. False if it did already.
    bool update_image(const ColorSource& seen, const std::optional<StateLook>& states = std::nullopt,
                      int highlight = 0);
    void upload_image(const ColorSource& seen);

    Engine& engine_;
    gl::Device device_;
    render::FlatView flat_view_;
    render::SmoothView smooth_view_;
    render::VolumeView volume_view_;
    render::Finisher finisher_;
    render::ContrastStretch contrast_;
    /// Whether contrast_ holds the stretched version of the present image_.
    bool is_stretched_ = false;
    render::PictureBuffers picture_buffers_;
    gl::Texture trails_;
    gl::Texture image_;
    Sampling sampled_;
    std::optional<StateLook> sampled_states_;
    int sampled_highlight_ = 0;
    const Engine* sampled_source_ = nullptr;
    std::int64_t sampled_revision_ = -1;
    /// Decided once, so that the volume does not change its grain with the free memory.
    std::optional<Index> max_voxels_;
};

} // namespace chromalife
