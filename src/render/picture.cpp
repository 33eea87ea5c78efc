#include "render/picture.hpp"

#include "engine/streaming.hpp"
#include "render/painter.hpp"
#include "render/plain_rows.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <cmath>
#include <cstring>

namespace chromalife {
namespace {

/// Copies a row of RGBA texels, as OpenGL gave them, into `row` as pixels of a format.
void convert_row(const std::uint8_t* texels, PixelFormat format, std::string& row) {
    const Index pixels = std::ssize(row) / format.bytes();
    if (format.bits == 8) {
        const auto copy = [&](auto bytes) {
            for (Index x = 0; x < pixels; ++x) {
                std::memcpy(&row[x * bytes], texels + 4 * x, bytes);
            }
        };
        format.has_alpha ? copy(std::integral_constant<Index, 4>()) : copy(std::integral_constant<Index, 3>());
        return;
    }
    for (Index x = 0, at = 0; x < pixels; ++x) {
        for (Index component = 0; component < format.components(); ++component) {
            std::uint16_t value = 0;
            std::memcpy(&value, texels + 8 * x + 2 * component, sizeof value);
            row[at++] = static_cast<char>(value >> 8);
            row[at++] = static_cast<char>(value & 0xff);
        }
    }
}

/// Gives the sink some rows of a frame. OpenGL's run upward.
void write_painted_rows(const std::uint8_t* texels, Size size, PixelFormat format, const ByteSink& sink) {
    std::string row(size.width * format.bytes(), '\0');
    for (Index y = size.height - 1; y >= 0; --y) {
        convert_row(texels + y * size.width * format.bits / 2, format, row);
        sink(row);
    }
}

gl::Format canvas_format(PixelFormat format) {
    return format.bits > 8 ? gl::rgba16 : gl::rgba8;
}

Index rows_in_part(Index width, Index widest) {
    return std::clamp<Index>(widest * widest * 9 / 16 / width, 1, widest);
}

bool is_one_part(Size size) {
    return size.width <= widest_part && size.height <= rows_in_part(size.width, widest_part);
}

Box cells_in_plain_picture(Engine& engine, const View& view) {
    const auto [origin, size] = subject_of(engine);
    return {{origin.x, origin.y, view.slice.value_or(0)}, {size.width, size.height}};
}

render::Finisher::Job job_for(Painter& painter, const Shot& shot, Frame frame) {
    render::Finisher::Job job = painter.job_for(shot.view, frame, shot.trail_wait);
    job.format = shot.format;
    if (shot.earlier_share > 0) {
        job.paint_earlier = shot.earlier->job_for(shot.view, frame, shot.trail_wait).paint;
        job.earlier_share = shot.earlier_share;
    }
    return job;
}

} // namespace

Box subject_of(Engine& engine) {
    const Box bounds = engine.bounds();
    return bounds.empty() ? whole(engine.world().size) : bounds;
}

bool can_be_centered(const Box& subject) {
    const auto is_beyond_views = [](Index first, Index length) {
        return length < Index{1} << 50 && std::abs(static_cast<double>(first)) > max_center;
    };
    return !is_beyond_views(subject.origin.x, subject.size.width) &&
           !is_beyond_views(subject.origin.y, subject.size.height);
}

void check_picture_size(const View& view, const World& world, const Box& subject) {
    constexpr Index most_pixels = Index{1} << 33;
    const auto [width, height] = picture_frame(view, subject.size, world.dimensions());
    if (world.is_unbounded() && !can_be_streamed({width, height})) {
        throw InputError(
            fmt::format("the pattern is {}, too large for a picture at this zoom; add --frame 1920x1080 to "
                        "fit all of it, and --zoom and --center for a part",
                        to_string(subject.size, 2)));
    }
    if (!is_plain_picture({view}, world) && !view.center && !can_be_centered(subject)) {
        throw InputError("the pattern lies over 2^51 cells from 0,0, where no view can be centered; leave out --frame "
                         "and --zoom");
    }
    if (width * height > std::max(most_pixels, world.size.cells())) {
        throw InputError(
            fmt::format("the picture would be {}x{}, and the limit is {:.1f} billion pixels; lower --zoom, "
                        "or choose a part with --frame and --center",
                        width, height, static_cast<double>(most_pixels) / 1e9));
    }
}

bool is_plain_picture(const Shot& shot, const World& world) {
    const View& view = shot.view;
    const double zoom = view.zoom.value_or(1);
    const bool has_fine_trails = world.has_trails() && !view.palette.shows_states;
    return is_flat(view, world.dimensions()) && !view.frame && !view.zoom_frame && !view.center &&
           zoom == std::floor(zoom) && view.lattice == Lattice::square && view.finish == Finish{} &&
           !shot.format.has_alpha && (shot.format.bits == 8 || has_fine_trails) && shot.earlier_share == 0;
}

void take_plain_picture(Engine& engine, const Shot& shot, const ByteSink& sink) {
    const View& view = shot.view;
    const Box all = cells_in_plain_picture(engine, view);
    const render::PlainRows rows(view, all.size.width);
    const StateColors state_colors(engine.world(), view.palette);
    std::vector<Color> colors;
    for (const Box& box : chunks(all)) {
        if (shot.format.bits > 8) {
            rows.write(render::read_trails_by_cell(engine, box), sink);
            continue;
        }
        colors.resize(box.size.cells());
        view.palette.shows_states ? read_state_colors(engine, state_colors, {box}, colors)
                                  : engine.read_colors({box}, colors);
        rows.write(colors, sink);
    }
}

PendingPicture start_plain_picture(Engine& engine, Painter& painter, const Shot& shot) {
    const View& view = shot.view;
    const Box all = cells_in_plain_picture(engine, view);
    if (!is_one_part(all.size)) {
        return {};
    }
    DeviceImages& images = *engine.device_images();
    const bool is_fine = shot.format.bits > 8;
    const gl::Texture& canvas = painter.picture_buffers().canvas(is_fine ? gl::rgba32f : gl::rgba8, all.size);
    if (is_fine) {
        images.gather_trails(all, canvas);
    } else if (view.palette.shows_states) {
        images.gather_states({all}, StateColors(engine.world(), view.palette).inks(), canvas);
    } else {
        images.gather({all}, canvas, 0);
    }
    return [=, cells = static_cast<std::size_t>(all.size.cells()), rows = render::PlainRows(view, all.size.width),
            readback = painter.picture_buffers().start_reading(all.size)](const ByteSink& sink) {
        readback->finish([&](const std::uint8_t* texels) {
            is_fine ? rows.write({reinterpret_cast<const render::CellTrails*>(texels), cells}, sink)
                    : rows.write({reinterpret_cast<const Color*>(texels), cells}, sink);
        });
    };
}

PendingPicture start_painted_picture(Painter& painter, const Shot& shot, Frame frame) {
    const Size size{frame.width, frame.height};
    if (!is_one_part(size)) {
        return {};
    }
    {
        const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER,
                                           painter.picture_buffers().canvas(canvas_format(shot.format), size), 0);
        painter.draw(job_for(painter, shot, frame), whole(size));
    }
    return [=, format = shot.format, readback = painter.picture_buffers().start_reading(size)](const ByteSink& sink) {
        readback->finish([&](const std::uint8_t* texels) { write_painted_rows(texels, size, format, sink); });
    };
}

