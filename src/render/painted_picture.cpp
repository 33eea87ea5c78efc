// How a Painter takes whole pictures offscreen.
#include "render/painter.hpp"
#include "render/plain/plain_rows.hpp"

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

render::Finisher::Job job_of_shot(Painter& painter, const Shot& shot, Frame frame) {
    render::Finisher::Job job = painter.job_for(shot.view, frame, shot.trail_wait);
    job.format = shot.format;
    if (shot.earlier_share > 0) {
        job.paint_earlier = dynamic_cast<Painter&>(*shot.earlier).job_for(shot.view, frame, shot.trail_wait).paint;
        job.earlier_share = shot.earlier_share;
    }
    return job;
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
        painter.draw(job_of_shot(painter, shot, frame), whole(size));
    }
    return [=, format = shot.format, readback = painter.picture_buffers().start_reading(size)](const ByteSink& sink) {
        readback->finish([&](const std::uint8_t* texels) { write_painted_rows(texels, size, format, sink); });
    };
}

} // namespace

PendingPicture Painter::start_picture(const Shot& shot, Frame frame) {
    return is_plain_picture(shot, engine_.world()) ? start_plain_picture(engine_, *this, shot)
                                                   : start_painted_picture(*this, shot, frame);
}

void Painter::take_in_parts(const Shot& shot, Frame frame, const ByteSink& sink, Index widest) {
    const render::Finisher::Job job = job_of_shot(*this, shot, frame);
    const Index block = job.finish.bloom > 0 ? render::Finisher::block_side(frame) : 1;
    const Index rows = round_up(rows_in_part(frame.width, widest), block);
    const Box all = whole({frame.width, frame.height});
    std::vector<Box> parts;
    for (Index y = 0; y < frame.height; y += rows) {
        for (Index x = 0; x < frame.width; x += widest) {
            parts.push_back(intersection(all, {{x, y}, {widest, rows}}));
        }
    }
    prepare(job, parts);

    const Size most = parts[0].size;
    const gl::Texture& canvas = picture_buffers().canvas(canvas_format(shot.format), most);
    const Index texel_bytes = shot.format.bits / 2;
    std::vector<std::uint8_t> band(frame.width * most.height * texel_bytes);
    for (const Box& part : parts) {
        const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER, canvas, 0);
        draw(job, part);
        canvas.read({}, gl::ivec(part.size.width, part.size.height), &band[part.origin.x * texel_bytes],
                    static_cast<int>(frame.width));
        if (part.end().x == frame.width) {
            write_painted_rows(band.data(), {frame.width, part.size.height}, shot.format, sink);
        }
    }
}

} // namespace chromalife
