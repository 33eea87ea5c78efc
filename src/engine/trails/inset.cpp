#include "engine/trails/inset.hpp"

#include "core/world/forgetting.hpp"
#include "engine/cells/packed/packed_engine.hpp"
#include "engine/trails/excerpt_cells.hpp"

namespace chromalife::in_view {
namespace {

/// The most cells times generations in one rebuild, which holds up a frame. A full HD view at the usual rates takes
/// half of this, and moves about 60 GB on the device.
constexpr Index most_work = Index{1} << 35;

/// The excerpt's engine knows nothing of where it lies, and trails that never forget are lost when the view moves.
bool needs_patches(const World& world) {
    return world.is_fed() || world.stencils.mask || !generations_to_forget(world);
}

void start_trails(Engine& engine) {
    if (auto* const packed = dynamic_cast<PackedEngine*>(&engine)) {
        packed->start_trails();
        return;
    }
    std::vector<std::uint8_t> states;
    for (const Box& box : chunks(whole(engine.world().size))) {
        states.resize(box.size.cells());
        for (int channel = 0; channel < channel_count; ++channel) {
            engine.read_cells(channel, box, states);
            engine.place_cells(channel, box, states);
        }
    }
}

} // namespace

// Its size depends only on the view's, so that panning needs no new engine.
Box Inset::box_for(const Box& view) const {
    const Size all = tiling_.extent.size;
    if (tiling_.holds(all)) { // Its minimap shows all of it.
        return tiling_.extent;
    }
    const Size tile = tiling_.tile;
    const Size size{round_up(view.size.width, tile.width) + 2 * tile.width,
                    round_up(view.size.height, tile.height) + 2 * tile.height};
    const auto first = [](Index of_view, Index spare, Index last) {
        return std::clamp<Index>(round_down(of_view - spare / 2, group_cells), 0,
                                 std::max<Index>(0, round_up(last, group_cells)));
    };
    const Point corner{first(view.origin.x, size.width - view.size.width, all.width - size.width),
                       first(view.origin.y, size.height - view.size.height, all.height - size.height)};
    return intersection({corner, size}, tiling_.extent);
}

std::optional<ColorSource> Inset::colors_for(const Sampling& sampling) {
    const Box& view = sampling.box;
    if (view.empty() || !make_engine_ || ((!excerpt_ || intersection(view, box_) != view) && !rebuild(box_for(view)))) {
        return std::nullopt;
    }
    last_look_ = cells_.generation();
    const Point place = excerpt_->place_of(box_.origin).value();
    return ColorSource{engine_.get(), sampling, {box_.origin.x - place.x, box_.origin.y - place.y}};
}

bool Inset::rebuild(const Box& box) {
    forget();
    const Past past = history_.past();
    const std::int64_t now = cells_.generation();
    const Index halo =
        round_up(std::max(past.reach_until(now), 2 * history_.spacing() * history_.world().radius()), group_cells);
    const Excerpt excerpt(past.world, box, halo);
    // Blocks of cells that a far view shows as one pixel must be the same in both. Beside a twisted edge they may not.
    const Point place = excerpt.place_of(box.origin).value();
    const bool is_aligned = place.x % group_cells == 0 && place.y % group_cells == 0;
    const Index cells = excerpt.size().cells();
    if (!is_aligned || cells > most_cells_ || cells * 2 * history_.spacing() > most_work ||
        past.any_world(needs_patches)) {
        return false;
    }
    const World first = excerpt.of(past.world);
    if (!engine_ || !engine_->can_become(first)) {
        engine_.reset();
        try {
            engine_ = make_engine_(first);
        } catch (const InputError&) {
            most_cells_ = cells - 1;
            return false;
        }
    }
    engine_->change(first);
    engine_->set_generation(past.generation);
    load_excerpt(excerpt, history_.oldest_cells(), *engine_);
    start_trails(*engine_);
    excerpt_ = excerpt;
    box_ = box;
    halo_ = halo_left_ = halo;
    try {
        for (const std::shared_ptr<const Event>& event : past.events) {
            run_until(event->generation);
            hear(*event);
        }
        run_until(now);
    } catch (...) {
        forget();
        throw;
    }
    return true;
}

void Inset::run_until(std::int64_t generation) {
    const std::int64_t generations = generation - engine_->generation();
    engine_->advance(generations);
    halo_left_ -= generations * engine_->world().radius();
}

void Inset::hear(const Event& event) {
    if (!excerpt_) {
        return;
    }
    if (const auto* const cells = std::get_if<CellsWritten>(&event.what)) {
        write_into_excerpt(*excerpt_, *engine_, cells->channel, cells->box, cells->states);
    } else if (const auto* const trails = std::get_if<TrailsWritten>(&event.what)) {
        write_into_excerpt(*excerpt_, *engine_, trails->channel, trails->box, trails->trails);
    } else if (const auto& world = std::get<World>(event.what); needs_patches(world)) {
        forget();
    } else {
        engine_->change(excerpt_->of(world));
    }
}

void Inset::advance(std::int64_t generations) {
    if (!excerpt_) {
        return;
    }
    const Index reach = generations * engine_->world().radius();
    if (reach > halo_) {
        forget();
        return;
    }
    if (reach > halo_left_) { // The cells of the box are the same as before, so its trails stay true.
        load_excerpt(*excerpt_, cells_, *engine_);
        halo_left_ = halo_;
    }
    run_until(engine_->generation() + generations);
}

} // namespace chromalife::in_view
