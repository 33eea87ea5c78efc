#include "render/painter.hpp"

#include "engine/device_images.hpp"
#include "engine/unbounded.hpp"
#include "render/plain/highlight.hpp"
#include "render/plain/plain_rows.hpp"

#include <cmath>
#include <utility>

namespace chromalife {

Rgb Painter::background_of(const View& view) const {
    return view.palette.shows_states && is_flat(view, engine_.world().dimensions())
               ? StateColors(engine_.world(), view.palette).background()
               : view.palette.background;
}

render::Finisher::Job Painter::job_for(const View& view, Frame frame, TrailWait trail_wait) {
    const auto paint = [=, this, &view](const Box& part, Surface surface) {
        if (is_flat(view, engine_.world().dimensions())) {
            draw_flat(view, frame, part, trail_wait, surface);
        } else {
            draw_volume(view, frame, part, surface);
        }
    };
    return {.finish = view.finish, .frame = frame, .background = background_of(view), .paint = paint};
}

void Painter::draw(const render::Finisher::Job& job, const Box& part) {
    glDisable(GL_DITHER); // On by default, and free to change the color bytes.
    job.is_needed() ? finisher_.draw(job, part) : job.paint(part, Surface::screen);
}

void Painter::draw_flat(const View& view, Frame frame, const Box& part, TrailWait trail_wait, Surface surface) {
    const Box subject = subject_of(engine_);
    Placement placement = place(view, subject, frame);
    if (engine_.unbounded() != nullptr && !view.zoom && placement.zoom < 1) {
        // Rounding to whole pixels must not push the outermost cells out of the frame.
        const Index pixel = std::min<Index>(std::llround(1 / placement.zoom), max_coordinate / 4);
        placement = place(view, widened(subject, {pixel, pixel}), frame);
    }
    placement.frame = {part.size.width, part.size.height};
    placement.left -= part.origin.x;
    placement.top -= part.origin.y;

    const bool is_smooth = view.finish.filter == Filter::smooth && placement.zoom > 1;
    Sampling sampling =
        render::flat_sampling(placement, engine_, view.slice.value_or(0), is_smooth ? render::SmoothView::margin : 0);
    const render::FlatSource source = view.palette.shows_states ? source_of_states(sampling, view.palette, trail_wait)
                                                                : source_of_trails(sampling, view, trail_wait, surface);
    Palette palette = view.palette;
    palette.background = background_of(view);
    if (is_smooth && sampling.factor == 1 && !sampling.box.empty()) {
        const World& world = engine_.world();
        const bool has_terraces =
            world.has_trails() && !world.has_levels() && !palette.shows_states && view.finish.highlight == 0;
        smooth_view_.draw(source, sampling.box, placement, palette, has_terraces ? world.v0 : 0, surface);
    } else {
        flat_view_.draw(source, sampling, placement, palette, surface);
    }
}

render::FlatSource Painter::source_of_trails(Sampling& sampling, const View& view, TrailWait trail_wait,
                                             Surface surface) {
    using Kind = render::FlatSource::Kind;
    const ColorSource seen = sampling.is_far ? ColorSource{&engine_, sampling} : engine_.look_at(sampling, trail_wait);
    sampling = seen.sampling;
    const bool has_trails = seen.source->world().has_trails();
    const int highlight = sampling.factor == 1 && has_trails ? render::highlight_strength(view.finish.highlight) : 0;
    if (sampling.factor == 1 && !sampling.box.empty() && highlight == 0) {
        if (surface == Surface::fine_light && has_trails && sampling.rebuilds) {
            return source_of_fine_trails(seen);
        }
        DeviceImages* const on_device = seen.source->device_images();
        if (const auto own = on_device != nullptr ? on_device->expose(seen.in_source().box) : std::nullopt) {
            return {has_trails ? Kind::trails : Kind::cells,
                    own->texture,
                    own->first_layer,
                    {own->origin.x + seen.origin.x, own->origin.y + seen.origin.y}};
        }
    }
    update_image(seen, std::nullopt, highlight);
    if (view.stretches_contrast && render::ContrastStretch::suits(sampling, has_trails)) {
        if (!std::exchange(is_stretched_, true)) {
            contrast_.apply(image_, sampling);
        }
        return {Kind::image, &contrast_.result(), 0, sampling.box.origin};
    }
    return {Kind::image, &image_, 0, sampling.box.origin};
}

render::FlatSource Painter::source_of_states(const Sampling& sampling, const Palette& palette, TrailWait trail_wait) {
    // A window cannot wait for the host to read all the cells of a huge world.
    constexpr Index most_cells = Index{1} << 23;
    Index row_step = 1;
    while (trail_wait == TrailWait::never && !sampling.is_far && row_step < sampling.factor &&
           sampling.box.size.cells() > row_step * most_cells) {
        row_step *= 2;
    }
    update_image({&engine_, sampling}, StateLook{StateColors(engine_.world(), palette), row_step});
    return {render::FlatSource::Kind::image, &image_, 0, sampling.box.origin};
}

render::FlatSource Painter::source_of_fine_trails(const ColorSource& seen) {
    Engine& source = *seen.source;
    const Box box = seen.in_source().box;
    render::ensure_texture(trails_, "trails", gl::rgba32f,
                           glm::max(trails_.size(), gl::ivec(box.size.width, box.size.height, 1)));
    if (DeviceImages* const on_device = source.device_images()) {
        on_device->gather_trails(box, trails_);
    } else {
        for (const Box& rows : chunks(box)) {
            trails_.write(gl::ivec(0, rows.origin.y - box.origin.y, 0), gl::ivec(rows.size.width, rows.size.height, 1),
                          render::read_trails_by_cell(source, rows).data());
        }
    }
    return {render::FlatSource::Kind::image, &trails_, 0, seen.sampling.box.origin};
}

void Painter::draw_volume(View view, Frame frame, const Box& part, Surface surface) {
    if (!max_voxels_) {
        max_voxels_ = std::min<Index>(Index{1} << 27, device_.free_bytes() / 2 / Index{sizeof(Color)});
    }
    const Sampling sampling =
        render::volume_sampling(view.camera, engine_.world().size, frame, device_.max_volume_side, *max_voxels_);
    if (update_image({&engine_, sampling})) {
        volume_view_.forget_volume();
    }
    view.camera.yaw += std::fmod(view.orbit * static_cast<double>(engine_.generation()), 360);
    volume_view_.draw(image_, sampling, view, frame, part, surface);
}

bool Painter::update_image(const ColorSource& seen, const std::optional<StateLook>& states, int highlight) {
    const Sampling& sampling = seen.sampling;
    if (sampling == sampled_ && seen.source == sampled_source_ && engine_.revision() == sampled_revision_ &&
        states == sampled_states_ && highlight == sampled_highlight_) {
        return false;
    }
    sampled_revision_ = -1;
    is_stretched_ = false;
    const Size blocks = sampling.blocks();
    if (sampling.volume) {
        if (const glm::ivec3 size = gl::ivec(blocks.width, blocks.height, blocks.depth);
            image_.size() != size || !sampled_.volume) {
            image_ = {};
            image_ = gl::Texture("volume", gl::rgba8, size, GL_TEXTURE_3D);
            image_.set_filter(GL_LINEAR);
        }
    } else if (const glm::ivec3 size = gl::ivec(round_up(blocks.width + 1, 64), round_up(blocks.height + 1, 64), 1);
               size.x > image_.size().x || size.y > image_.size().y || sampled_.volume) {
        // With some slack, since the blocks in view vary as it pans.
        image_ = gl::Texture("image", gl::rgba8, sampled_.volume ? size : glm::max(size, image_.size()));
    }
    sampled_ = sampling;
    sampled_states_ = states;
    sampled_highlight_ = highlight;
    sampled_source_ = seen.source;

    if (DeviceImages* const on_device = seen.source->device_images(); on_device == nullptr) {
        upload_image(seen);
    } else if (states) {
        on_device->gather_states(sampling, states->colors.inks(), image_);
    } else {
        on_device->gather(seen.in_source(), image_, highlight);
    }
    sampled_revision_ = engine_.revision();
    return true;
}

void Painter::upload_image(const ColorSource& seen) {
    const Sampling& sampling = seen.sampling;
    std::vector<Color> colors;
    for (const Box& blocks : chunks(whole(sampling.blocks()), Index{1} << 22)) {
        colors.resize(blocks.size.cells());
        if (sampled_states_) {
            read_state_colors(engine_, sampled_states_->colors, sampling.part(blocks), colors,
                              sampled_states_->row_step);
        } else if (sampling.is_far) {
            read_far_colors(*seen.source->unbounded(), sampling.part(blocks), colors);
        } else {
            seen.source->read_colors(seen.in_source().part(blocks), colors);
        }
        if (sampled_highlight_ > 0) {
            render::highlight_live_cells(engine_, sampling.part(blocks).box, sampled_highlight_, colors);
        }
        image_.write(gl::ivec(0, blocks.origin.y, blocks.origin.z),
                     gl::ivec(blocks.size.width, blocks.size.height, blocks.size.depth), colors.data());
    }
}

} // namespace chromalife
