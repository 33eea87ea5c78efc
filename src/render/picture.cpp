#include "render/picture.hpp"

#include "engine/streaming.hpp"
#include "render/painter.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <cmath>
#include <cstring>

namespace chromalife {
namespace {

void append_component(std::string& row, std::uint16_t value) {
    row += static_cast<char>(value >> 8);
    row += static_cast<char>(value & 0xff);
}

/// A row of cells in 16 bits, from the trails themselves.
std::string fine_row(Engine& engine, const Box& cells, const InkMixer& mix) {
    PerChannel<std::vector<float>> trails;
    for (int channel = 0; channel < channel_count; ++channel) {
        trails[channel].resize(cells.size.width);
        engine.read_trails(channel, cells, trails[channel]);
    }
    std::string row;
    for (Index x = 0; x < cells.size.width; ++x) {
        for (std::size_t index = 0; index < 3; ++index) {
            const float value = mix.component(index, {trails[0][x], trails[1][x], trails[2][x]});
            append_component(row, static_cast<std::uint16_t>(std::lround(65535 * value)));
        }
    }
    return row;
}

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

} // namespace

Box subject_of(Engine& engine) {
    const Box bounds = engine.bounds();
    return bounds.empty() ? whole(engine.world().size) : bounds;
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
    const auto is_beyond_views = [](Index first, Index length) {
        return length < Index{1} << 50 && std::abs(static_cast<double>(first)) > max_center;
    };
    if (!is_plain_picture({view}, world) && !view.center &&
        (is_beyond_views(subject.origin.x, subject.size.width) ||
         is_beyond_views(subject.origin.y, subject.size.height))) {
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
    const auto [origin, size] = subject_of(engine);
    const Box all{{origin.x, origin.y, view.slice.value_or(0)}, {size.width, size.height}};
    const auto zoom = static_cast<Index>(view.zoom.value_or(1));
    const InkMixer mix(view.palette);
    std::string enlarged;
    const auto give_row = [&](std::string_view cells) {
        enlarged.clear();
        for (Index at = 0, bytes = shot.format.bytes(); zoom > 1 && at < std::ssize(cells); at += bytes) {
            for (Index copy = 0; copy < zoom; ++copy) {
                enlarged += cells.substr(at, bytes);
            }
        }
        for (Index copy = 0; copy < zoom; ++copy) {
            sink(zoom > 1 ? enlarged : cells);
        }
    };
    if (shot.format.bits > 8) {
        for_each_row(all, [&](Point first) { give_row(fine_row(engine, {first, {size.width, 1}}, mix)); });
        return;
    }
    const bool unmixed = view.palette == Palette{} || view.palette.shows_states;
    const StateColors state_colors(engine.world(), view.palette);
    std::vector<Color> colors;
    std::vector<Rgb> pixels(size.width);
    for (const Box& box : chunks(all)) {
        colors.resize(box.size.cells());
        view.palette.shows_states ? read_state_colors(engine, state_colors, {box}, colors)
                                  : engine.read_colors({box}, colors);
        for (auto row = colors.begin(); row != colors.end(); row += size.width) {
            std::transform(row, row + size.width, pixels.begin(),
                           [&](Color color) { return unmixed ? color.levels : mix(color.levels); });
            give_row(bytes_of(std::span<const Rgb>(pixels)));
        }
    }
}

void take_painted_picture(Painter& painter, const Shot& shot, Frame frame, const ByteSink& sink, Index widest) {
    render::Finisher::Job job = painter.job_for(shot.view, frame, shot.patience);
    job.format = shot.format;
    if (shot.earlier_share > 0) {
        job.paint_earlier = shot.earlier->job_for(shot.view, frame, shot.patience).paint;
        job.earlier_share = shot.earlier_share;
    }
    const Index block = job.finish.bloom > 0 ? render::Finisher::block_side(frame) : 1;
    const Index rows = round_up(std::clamp<Index>(widest * widest * 9 / 16 / frame.width, 1, widest), block);
    const Box all = whole({frame.width, frame.height});
    std::vector<Box> parts;
    for (Index y = 0; y < frame.height; y += rows) {
        for (Index x = 0; x < frame.width; x += widest) {
            parts.push_back(intersection(all, {{x, y}, {widest, rows}}));
        }
    }
    painter.prepare(job, parts);

    const Size most = parts[0].size;
    const gl::Texture canvas("picture", shot.format.bits > 8 ? gl::rgba16 : gl::rgba8,
                             gl::ivec(most.width, most.height, 1));
    const Index texel_bytes = shot.format.bits / 2;
    std::vector<std::uint8_t> band(frame.width * most.height * texel_bytes);
    std::string row(frame.width * shot.format.bytes(), '\0');
    for (const Box& part : parts) {
        const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER, canvas, 0);
        painter.draw(job, part);
        canvas.read({}, gl::ivec(part.size.width, part.size.height), &band[part.origin.x * texel_bytes],
                    static_cast<int>(frame.width));
        for (Index y = part.size.height - 1; y >= 0 && part.end().x == frame.width; --y) { // OpenGL's rows run upward.
            convert_row(&band[y * frame.width * texel_bytes], shot.format, row);
            sink(row);
        }
    }
}

} // namespace chromalife
