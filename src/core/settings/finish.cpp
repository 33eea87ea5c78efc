#include "core/settings/finish.hpp"

#include "core/base/text.hpp"
#include "core/base/typed.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace chromalife {
namespace {

constexpr std::size_t most_gradient_colors = 64;

/// Scenes store these names, so their colors never change.
constexpr auto named_gradients = std::to_array<NamedPalette>({
    {"none", ""},
    {"fire", "000000,5a0a2a,d2281e,ff9614,ffe878,ffffff"},
    {"ice", "01030a,102a6b,1478c8,50d2e6,c8f5ff,ffffff"},
    {"dusk", "05020f,3c1470,b42882,ff6e5a,ffc878,fffae6"},
    {"moss", "020804,0c3c32,28824b,a0c83c,f0f096,ffffff"},
    {"gold", "050302,50280a,aa6e19,ebbe50,fff0be,ffffff"},
    {"ink", "f5eedd,7896aa,283c6e,0a0f28"},
    {"gray", "000000,ffffff"},
});

/// Its color at a place from 0 to 1.
Rgb color_along(const std::vector<Rgb>& colors, double place) {
    const double steps = place * static_cast<double>(colors.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(steps), colors.size() - 2);
    return glided(colors[before], colors[before + 1], steps - static_cast<double>(before));
}

} // namespace

std::vector<std::string_view> gradient_names() {
    std::vector<std::string_view> names(named_gradients.size());
    std::ranges::transform(named_gradients, names.begin(), &NamedPalette::name);
    return names;
}

Gradient parse_gradient(std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::string_view ramp = trimmed(text.substr(0, colon));
    const std::span gradients(named_gradients);
    const auto named = std::ranges::find(gradients, lowercase(ramp), &NamedPalette::name);
    if (named == gradients.begin()) {
        return {};
    }
    const std::vector<std::string_view> colors = split(named == gradients.end() ? ramp : named->colors, ',');
    if (colors.size() < 2 || colors.size() > most_gradient_colors) {
        throw InputError(fmt::format("{} is not a gradient; expected {}, or 2 to {} colors as RRGGBB,RRGGBB",
                                     in_quotes(text), alternatives(gradient_names()), most_gradient_colors));
    }
    Gradient gradient{.strength =
                          colon == std::string_view::npos ? 1 : typed::ratio(trimmed(text.substr(colon + 1)), 0, 1)};
    std::ranges::transform(colors, std::back_inserter(gradient.colors), parse_color);
    return gradient;
}

std::string to_string(const Gradient& gradient) {
    std::vector<std::string> colors(gradient.colors.size());
    std::ranges::transform(gradient.colors, colors.begin(), hexadecimal);
    const std::string ramp = fmt::to_string(fmt::join(colors, ","));
    const std::span gradients(named_gradients);
    const auto named = std::ranges::find(gradients, ramp, &NamedPalette::colors);
    return fmt::format("{}{}", named == gradients.end() ? ramp : named->name,
                       gradient.strength == 1 ? "" : fmt::format(":{}", gradient.strength));
}

Gradient glided(const Gradient& from, const Gradient& to, double share) {
    if (from.colors.empty() && to.colors.empty()) {
        return {};
    }
    const auto strength_of = [](const Gradient& one) { return one.colors.empty() ? 0 : one.strength; };
    Gradient between{from.colors.empty() ? to.colors : from.colors,
                     std::lerp(strength_of(from), strength_of(to), share)};
    if (!from.colors.empty() && !to.colors.empty()) {
        constexpr int steps = 60; // The stops of any ramp of up to seven colors are among these.
        between.colors.resize(steps + 1);
        for (int step = 0; step <= steps; ++step) {
            const double place = static_cast<double>(step) / steps;
            between.colors[step] = glided(color_along(from.colors, place), color_along(to.colors, place), share);
        }
    }
    return between;
}

} // namespace chromalife
