#include "app/editor/toolbox.hpp"

#include "core/rules/rule_tree.hpp"
#include "core/world/extent.hpp"
#include "core/world/levels.hpp"
#include "core/world/soup.hpp"
#include "core/world/symmetry.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace chromalife::editor {
namespace {

double distance_to_segment(Position point, Position from, Position to) {
    const Position along{to.x - from.x, to.y - from.y};
    const Position offset{point.x - from.x, point.y - from.y};
    const double squared = along.x * along.x + along.y * along.y;
    const double share = squared > 0 ? std::clamp((offset.x * along.x + offset.y * along.y) / squared, 0.0, 1.0) : 0;
    return std::hypot(offset.x - share * along.x, offset.y - share * along.y);
}

Position middle_of(const Box& box) {
    return {static_cast<double>(box.origin.x + box.end().x) / 2, static_cast<double>(box.origin.y + box.end().y) / 2};
}

/// The side of the blocks that the brush sprays. Levels smooth finer noise into one mean, which few rules
/// favor.
int grain_side(const World& world) {
    return world.has_levels() ? std::max(1, 2 * world.radius() / 3) : world.scale;
}

Stamp stamp_of(const ClassicPattern& pattern) {
    return Stamp(io::read_pattern(pattern.name, pattern.rle));
}

Box spanning(Point a, Point b, Index margin) {
    return {{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin, a.z},
            {std::abs(a.x - b.x) + 2 * margin + 1, std::abs(a.y - b.y) + 2 * margin + 1}};
}

} // namespace

std::string state_label(const Rule& rule, int state) {
    const std::span<const std::string> names =
        rule.is_table() ? rule.table()->state_names : std::span<const std::string>();
    const bool has_name = state < std::ssize(names) && !names[state].empty();
    return has_name ? fmt::format("{} ({})", state, names[state]) : std::to_string(state);
}

Toolbox::Toolbox(EditSession& session)
    : stamp(stamp_of(classic_patterns()[0])), stamp_name(classic_patterns()[0].name), selection(session, channels),
      session_(session), simulator_(session.simulator()) {}

int Toolbox::brush_width() const {
    return brush_size * grain_side(simulator_.world());
}

const Rule* Toolbox::rule_with_states() const {
    for (int channel = 0; channel < channel_count; ++channel) {
        if (const Rule& rule = simulator_.world().rules[channel]; channels[channel] && rule.has_own_states()) {
            return &rule;
        }
    }
    return nullptr;
}

std::optional<int> Toolbox::state_at(Position cell) const {
    if (!extent_of(simulator_.world()).contains(cell_at(cell))) {
        return std::nullopt;
    }
    std::uint8_t state = 0;
    for (int channel = 0; channel < channel_count && state == 0; ++channel) {
        if (channels[channel]) {
            simulator_.engine().read_cells(channel, {cell_at(cell), {1, 1}}, {&state, 1});
        }
    }
    return state;
}

void Toolbox::choose_stamp(const ClassicPattern& pattern) {
    stamp = stamp_of(pattern);
    stamp_name = pattern.name;
    tool_before_paste_.reset();
    choose(Tool::stamp);
}

Point Toolbox::cell_at(Position position) const {
    return {std::llround(std::floor(position.x)), std::llround(std::floor(position.y)),
            shown_layer(simulator_.settings())};
}

Box Toolbox::box_around(Position middle, Size size) const {
    const Topology topology = simulator_.world().topology();
    const Point cell = cell_at(middle);
    const auto first = [](Index at, Index length, const Axis& axis) {
        return axis.is_infinite ? at - length / 2 : std::max<Index>(0, std::min(at - length / 2, axis.length - length));
    };
    return {{first(cell.x, size.width, topology.x), first(cell.y, size.height, topology.y),
             first(cell.z, size.depth, topology.z)},
            size};
}

Box Toolbox::stamp_box(Position middle) const {
    return box_around(middle, stamp.size());
}

std::optional<Box> Toolbox::landing_box() const {
    const auto [from, to] = std::pair{cell_at(pressed_at_), cell_at(last_)};
    return is_moving_selection_ ? std::optional(moved(selection.box(), {to.x - from.x, to.y - from.y})) : std::nullopt;
}

void Toolbox::change(Edit& edit, const Box& box,
                     const std::function<std::optional<std::uint8_t>(int, Point)>& brush) const {
    for (int channel = 0; channel < channel_count; ++channel) {
        if (channels[channel]) {
            edit.add(simulator_.world(), channel, box, [&](Point cell) { return brush(channel, cell); });
        }
    }
}

