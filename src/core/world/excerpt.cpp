#include "core/world/excerpt.hpp"

#include "core/world/extent.hpp"
#include "core/world/soup.hpp"
#include "core/world/whereabouts.hpp"

namespace chromalife {

Excerpt::Lines::Lines(std::vector<Run> some) : runs(std::move(some)) {
    for (Run& run : runs) {
        run.place = length;
        length += run.count;
    }
}

std::optional<Index> Excerpt::Lines::place_of(Index line) const {
    const auto run =
        std::ranges::find_if(runs, [=](const Run& one) { return line >= one.first && line < one.first + one.count; });
    return run != runs.end() ? std::optional(run->place + line - run->first) : std::nullopt;
}

std::vector<Excerpt::Run> Excerpt::runs_along(Axis axis, Index first, Index end) {
    if (axis.is_infinite) {
        return {{first, end - first}};
    }
    if (!axis.is_loop) {
        first = std::max<Index>(first, 0);
        return {{first, std::min(end, axis.length) - first}};
    }
    if (end - first >= axis.length) {
        return {{0, axis.length}};
    }
    const Index start = wrapped(first, axis.length);
    const Index beyond = start + end - first - axis.length;
    return beyond > 0 ? std::vector<Run>{{start, axis.length - start}, {0, beyond}}
                      : std::vector<Run>{{start, end - first}};
}

std::vector<Excerpt::Run> Excerpt::merged(std::vector<Run> runs) {
    std::ranges::sort(runs, {}, &Run::first);
    std::vector<Run> all;
    for (const Run& run : runs) {
        if (!all.empty() && run.first <= all.back().first + all.back().count) {
            all.back().count = std::max(all.back().count, run.first + run.count - all.back().first);
        } else {
            all.push_back(run);
        }
    }
    return all;
}

Excerpt::Excerpt(const World& world, const Box& box, Index halo)
    : extent_(extent_of(world)), edges_(cut_out(world, {}).edges) {
    // Whole groups, so that a row of the box starts on a word.
    const Box reached = widened({box.origin, {round_up(box.size.width, group_cells), box.size.height}},
                                {round_up(halo, group_cells), halo});
    if (world.edges.is_twisted() && intersection(reached, extent_) != reached) {
        take_both_sides(world, reached);
        return;
    }
    const Topology topology = world.topology();
    columns_ = Lines(runs_along(topology.x, reached.origin.x, reached.end().x));
    rows_ = Lines(runs_along(topology.y, reached.origin.y, reached.end().y));
}

// Lines keep their order, and each comes with those that the edges join it to. So the smaller world joins them alike.
void Excerpt::take_both_sides(const World& world, const Box& reached) {
    edges_ = world.edges;
    const Box wider = widened(reached, {1, 1}); // For the shift of a Klein bottle.
    std::vector<Run> columns = runs_along({world.size.width, true}, wider.origin.x, wider.end().x);
    std::vector<Run> rows = runs_along({world.size.height, true}, wider.origin.y, wider.end().y);
    const auto join = [&](std::vector<Run>& runs, Index length, Edges::Along along) {
        const Size inside = intersection(wider, extent_).size;
        const bool crosses_seam = edges_.seam == along && (along == Edges::Along::x ? inside.height < wider.size.height
                                                                                    : inside.width < wider.size.width);
        if (crosses_seam && edges_.kind == Edges::Kind::wrap) { // A shift counts all the cells of its seam.
            runs = {{0, length}};
        } else if (crosses_seam || edges_ == Edges::cross) {
            for (const Run& run : std::vector(runs)) {
                runs.push_back({length - run.first - run.count, run.count});
            }
        }
    };
    join(columns, world.size.width, Edges::Along::x);
    join(rows, world.size.height, Edges::Along::y);
    if (edges_ == Edges::sphere) {
        columns.insert(columns.end(), rows.begin(), rows.end());
        rows = columns;
    }
    columns_ = Lines(merged(columns));
    rows_ = Lines(merged(rows));
}

World Excerpt::of(World world) const {
    if (world.has_programs()) {
        const auto whereabouts = std::make_shared<Whereabouts>(size(), world.size);
        for_each_piece([&](const Box& piece, Point place) { whereabouts->add({place, piece.size}, piece.origin); });
        world.whereabouts = whereabouts;
    }
    world.size = size();
    world.edges = edges_;
    world.rain = 0;
    world.stencils = {.map = world.stencils.map};
    return without_soup(world);
}

std::optional<Point> Excerpt::place_of(Point cell) const {
    const std::optional<Index> x = columns_.place_of(cell.x);
    const std::optional<Index> y = rows_.place_of(cell.y);
    return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

bool Excerpt::may_have(const Box& box) const {
    bool has_any = intersection(box, extent_) != box;
    for_each_piece(box, [&](const Box& /*piece*/, Point /*place*/) { has_any = true; });
    return has_any;
}

} // namespace chromalife
