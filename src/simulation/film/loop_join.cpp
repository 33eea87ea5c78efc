#include "simulation/film/loop_join.hpp"

#include <cmath>
#include <numbers>

namespace chromalife::film {
namespace {

/// Wavy hills that join up round a torus, and lie about `spacing` cells apart.
std::vector<std::uint8_t> hills(Size size, double spacing, double phase) {
    const auto angle = [&](Index at, Index side) {
        return 2 * std::numbers::pi * std::max(1.0, std::round(static_cast<double>(side) / spacing)) *
                   static_cast<double>(at) / static_cast<double>(side) +
               phase;
    };
    std::vector<std::uint8_t> heights;
    heights.reserve(size.cells());
    for_each_cell(whole(size), [&](Point cell) {
        const double x = angle(cell.x, size.width);
        const double y = angle(cell.y, size.height);
        const double flat = std::cos(x + 0.9 * std::sin(y + phase)) + std::cos(y + 0.9 * std::sin(x - phase));
        const double height = size.depth > 1 ? (flat + std::cos(angle(cell.z, size.depth))) / 3 : flat / 2;
        heights.push_back(static_cast<std::uint8_t>(127.5 * (1 + height)));
    });
    return heights;
}

PerChannel<std::vector<std::uint8_t>> arrivals(const World& world, std::int64_t generations) {
    // The fronts are then about as fast as what lives in the world. Colors that do not meet each have their own.
    const double spacing = 1.5 * static_cast<double>(generations) * std::sqrt(world.radius());
    PerChannel<std::vector<std::uint8_t>> all;
    for (int channel = 0; channel < channel_count; ++channel) {
        all[channel] = hills(world.size, spacing, world.is_coupled() ? 1 : 1 + 2.1 * channel);
    }
    return all;
}

} // namespace

LoopJoin::LoopJoin(Simulator before, Simulator ending, std::int64_t generations)
    : before_(std::move(before)), ending_(std::move(ending)), generations_(generations),
      fronts_(arrivals(ending_.world(), generations)) {}

void LoopJoin::step() {
    before_.advance(1);
    ending_.advance(1);
    ++made_;
    // Trails are copied later than cells. They forget their past, so by then the two worlds' trails differ little.
    const std::int64_t lag = generations_ / 4;
    const auto reached = [&](std::int64_t made) {
        const double share =
            static_cast<double>(made) / static_cast<double>(std::max<std::int64_t>(1, generations_ - 1 - lag));
        return static_cast<int>(std::ceil(256 * share));
    };
    fronts_.merge(before_.engine(), ending_.engine_for_editing(), reached(made_), reached(made_ - lag));
}

} // namespace chromalife::film