std::uint8_t Toolbox::paint(int channel, Point cell) const {
    const World& world = simulator_.world();
    const Rule& rule = world.rules[channel];
    const Point grain{floor_div(cell.x, grain_side(world)), floor_div(cell.y, grain_side(world)), cell.z};
    if (!drawn_alive(spray_seed_, channel, grain, chance_of(brush_fill))) {
        return 0;
    }
    if (rule.has_levels()) {
        const auto word = [](Index number) { return static_cast<std::uint32_t>(number); };
        return lively_level(world, channel,
                            philox({word(grain.x), word(grain.y), word(channel), 1U << 31}, spray_seed_)[0]);
    }
    return static_cast<std::uint8_t>(rule.has_own_states() && brush_state < rule.states ? brush_state : 1);
}

void Toolbox::stroke(Position from, Position to, bool erases) const {
    const Lattice lattice = simulator_.view().lattice;
    const int width = brush_width();
    // An odd brush is centered on a cell and an even one on a corner, so that it is as wide as it says.
    const auto snapped = [&](Position at) {
        const double shift = width % 2 == 0 && lattice == Lattice::square ? 0.5 : 0;
        return Position{std::floor(at.x + shift) + 0.5 - shift, std::floor(at.y + shift) + 0.5 - shift};
    };
    from = snapped(from);
    to = snapped(to);
    // Hexagons at just the radius are in, however the rounding goes.
    const double radius = width / 2.0 + (lattice == Lattice::square ? 0 : 0.01);
    // As it is drawn, so that the brush is round among hexagons too.
    const auto distance_to = [&](const Box& box) {
        const auto drawn = [&](Position at) { return drawn_at(lattice, {at.x - from.x, at.y - from.y}); };
        return distance_to_segment(drawn(middle_of(box)), {}, drawn(to));
    };
    const Box extent = extent_of(simulator_.world());
    const Box reach = intersection(spanning(cell_at(from), cell_at(to), 2 * Index{width} / 3 + 1), extent);
    check_editable(simulator_.world(), reach);
    const std::vector<Isometry> isometries = isometries_of(simulator_.world());
    Edit edit;
    const auto paint_images_of = [&](const Box& square) {
        for (const Isometry& isometry : isometries) {
            change(edit, isometry(square), [&, back = isometry.inverse()](int channel, Point cell) {
                return distance_to({back(cell), {1, 1}}) > radius
                           ? std::nullopt
                           : std::optional<std::uint8_t>(erases ? 0
                                                                : paint(channel, last_image(isometries, cell, extent)));
            });
        }
    };
    // In squares, so that a long diagonal stroke does not touch all that lies beside it.
    constexpr Index side = 128;
    for (Index y = reach.origin.y; y < reach.end().y; y += side) {
        for (Index x = reach.origin.x; x < reach.end().x; x += side) {
            const Box square = intersection(reach, {{x, y, reach.origin.z}, {side, side}});
            if (distance_to(square) < radius + side) {
                paint_images_of(square);
            }
        }
    }
    session_.edit(std::move(edit));
}

void Toolbox::draw_line(Position from, Position to) const {
    const World& world = simulator_.world();
    const Box reach = spanning(cell_at(from), cell_at(to), 0);
    check_editable(world, reach);
    const std::vector<Isometry> isometries = isometries_of(world);
    const Index steps = reach.size.longest_side() - 1;
    Edit edit;
    for (Index step = std::min<Index>(steps, 1); step <= steps; ++step) {
        const double share = steps > 0 ? static_cast<double>(step) / static_cast<double>(steps) : 1;
        const Box cell{cell_at({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)}), {1, 1}};
        for (const Isometry& isometry : isometries) {
            change(edit, isometry(cell), [&](int channel, Point) {
                const Rule& rule = world.rules[channel];
                const int state = rule.has_own_states() && brush_state < rule.states ? brush_state : rule.live_state();
                return std::optional(static_cast<std::uint8_t>(erasing_ ? 0 : state));
            });
        }
    }
    session_.edit(std::move(edit));
}

void Toolbox::brush(Position from, Position to, bool erases) {
    ++spray_seed_;
    stroke(from, to, erases);
}

void Toolbox::press(Position cell, Tool with, bool erases) {
    pressed_at_ = last_ = cell;
    erasing_ = erases;
    ++spray_seed_;
    is_moving_selection_ = with == Tool::select && selection.box().contains(cell_at(cell));
    if (!is_moving_selection_) {
        selection.clear();
    }
    if (with == Tool::stamp && !erases) {
        land(cell);
        return;
    }
    dragging_ = with == Tool::stamp ? Tool::brush : with;
    session_.history.hold(with != Tool::select);
    if (with == Tool::pencil) {
        // The first cell is toggled, and the rest of the drag does the same.
        const int state = state_at(cell).value_or(0);
        erasing_ =
            erases ||
            (simulator_.world().has_levels() ? state > 0 : state == (rule_with_states() != nullptr ? brush_state : 1));
        draw_line(cell, cell);
    } else if (with != Tool::select) {
        stroke(cell, cell, erasing_);
    }
}

