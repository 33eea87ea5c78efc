#include "viewer/show/staleness.hpp"

#include <numeric>

namespace chromalife::viewer {

StalenessWatch::Look StalenessWatch::look_at(const Simulator& simulator) {
    const auto [first, all] = simulator.subject();
    const Index side = simulator.world().dimensions() == 3 ? 48 : 384;
    const Size size{std::min(all.width, side), std::min(all.height, side), std::min(all.depth, side)};
    const Box box{{first.x + (all.width - size.width) / 2, first.y + (all.height - size.height) / 2,
                   (all.depth - size.depth) / 2},
                  size};
    const Population population = simulator.engine().population();
    Look look{simulator.generation(), std::reduce(population.begin(), population.end()), box,
              std::vector<std::uint8_t>(channel_count * size.cells())};
    for (int channel = 0; channel < channel_count; ++channel) {
        simulator.engine().read_cells(channel, box,
                                      std::span(look.cells).subspan(channel * size.cells(), size.cells()));
    }
    return look;
}

bool StalenessWatch::are_alike(const Look& earlier, const Look& later) {
    const std::int64_t alive = std::ssize(later.cells) - std::ranges::count(later.cells, 0);
    if (earlier.box != later.box || (alive == 0 && later.population > 0) ||
        100 * std::abs(earlier.population - later.population) > later.population) {
        return false;
    }
    const std::int64_t changed = std::transform_reduce(earlier.cells.begin(), earlier.cells.end(), later.cells.begin(),
                                                       std::int64_t{0}, std::plus{}, std::not_equal_to{});
    return 20 * changed <= alive;
}

bool StalenessWatch::is_stale(const Simulator& simulator, double seconds) {
    // Looks fall on any phase of an oscillator, so among several one is likely to match.
    constexpr std::size_t most_looks = 10;
    constexpr std::size_t recent_looks = 3;
    constexpr int looks_to_be_sure = 4;
    since_look_ += seconds;
    if (since_look_ < 0.5 || (!looks_.empty() && simulator.generation() < looks_.back().generation + 5)) {
        return false;
    }
    since_look_ = 0;
    Look look = look_at(simulator);
    const auto older = std::ssize(looks_) - static_cast<Index>(std::min(looks_.size(), recent_looks));
    const bool repeats =
        std::any_of(looks_.begin(), looks_.begin() + older, [&](const Look& one) { return are_alike(one, look); });
    stale_looks_ = repeats || look.population == 0 ? stale_looks_ + 1 : std::max(0, stale_looks_ - 1);
    looks_.push_back(std::move(look));
    if (looks_.size() > most_looks) {
        looks_.pop_front();
    }
    return stale_looks_ >= looks_to_be_sure;
}

} // namespace chromalife::viewer
