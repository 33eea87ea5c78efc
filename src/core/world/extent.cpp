#include "core/world/extent.hpp"

namespace chromalife {

Box extent_of(const World& world) {
    const Topology topology = world.topology();
    const auto first = [](const Axis& axis) { return axis.is_infinite ? -max_coordinate : 0; };
    const auto length = [](const Axis& axis) { return axis.is_infinite ? 2 * max_coordinate : axis.length; };
    return {{first(topology.x), first(topology.y)}, {length(topology.x), length(topology.y), world.size.depth}};
}

Point middle_of(const World& world) {
    const Topology topology = world.topology();
    const auto middle = [](const Axis& axis) { return axis.is_infinite ? 0 : axis.length / 2; };
    return {middle(topology.x), middle(topology.y), world.size.depth / 2};
}

Box surroundings(const World& world, const Box& box, Index distance) {
    const Topology topology = world.topology();
    const auto along = [=](const Axis& axis) { return axis.is_loop ? axis.length : distance; };
    return intersection(widened(box, {along(topology.x), along(topology.y)}), extent_of(world));
}

Box across_bounded_side(const World& world, const Box& box) {
    const Topology topology = world.topology();
    const auto along = [](const Axis& axis) { return axis.is_infinite ? 0 : axis.length; };
    return box.empty() ? Box{} : intersection(widened(box, {along(topology.x), along(topology.y)}), extent_of(world));
}

World cut_out(World world, Size size) {
    const Topology topology = world.topology();
    world.edges = topology.x.is_loop || topology.y.is_loop ? Edges::wrap : Edges::dead;
    world.size = size;
    return world;
}

} // namespace chromalife
