#include "simulation/analysis/census.hpp"

#include "core/rules/marks.hpp"
#include "core/world/extent.hpp"
#include "core/world/parameters.hpp"
#include "core/world/rule_string.hpp"
#include "simulation/objects/canonical_code.hpp"
#include "simulation/objects/grouping.hpp"
#include "simulation/objects/names.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace chromalife::analysis {
namespace {

using objects::Cell;
using objects::Cells;
using objects::Piece;

/// What a census may spend on periods over the usual horizon: about half a second.
constexpr std::int64_t work_for_long_periods = 20'000'000;

Rule plain_rule(const World& world, int channel) {
    const Rule& rule = world.rules[channel];
    return rule.has_marks() ? parse_rule(rule.table()->unmarked_rule) : with_parameters_written(world, channel);
}

/// The world as it is seen in a box that may reach past its edges.
std::vector<WorldImage> images_in(const World& world, const Box& places) {
    std::vector<WorldImage> images;
    const Topology topology = world.topology();
    if (!world.is_unbounded()) {
        topology.for_each_image(places, [&](const WorldImage& image) { images.push_back(image); });
        return images;
    }
    const auto copies = [](const Axis& axis, Index first, Index end) {
        return axis.is_loop && !axis.is_infinite ? std::pair(floor_div(first, axis.length), ceil_div(end, axis.length))
                                                 : std::pair<Index, Index>(0, 1);
    };
    const auto [left, right] = copies(topology.x, places.origin.x, places.end().x);
    const auto [top, bottom] = copies(topology.y, places.origin.y, places.end().y);
    for_each_cell({{left, top}, {right - left, bottom - top}}, [&](Point copy) {
        const Point shift{copy.x * topology.x.length, copy.y * topology.y.length};
        const Box cells = intersection(moved(places, {-shift.x, -shift.y}), extent_of(world));
        images.push_back({moved(cells, shift), cells.origin});
    });
    return images;
}

Cells cells_seen(Engine& engine, int channel, const Box& places, const std::function<void(Index)>& on_read) {
    const bool has_marks = engine.world().rules[channel].has_marks();
    Cells seen;
    for (const WorldImage& image : images_in(engine.world(), places)) {
        const auto before = std::ssize(seen);
        for (const Box& part : engine.world().is_unbounded() ? std::vector{image.cells()} : chunks(image.cells())) {
            for (const Cell& cell : cells_in(engine, channel, part)) {
                if (has_marks && cell.state == wall_state) {
                    throw InputError("a census is not for a pattern with walls");
                }
                if (const Point place = image.place_of(cell.place()); cell.state % 2 == 1) {
                    seen.push_back({place.y, place.x});
                }
            }
            on_read(std::ssize(seen));
        }
        if (image.step != Point{1, 1}) {
            std::sort(seen.begin() + before, seen.end());
        }
        std::ranges::inplace_merge(seen, seen.begin() + before);
    }
    return seen;
}

/// Tells which of the pieces that are seen in and around an area count. Each does once, however often it is seen.
class Register {
public:
    Register(const World& world, const Box& area) : topology_(world.topology()), area_(area) {}

    [[nodiscard]] bool reaches_area(const Piece& piece) const {
        const Box bounds = piece.bounds();
        return !intersection(bounds, area_).empty() &&
               (intersection(bounds, area_) == bounds ||
                std::ranges::any_of(piece.cells(), [&](const Cell& cell) { return area_.contains(cell.place()); }));
    }

    [[nodiscard]] bool admits(const Piece& piece) {
        if (const Box bounds = piece.bounds(); intersection(bounds, area_) == bounds || !reaches_area(piece)) {
            return intersection(bounds, area_) == bounds;
        }
        std::vector<Point> cells;
        std::ranges::transform(piece.cells(), std::back_inserter(cells),
                               [&](const Cell& cell) { return topology_.cell_at(cell.place()).value(); });
        const bool is_new = std::ranges::none_of(cells, [&](Point cell) { return taken_.contains(cell); });
        taken_.insert(cells.begin(), cells.end());
        return is_new;
    }

private:
    Topology topology_;
    Box area_;
    std::unordered_set<Point, PointHash> taken_;
};

/// Where the plane behaves as the world does: not past a dead edge, nor where cells that were not read could reach.
Box trusted_part(const World& world, const Box& places, Index reach) {
    Box trusted;
    for (const WorldImage& image : images_in(world, widened(places, {-reach, -reach}))) {
        trusted = box_around(trusted, image.places);
    }
    return trusted;
}

} // namespace

Cells cells_of(const CellTree& tree) {
    constexpr Index side = Index{1} << CellTree::leaf_level;
    Cells cells;
    for_each_leaf(tree, [&](Point corner, const CellTree::Leaf& leaf) {
        for (Index at = 0; at < side * side; ++at) {
            if (leaf[at] != 0) {
                cells.push_back({corner.y + at / side, corner.x + at % side, leaf[at]});
            }
        }
    });
    std::ranges::sort(cells);
    return cells;
}

