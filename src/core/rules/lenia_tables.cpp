#include "core/rules/lenia_tables.hpp"

#include <cmath>
#include <limits>
#include <numeric>

namespace chromalife {
namespace {

/// Keeps the error of a look-up under half a level, even where T is 1.
constexpr int most_changes = 8192;

double squared(double value) {
    return value * value;
}

/// exp(-x) for x >= 0, to twelve digits, by a Taylor series and squaring. std::exp's last bit differs by platform.
double decay(double x) {
    if (x > 64) {
        return 0;
    }
    constexpr int halvings = 8;
    double series = 1;
    for (int term = 12; term > 0; --term) {
        series = 1 - series * x / (term << halvings);
    }
    for (int i = 0; i < halvings; ++i) {
        series = squared(series);
    }
    return series;
}

double core_at(Lenia::Core core, double x) {
    switch (core) {
    case Lenia::Core::polynomial:
        return squared(squared(4 * x * (1 - x)));
    case Lenia::Core::exponential:
        return x > 0 ? decay(1 / (x * (1 - x)) - 4) : 0;
    case Lenia::Core::step:
        return x >= 0.25 && x <= 0.75 ? 1 : 0;
    case Lenia::Core::staircase:
        return x < 0.25 ? 0.5 : (x <= 0.75 ? 1 : 0);
    }
    return 0;
}

double weight_at(const Lenia::Kernel& kernel, int radius, int x, int y) {
    const double distance = std::sqrt(x * x + y * y) / radius;
    const double place = static_cast<double>(kernel.rings.size()) * distance / kernel.reach;
    const double ring = std::floor(place);
    return distance < kernel.reach && ring < static_cast<double>(kernel.rings.size())
               ? core_at(kernel.core, place - ring) * kernel.rings[static_cast<std::size_t>(ring)]
               : 0;
}

double growth_at(Lenia::Growth growth, const Lenia::Kernel& kernel, double mean) {
    const double widths = (mean - kernel.center) / kernel.width;
    switch (growth) {
    case Lenia::Growth::polynomial:
        return 2 * squared(squared(std::max(0.0, 1 - squared(widths) / 9))) - 1;
    case Lenia::Growth::exponential:
        return 2 * decay(squared(widths) / 2) - 1;
    case Lenia::Growth::step:
        return std::abs(widths) <= 1 ? 1 : -1;
    }
    return -1;
}

/// How many widths from its center the growth has fallen to -1.
double widths_to_lowest_growth(Lenia::Growth growth) {
    return growth == Lenia::Growth::polynomial ? 3 : (growth == Lenia::Growth::exponential ? 6 : 1.25);
}

/// The levels that a kernel adds to a channel where its growth is 1.
double levels_at_peak(const Lenia& lenia, const Lenia::Kernel& kernel, int channel) {
    double all = 0;
    for (const Lenia::Kernel& other : lenia.kernels) {
        all += other.feeds(channel) ? other.weight : 0;
    }
    return all > 0 ? full_level * kernel.weight / (lenia.slowness * all) : 0;
}

/// Makes the weights as large as 16 bits and a 31-bit sum allow.
void fill_weights(KernelTable& table, const Lenia::Kernel& kernel, int radius) {
    std::vector<double> weights;
    table.radius = std::min(radius - 1, static_cast<int>(radius * kernel.reach));
    for (int y = 0; y <= table.radius; ++y) {
        for (int x = 0; x <= table.radius; ++x) {
            weights.push_back(weight_at(kernel, radius, x, y) / (x == 0 ? 2 : 1) / (y == 0 ? 2 : 1));
        }
    }
    constexpr double most_in_quadrant = 1 << 21;
    const double scale = std::min(std::numeric_limits<std::int16_t>::max() / std::ranges::max(weights),
                                  most_in_quadrant / std::accumulate(weights.begin(), weights.end(), 0.0));
    static_assert(4 * full_level * (most_in_quadrant + Lenia::max_radius * Lenia::max_radius / 2.0) < 1U << 31,
                  "there is room for every weight to be rounded up");
    for (const double weight : weights) {
        table.quadrant.push_back(static_cast<std::int16_t>(std::round(weight * scale)));
    }
}

void fill_changes(KernelTable& table, const Lenia& lenia, const Lenia::Kernel& kernel) {
    const double full_sum = 4 * full_level * std::accumulate(table.quadrant.begin(), table.quadrant.end(), 0.0);
    const double foot = widths_to_lowest_growth(lenia.growth) * kernel.width;
    table.lowest_sum = static_cast<std::int32_t>(std::max(kernel.center - foot, 0.0) * full_sum);
    table.highest_sum = static_cast<std::int32_t>(std::min(kernel.center + foot, 1.0) * full_sum);
    const std::int32_t span = table.highest_sum - table.lowest_sum;
    while (span >> table.shift >= most_changes) {
        ++table.shift;
    }
    const double sums = 1 << table.shift;
    const double peak = levels_at_peak(lenia, kernel, table.target) * (1 << change_bits);
    for (int entry = 0; entry <= span >> table.shift; ++entry) {
        const double mean = (table.lowest_sum + entry * sums + (sums - 1) / 2) / full_sum;
        table.changes.push_back(static_cast<std::int32_t>(std::round(peak * growth_at(lenia.growth, kernel, mean))));
    }
}

} // namespace

std::vector<KernelTable> kernel_tables(const PerChannel<Rule>& rules) {
    std::vector<KernelTable> tables;
    for (int channel = 0; channel < channel_count; ++channel) {
        const Lenia& lenia = *rules[channel].as<Lenia>();
        for (const Lenia::Kernel& kernel : lenia.kernels) {
            if (kernel.feeds(channel)) {
                tables.push_back({.source = kernel.source_for(channel), .target = channel});
                fill_weights(tables.back(), kernel, lenia.radius);
                fill_changes(tables.back(), lenia, kernel);
            }
        }
    }
    std::ranges::stable_sort(tables, {}, &KernelTable::source);
    return tables;
}

bool weighs_any_cell(const Lenia::Kernel& kernel, int radius) {
    constexpr double least = 1e-100; // Less could overflow as it is scaled up.
    for (int y = 0; y < radius; ++y) {
        for (int x = 0; x <= y; ++x) {
            if (weight_at(kernel, radius, x, y) > least) {
                return true;
            }
        }
    }
    return false;
}

double change_in_void(const Lenia& lenia, int channel) {
    double change = 0;
    for (const Lenia::Kernel& kernel : lenia.kernels) {
        change +=
            kernel.feeds(channel) ? levels_at_peak(lenia, kernel, channel) * growth_at(lenia.growth, kernel, 0) : 0;
    }
    return change;
}

} // namespace chromalife