void Toolbox::drag(Position cell) {
    if (dragging_ == Tool::brush) {
        stroke(last_, cell, erasing_);
    } else if (dragging_ == Tool::pencil && cell_at(cell) != cell_at(last_)) {
        draw_line(last_, cell);
    } else if (dragging_ == Tool::select && !is_moving_selection_) {
        selection.set(spanning(cell_at(pressed_at_), cell_at(cell), 0));
    }
    last_ = cell;
}

void Toolbox::abandon_drag() {
    is_moving_selection_ = false;
    if (std::exchange(dragging_, std::nullopt)) {
        session_.history.hold(false);
    }
}

void Toolbox::release() {
    const std::optional<Box> landing = landing_box();
    abandon_drag();
    if (const Point from = selection.box().origin; landing && landing->origin != from) {
        selection.move_by({landing->origin.x - from.x, landing->origin.y - from.y});
    }
}

void Toolbox::check_fits(const Stamp& pattern) const {
    const World& world = simulator_.world();
    if (const Box box = box_around({}, pattern.size()); intersection(box, extent_of(world)) != box) {
        throw InputError(fmt::format("the pattern is {} and does not fit in a world of {}",
                                     to_string(box.size, box.size.depth > 1 ? 3 : 2),
                                     to_string(world.size, world.dimensions())));
    }
    for (int channel = 0; channel < channel_count; ++channel) {
        if (channels[channel]) {
            check_states(world.rules[channel], pattern.highest_state(), "the pattern");
        }
    }
}

void Toolbox::land(Position middle) {
    check_fits(stamp);
    const Box box = stamp_box(middle);
    const bool fills_cells = simulator_.world().has_levels() && stamp.highest_state() == 1;
    Edit edit;
    change(edit, box, [&](int, Point cell) {
        const std::uint8_t state = stamp.at({cell.x - box.origin.x, cell.y - box.origin.y, cell.z - box.origin.z});
        return state == 0
                   ? std::nullopt
                   : std::optional(fills_cells ? static_cast<std::uint8_t>(simulator_.world().full_level()) : state);
    });
    session_.edit(std::move(edit));
    tool_ = std::exchange(tool_before_paste_, std::nullopt).value_or(tool_);
}

void Toolbox::choose(Tool next) {
    drawing_tool_ = next == Tool::pencil || next == Tool::brush ? next : drawing_tool_;
    tool_before_paste_ = next == Tool::stamp ? tool_before_paste_ : std::nullopt;
    tool_ = next;
}

void Toolbox::cancel_tool() {
    tool_ = std::exchange(tool_before_paste_, std::nullopt).value_or(drawing_tool_);
    is_moving_selection_ = false;
    selection.clear();
}

void Toolbox::pick_up(const std::string& text) {
    io::Pattern pattern = io::read_pattern("the clipboard", text);
    for (int channel = 0; channel < channel_count; ++channel) {
        if (pattern.has_marks && channels[channel] && !simulator_.world().rules[channel].has_marks()) {
            if (pattern.has_walls) {
                throw InputError("the pattern has walls, and this rule has none; add History to the rule first");
            }
            pattern = io::without_marks(std::move(pattern));
        }
    }
    if (pattern.population == 0) {
        throw InputError("the pattern on the clipboard has no live cells");
    }
    Stamp pasted(pattern);
    check_fits(pasted);
    stamp = std::move(pasted);
    stamp_name = "Pasted";
    tool_before_paste_ = std::exchange(tool_, Tool::stamp);
    selection.clear();
    if (!pattern.warning.empty()) {
        session_.messages().tell(pattern.warning);
    }
    warn_of_other_rule(pattern);
}

void Toolbox::warn_of_other_rule(const io::Pattern& pattern) const {
    for (int channel = 0; channel < channel_count; ++channel) {
        const Rule& rule = simulator_.world().rules[channel];
        if (channels[channel] && (!pattern.rule_problem.empty() || pattern.rule.value_or(rule) != rule)) {
            session_.messages().tell(
                pattern.rule
                    ? fmt::format("the pasted pattern is made for {}, and runs under {} until you change the rule",
                                  to_string(*pattern.rule), to_string(rule))
                    : fmt::format("the pasted pattern runs under {}, not under its own rule ({})", to_string(rule),
                                  pattern.rule_problem));
            return;
        }
    }
}

} // namespace chromalife::editor
