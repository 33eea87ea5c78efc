#include "core/rules/mnca.hpp"

#include <cmath>

namespace chromalife {

int Mnca::Region::radius() const {
    return std::max(rings.ranges().empty() ? 0 : rings.ranges().back().high, mask ? mask->radius : 0);
}

bool Mnca::Region::contains(Point offset) const {
    // No distance lies near a half, so every platform rounds alike.
    const double distance = std::sqrt(static_cast<double>(offset.x * offset.x + offset.y * offset.y));
    return rings.contains(static_cast<int>(std::lround(distance))) || (mask && mask->contains(offset));
}

std::vector<Point> Mnca::Region::offsets() const {
    std::vector<Point> found;
    for_each_cell(widened(whole({1, 1}), {radius(), radius()}), [&](Point offset) {
        if (contains(offset)) {
            found.push_back(offset);
        }
    });
    return found;
}

bool Mnca::lives_next(bool is_alive, std::span<const int> counts) const {
    for (const Update& update : updates) {
        if (const int count = counts[update.neighborhood]; update.counts.low <= count && count <= update.counts.high) {
            is_alive = update.lives;
        }
    }
    return is_alive;
}

bool Mnca::reads_beyond(int channel) const {
    return std::ranges::any_of(neighborhoods,
                               [=](const Region& region) { return region.channel.value_or(channel) != channel; });
}

Rule rule_of(Mnca mnca) {
    const int radius = std::ranges::max(mnca.neighborhoods, {}, &Mnca::Region::radius).radius();
    return {.neighborhood = {Shape::box, std::max(radius, 1), {}},
            .law = std::make_shared<const Mnca>(std::move(mnca))};
}

BlockTable block_table(const Mnca& mnca) {
    BlockTable table;
    for (unsigned block = 0; block < table.size(); ++block) {
        std::vector<int> counts;
        counts.reserve(mnca.neighborhoods.size());
        for (const Mnca::Region& region : mnca.neighborhoods) {
            counts.push_back(static_cast<int>(std::ranges::count_if(
                region.offsets(), [=](Point offset) { return (block & block_bit(offset)) != 0; })));
        }
        table[block] = mnca.lives_next((block & block_center) != 0, counts);
    }
    return table;
}

} // namespace chromalife
