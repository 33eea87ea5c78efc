#include "app/editor/stillness.hpp"

#include "core/rules/state_code.hpp"
#include "core/world/forgetting.hpp"

#include <utility>

namespace chromalife::editor {
namespace {

/// Reading more would hold up the window for several frames.
constexpr Index most_cells = Index{1} << 26;
constexpr Index sample_rows = 64;

/// With x and width counting groups.
Box groups_around(const Box& cells) {
    const Box columns = squares_touching(cells, group_cells);
    return {{columns.origin.x, cells.origin.y}, {columns.size.width, cells.size.height}};
}

} // namespace

bool StillnessWatch::is_still() const {
    return still_from_ && simulator_.generation() > *still_from_ && simulator_.engine().revision() == revision_ &&
           !simulator_.has_inputs();
}

void StillnessWatch::start_over() {
    still_from_.reset();
    looks_at_all_ = false;
    interval_ = first_interval;
    next_look_ = simulator_.generation() + interval_;
}

void StillnessWatch::advance(std::int64_t generations) {
    if (simulator_.engine().revision() != revision_ || simulator_.has_inputs()) {
        start_over();
    }
    if (!still_from_ && generations > 0 && simulator_.generation() >= next_look_) {
        // A jump takes far longer if it is a generation short. And flat out, a look in every frame would be too many.
        const bool is_jump = generations > 1 && simulator_.engine().method().jumps();
        const std::int64_t earliest = simulator_.generation() + 16 * std::min(generations, max_generation / 16);
        if (!is_jump && can_look()) {
            look();
            --generations;
        }
        next_look_ = looks_at_all_ ? next_look_ : std::max(next_look_, earliest);
    }
    if (generations > 0) {
        simulator_.advance(generations);
    }
    revision_ = simulator_.engine().revision();
}

std::vector<CellGroup> StillnessWatch::cells_in(const Box& area) const {
    std::vector<CellGroup> groups;
    for (int channel = 0; channel < channel_count && !area.empty(); ++channel) {
        for (int plane = 0; plane < StateCode(simulator_.world().rules[channel]).planes(); ++plane) {
            groups.resize(groups.size() + area.size.cells());
            simulator_.engine().load_plane(channel, plane, area, std::span(groups).last(area.size.cells()));
        }
    }
    return groups;
}

bool StillnessWatch::can_look() const {
    const World& world = simulator_.world();
    if (world.is_fed() || world.reads_time() || world.dimensions() == 3 || !trail_rest(world).generations) {
        return false;
    }
    const Size size = simulator_.engine().bounds().size;
    return size.longest_side() <= max_side_2d && size.cells() <= most_cells;
}

void StillnessWatch::look() {
    const Box bounds = simulator_.engine().bounds();
    const Box middle{{bounds.origin.x, bounds.origin.y + (bounds.size.height - sample_rows) / 2},
                     {bounds.size.width, sample_rows}};
    const bool was_all = std::exchange(looks_at_all_, false);
    const Box area = groups_around(was_all ? bounds : intersection(bounds, middle));
    const std::vector<CellGroup> before = cells_in(area);
    const std::int64_t look_due = next_look_;
    simulator_.advance(1);
    if (next_look_ != look_due) { // A keyframe has changed the world.
        return;
    }
    if (simulator_.engine().bounds() != bounds || cells_in(area) != before) {
        // A look at everything costs more, so those grow rare without limit.
        interval_ = was_all ? 2 * interval_ : std::max(interval_, std::min(2 * interval_, 8 * first_interval));
        next_look_ = simulator_.generation() + interval_;
    } else if (was_all) {
        still_from_ = simulator_.generation() + trail_rest(simulator_.world()).generations.value();
    } else {
        looks_at_all_ = true;
    }
}

} // namespace chromalife::editor