void take_painted_picture(Painter& painter, const Shot& shot, Frame frame, const ByteSink& sink, Index widest) {
    const render::Finisher::Job job = job_for(painter, shot, frame);
    const Index block = job.finish.bloom > 0 ? render::Finisher::block_side(frame) : 1;
    const Index rows = round_up(rows_in_part(frame.width, widest), block);
    const Box all = whole({frame.width, frame.height});
    std::vector<Box> parts;
    for (Index y = 0; y < frame.height; y += rows) {
        for (Index x = 0; x < frame.width; x += widest) {
            parts.push_back(intersection(all, {{x, y}, {widest, rows}}));
        }
    }
    painter.prepare(job, parts);

    const Size most = parts[0].size;
    const gl::Texture& canvas = painter.picture_buffers().canvas(canvas_format(shot.format), most);
    const Index texel_bytes = shot.format.bits / 2;
    std::vector<std::uint8_t> band(frame.width * most.height * texel_bytes);
    for (const Box& part : parts) {
        const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER, canvas, 0);
        painter.draw(job, part);
        canvas.read({}, gl::ivec(part.size.width, part.size.height), &band[part.origin.x * texel_bytes],
                    static_cast<int>(frame.width));
        if (part.end().x == frame.width) {
            write_painted_rows(band.data(), {frame.width, part.size.height}, shot.format, sink);
        }
    }
}

} // namespace chromalife