Cells cells_in(Engine& engine, int channel, const Box& box) {
    Cells cells;
    if (engine.world().is_unbounded() && box.size.longest_side() > 2048) {
        cells = cells_of(engine.read_tree(channel));
        std::erase_if(cells, [&](const Cell& cell) { return !box.contains(cell.place()); });
        return cells;
    }
    std::vector<std::uint8_t> states;
    for (const Box& part : chunks(box)) {
        states.resize(part.size.cells());
        engine.read_cells(channel, part, states);
        for (Index at = 0; at < std::ssize(states); ++at) {
            if (states[at] != 0) {
                cells.push_back(
                    {part.origin.y + at / part.size.width, part.origin.x + at % part.size.width, states[at]});
            }
        }
    }
    return cells;
}

std::string obstacle_to_census(const World& world, int channel) {
    const Rule rule = plain_rule(world, channel);
    std::string_view why = objects::obstacle_to_splitting(rule, channel);
    if (why.empty() && (rule.states > 2 || (rule.is_program() && rule.radius() > 1))) {
        why = rule.states > 2 ? "has more than two states, and so no apgcodes" : "is a program with a radius over 1";
    }
    if (!why.empty()) {
        return fmt::format("a census is not for the {} rule, which {}", channel_names[channel], why);
    }
    if (world.edges.has_pinched_corners()) {
        return "a census is not for a cross-surface or a sphere";
    }
    return world.edges.kind == Edges::Kind::klein && !objects::is_symmetric(rule)
               ? "a census is not for a Klein bottle under a rule that may act otherwise in a mirror"
               : "";
}

ObjectCensus take_census(Engine& engine, int channel, const std::function<void()>& heartbeat, std::optional<Box> area,
                         std::int64_t most_cells) {
    const World& world = engine.world();
    if (const std::string obstacle = obstacle_to_census(world, channel); !obstacle.empty()) {
        throw InputError(obstacle);
    }
    const auto check_count = [&](Index cells) {
        heartbeat();
        if (cells > most_cells) {
            throw InputError(fmt::format("a census takes at most {} cells, and there are more", most_cells));
        }
    };
    const Box counted = intersection(area ? *area : engine.bounds(), extent_of(world));
    if (world.is_unbounded() && counted.size.longest_side() > 1024) { // Then all are read.
        check_count(engine.population()[channel]);
    }
    objects::Stepper stepper(plain_rule(world, channel), heartbeat);
    ObjectCensus census{stepper.coded_rule().value()};
    if (counted.empty()) {
        return census;
    }

    // What the margin cuts through cannot spread to the area within the horizon.
    const Index margin = (objects::usual_horizon + 16) * stepper.radius() + 16;
    const Box places = widened(counted, {margin, margin});
    objects::Orbits orbits(stepper);
    Register seen(world, counted);
    std::vector<Piece> pieces = group(orbits, cells_seen(engine, channel, places, check_count));
    std::erase_if(pieces, [&](const Piece& piece) { return !piece.is_periodic() && !seen.reaches_area(piece); });
    find_long_periods(orbits, pieces, area ? work_for_long_periods / 10 : work_for_long_periods);

    const bool has_all_cells = !area && world.edges == Edges::infinite;
    const Box trusted = trusted_part(world, places, stepper.reach());
    const auto is_object = [&](const Piece& piece) {
        if (!piece.is_periodic()) {
            return false;
        }
        const Box swept = box_around(piece.hull(), moved_back(piece.hull(), piece.velocity(), -objects::usual_horizon));
        return has_all_cells || intersection(swept, trusted) == swept;
    };
    objects::Splitter splitter(orbits);
    for (const Piece& piece : pieces) {
        if (is_object(piece)) {
            splitter.add_objects(piece, census.objects);
        }
    }
    std::erase_if(census.objects, [&](const objects::Object& object) { return !seen.admits(object.piece); });
    for (const Piece& piece : pieces) {
        if (!is_object(piece) && seen.admits(piece)) {
            census.active.push_back(piece.bounds());
        }
    }
    return census;
}

Tally ObjectCensus::tally() const {
    std::map<std::string_view, std::int64_t> counts;
    for (const objects::Object& object : objects) {
        ++counts[object.apgcode];
    }
    Tally all(counts.begin(), counts.end());
    std::ranges::stable_sort(all, std::greater{}, &Tally::value_type::second);
    if (!active.empty()) {
        all.emplace_back(active_key, std::ssize(active));
    }
    return all;
}

std::string label_of(const Rule& rule, const std::string& apgcode) {
    const std::string_view name = objects::common_name(rule, apgcode);
    return name.empty() ? apgcode : fmt::format("{} ({})", name, apgcode);
}

std::string to_string(const Tally& tally, const Rule& rule, std::size_t most) {
    std::string text;
    std::int64_t others = 0;
    for (std::size_t index = 0; const auto& [apgcode, count] : tally) {
        if (index++ < most || apgcode == active_key) {
            text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, label_of(rule, apgcode));
        } else {
            others += count;
        }
    }
    return text.empty() ? "nothing" : (others > 0 ? fmt::format("{} and {} more", text, others) : text);
}

} // namespace chromalife::analysis
