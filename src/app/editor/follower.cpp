#include "app/editor/follower.hpp"

#include "core/world/extent.hpp"

#include <cmath>
#include <utility>

namespace chromalife::editor {
namespace {

/// A larger pattern is looked at only around its middle.
constexpr Index widest_look = 1024;

Position middle_in_cells(const Box& box) {
    return {static_cast<double>(box.origin.x) + static_cast<double>(box.size.width) / 2,
            static_cast<double>(box.origin.y) + static_cast<double>(box.size.height) / 2};
}

bool can_run_alone(const World& world) {
    return !world.is_coupled() && !world.has_levels() && world.dimensions() == 2;
}

} // namespace

analysis::Identity identify(const Selection& selection, const World& world) {
    if (!can_run_alone(world)) {
        throw InputError("only flat patterns of one channel can be identified, and not Lenia's");
    }
    const Selection::Copy copy = selection.copy();
    return analysis::identify_briefly(copy.rle, world.rules[copy.channel], 1.5);
}

void Follower::start() {
    const World& world = simulator_.world();
    if (!is_flat(simulator_.view(), world.dimensions())) {
        throw InputError("following needs a flat view; show one layer of this volume");
    }
    const Selection::Copy copy = selection_.copy();
    Target target{copy.channel, middle_in_cells(copy.box), copy.box.size, simulator_.generation(),
                  {},           selection_.box()};
    if (can_run_alone(world) && !world.topology().is_twisted()) {
        const analysis::Identity identity = analysis::identify_briefly(copy.rle, world.rules[copy.channel], 0.5);
        if (const std::optional<analysis::Cycle>& cycle = identity.cycle; identity.fate == analysis::Fate::spaceship) {
            const auto period = static_cast<double>(cycle->period);
            target.velocity = {static_cast<double>(cycle->displacement.x) / period,
                               static_cast<double>(cycle->displacement.y) / period};
        }
    }
    target_ = target;
    simulator_.view().center = target.middle;
}

void Follower::follow(const Change& change) {
    std::optional<Position>& center = simulator_.view().center;
    if (target_ && center && change.effect == Effect::restart && change.cause == Change::Cause::user) {
        center = {center->x - target_->gone.x, center->y - target_->gone.y};
    }
    if (change.renews_rules()) {
        stop();
    }
}

std::optional<Position> Follower::middle_of_cells(const Target& target, Index reach) const {
    const World& world = simulator_.world();
    const Size size{std::min(target.size.width + 2 * reach, widest_look),
                    std::min(target.size.height + 2 * reach, widest_look)};
    const Box near{{std::llround(target.middle.x) - size.width / 2, std::llround(target.middle.y) - size.height / 2,
                    shown_layer(simulator_.settings())},
                   size};
    const Topology topology = world.topology();
    Position sum;
    double mass = 0;
    // Beyond an edge that wraps lie the cells of the opposite side.
    for_each_cell({{-1, -1}, {3, 3}}, [&](Point side) {
        const Point shift{side.x * topology.x.length, side.y * topology.y.length};
        const Box part = intersection(moved(near, shift), extent_of(world));
        if (part.empty() || (side.x != 0 && !topology.x.is_loop) || (side.y != 0 && !topology.y.is_loop)) {
            return;
        }
        const Stamp cells(simulator_.engine(), target.channel, part);
        for_each_cell(whole(part.size), [&](Point cell) {
            const double weight = world.has_levels() ? cells.at(cell) : std::min<int>(cells.at(cell), 1);
            mass += weight;
            sum.x += weight * static_cast<double>(part.origin.x - shift.x - near.origin.x + cell.x);
            sum.y += weight * static_cast<double>(part.origin.y - shift.y - near.origin.y + cell.y);
        });
    });
    return mass == 0 ? std::nullopt
                     : std::optional(Position{static_cast<double>(near.origin.x) + sum.x / mass + 0.5,
                                              static_cast<double>(near.origin.y) + sum.y / mass + 0.5});
}

void Follower::update() {
    if (!target_ || target_->generation == simulator_.generation()) {
        return;
    }
    Target& target = *target_;
    const std::int64_t generations =
        simulator_.generation() - std::exchange(target.generation, simulator_.generation());
    const Position from = target.middle;
    if (const std::optional<Position>& velocity = target.velocity) {
        const auto time = static_cast<double>(generations);
        target.middle = {from.x + velocity->x * time, from.y + velocity->y * time};
    } else if (const auto found = middle_of_cells(target, std::min(std::abs(generations), widest_look) +
                                                              2 * simulator_.world().radius())) {
        target.middle = *found;
    } else {
        session_.messages().show("Lost the pattern");
        stop();
        return;
    }
    const Topology topology = simulator_.world().topology();
    const auto within = [](double at, const Axis& axis) {
        const auto length = static_cast<double>(axis.length);
        return axis.is_loop ? at - length * std::floor(at / length) : std::clamp(at, -max_center, max_center);
    };
    target.middle = {within(target.middle.x, topology.x), within(target.middle.y, topology.y)};
    const Position step{target.middle.x - from.x, target.middle.y - from.y};
    target.gone = {target.gone.x + step.x, target.gone.y + step.y};
    // The user may have panned meanwhile.
    const Position center = simulator_.view().center.value_or(from);
    simulator_.view().center = {std::clamp(center.x + step.x, -max_center, max_center),
                                std::clamp(center.y + step.y, -max_center, max_center)};
    if (!selection_.empty() && selection_.box().size == target.selected.size) {
        selection_.set(moved(target.selected, {std::llround(target.gone.x), std::llround(target.gone.y)}));
    }
}

} // namespace chromalife::editor
