#include "app/editor/selection.hpp"

#include "core/world/extent.hpp"
#include "formats/patterns/pattern_writers.hpp"

#include <fmt/format.h>

namespace chromalife::editor {
namespace {

bool is_too_large_to_hold(const Box& box) {
    return box.size.longest_side() > max_side_2d || box.size.cells() > Index{1} << 26;
}

} // namespace

void check_editable(const World& world, const Box& box) {
    if (world.is_unbounded() && is_too_large_to_hold(box)) {
        throw InputError(fmt::format("{} cells are too many to edit at once; zoom in", to_string(box.size, 2)));
    }
}

Index shown_layer(const Settings& settings) {
    return settings.view.slice.value_or(settings.world.size.depth / 2);
}

Box Selection::box() const {
    return intersection(box_, extent_of(simulator_.world()));
}

Box Selection::box_or_layer() const {
    const auto [origin, size] = simulator_.subject();
    return empty() ? Box{{origin.x, origin.y, shown_layer(simulator_.settings())}, {size.width, size.height}} : box();
}

int Selection::main_channel() const {
    const Population population = simulator_.engine().population();
    for (int channel = 0; channel < channel_count; ++channel) {
        if (channels_[channel] && population[channel] > 0) {
            return session_.solo.value_or(channel);
        }
    }
    return session_.solo.value_or(0);
}

Selection::Copy Selection::copy() const {
    const Box all = box_or_layer();
    if (is_too_large_to_hold(all)) {
        throw InputError(fmt::format("{} cells are too many to take at once; select fewer with Ctrl and a drag",
                                     to_string(all.size, 2)));
    }
    for (int channel = 0; channel < channel_count; ++channel) {
        io::Pattern pattern;
        Box cells;
        if (session_.solo ? channel == *session_.solo : channels_[channel]) {
            io::for_each_run(simulator_.engine(), channel, all, [&](const io::Run& run) {
                pattern.population += run.length;
                cells = box_around(cells, moved({run.first, {run.length, 1}}, all.origin));
            });
        }
        if (pattern.population > 0) {
            pattern.size = cells.size;
            pattern.for_each_run = [&](const io::RunSink& sink) {
                io::for_each_run(simulator_.engine(), channel, cells, sink);
            };
            return {io::to_rle(pattern, simulator_.world().rules[channel]), channel, cells};
        }
    }
    throw InputError("there are no cells there");
}

Edit Selection::erasure() const {
    check_editable(simulator_.world(), box());
    Edit edit;
    for (int channel = 0; channel < channel_count; ++channel) {
        if (channels_[channel]) {
            edit.add(simulator_.world(), channel, box(), [](Point) { return std::optional<std::uint8_t>(0); });
        }
    }
    return edit;
}

void Selection::erase() {
    const auto cells = [&] { return std::ranges::max(simulator_.engine().population()); };
    const std::int64_t before = cells();
    session_.autosave.bring_up_to_date();
    session_.edit(erasure());
    if (cells() < before / 2) {
        session_.autosave.begin_another_drawing();
    }
}

void Selection::move_by(Point offset) {
    transform(offset, nullptr);
}

void Selection::turn() {
    // Rounded toward zero, two turns come back to the same box.
    const auto [width, height, depth] = box().size;
    transform({(width - height) / 2, (height - width) / 2}, &Stamp::rotate);
}

void Selection::flip() {
    transform({}, &Stamp::flip);
}

void Selection::transform(Point offset, void (Stamp::*reshape)()) {
    const Box from = box();
    if (is_too_large_to_hold(from)) {
        throw InputError(fmt::format("{} cells are too many to move at once; select fewer", to_string(from.size, 2)));
    }
    PerChannel<std::optional<Stamp>> lifted;
    Box to = moved(from, offset);
    for (int channel = 0; channel < channel_count; ++channel) {
        if (!channels_[channel]) {
            continue;
        }
        Stamp& stamp = lifted[channel].emplace(simulator_.engine(), channel, from);
        if (reshape != nullptr) {
            (stamp.*reshape)();
        }
        to.size = stamp.size();
        if (const Box cells = moved(stamp.occupied(), to.origin);
            !cells.empty() && intersection(cells, extent_of(simulator_.world())) != cells) {
            throw InputError("some of the selected cells would land outside the world");
        }
    }
    Edit edit = erasure();
    for (int channel = 0; channel < channel_count; ++channel) {
        if (const std::optional<Stamp>& stamp = lifted[channel]) {
            edit.add(simulator_.world(), channel, to, [&](Point cell) {
                const std::uint8_t state = stamp->at({cell.x - to.origin.x, cell.y - to.origin.y});
                return state == 0 ? std::nullopt : std::optional(state);
            });
        }
    }
    session_.edit(std::move(edit));
    box_ = to;
}

} // namespace chromalife::editor
