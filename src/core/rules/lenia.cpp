#include "core/rules/lenia.hpp"

#include "core/base/text.hpp"
#include "core/rules/lenia_tables.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace chromalife {
namespace {

void check_range(std::string_view name, double value, double low, double high) {
    if (std::isnan(value) || value < low || value > high) {
        throw InputError(fmt::format("{} is {}, and must be from {} to {}", name, value, low, high));
    }
}

void check_kernel(const Lenia::Kernel& kernel, int radius) {
    check_range("m", kernel.center, 0, 1);
    check_range("s", kernel.width, Lenia::min_width, 1);
    check_range("r", kernel.reach, 0.01, 1);
    check_range("h", kernel.weight, 0, 1000);
    check_range("kn", static_cast<int>(kernel.core), 1, 4);
    check_range("the number of rings in b", static_cast<double>(kernel.rings.size()), 1, Lenia::max_rings);
    for (const double height : kernel.rings) {
        check_range("a ring in b", height, 0, 1);
    }
    if (kernel.route) {
        check_range("the source in c", kernel.route->source, 0, channel_count - 1);
        check_range("the target in c", kernel.route->target, 0, channel_count - 1);
    }
    if (!weighs_any_cell(kernel, radius)) {
        throw InputError("no cell has any weight; give a larger R or r, or a ring in b above 0");
    }
}

} // namespace

bool Lenia::feeds(int channel) const {
    return std::ranges::any_of(kernels, [=](const Kernel& kernel) { return kernel.feeds(channel); });
}

bool Lenia::grows_from_nothing() const {
    return std::ranges::any_of(std::array{0, 1, 2}, [&](int channel) { return change_in_void(*this, channel) >= 0.5; });
}

bool Lenia::reads_beyond(int channel) const {
    return std::ranges::any_of(
        kernels, [=](const Kernel& kernel) { return kernel.feeds(channel) && kernel.source_for(channel) != channel; });
}

Rule rule_of(Lenia lenia) {
    check_range("R", lenia.radius, 1, Lenia::max_radius);
    if (lenia.slowness > Lenia::max_slowness) {
        throw InputError(fmt::format("T is {}, so a step is less than one of a cell's {} levels and would be rounded "
                                     "wrongly; T is at most {}",
                                     lenia.slowness, full_level, Lenia::max_slowness));
    }
    check_range("T", lenia.slowness, 1, Lenia::max_slowness);
    check_range("gn", static_cast<int>(lenia.growth), 1, 3);
    if (lenia.kernels.empty()) {
        throw InputError("there is no kernel");
    }
    for (int channel = 0; channel < channel_count; ++channel) {
        const auto feeding =
            std::ranges::count_if(lenia.kernels, [=](const Lenia::Kernel& one) { return one.feeds(channel); });
        check_range("the number of kernels that feed a channel", static_cast<double>(feeding), 0, Lenia::max_kernels);
    }
    for (std::size_t i = 0; i < lenia.kernels.size(); ++i) {
        reading_at(fmt::format("kernel {}", i + 1), [&] { check_kernel(lenia.kernels[i], lenia.radius); });
    }
    return {.neighborhood = {Shape::box, lenia.radius, {}},
            .law = std::make_shared<const Lenia>(std::move(lenia)),
            .states = full_level + 1};
}

Lenia scaled(const Lenia& lenia, int factor) {
    if (factor > Lenia::max_radius / lenia.radius) {
        throw InputError(fmt::format("Lenia's radius is at most {}, so R = {} takes a scale of at most {}",
                                     Lenia::max_radius, lenia.radius, Lenia::max_radius / lenia.radius));
    }
    Lenia larger = lenia;
    larger.radius *= factor;
    return larger;
}

} // namespace chromalife
