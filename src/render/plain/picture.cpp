#include "render/plain/picture.hpp"

#include "engine/streaming.hpp"
#include "render/plain/plain_rows.hpp"
#include "render/plain/state_colors.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <cmath>

namespace chromalife {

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

Box cells_in_plain_picture(Engine& engine, const View& view) {
    const auto [origin, size] = subject_of(engine);
    return {{origin.x, origin.y, view.slice.value_or(0)}, {size.width, size.height}};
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

} // namespace chromalife
