#include "core/settings/palette.hpp"

#include "core/base/text.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <cmath>

namespace chromalife {
namespace {

constexpr auto palettes = std::to_array<NamedPalette>({
    {"rgb", "ff0000,00ff00,0000ff,000000"},
    {"neon", "ff2d78,19e6c3,5a5aff,07050f"},
    {"ember", "e8320f,ffae1a,7a1fb8,0c0508"},
    {"ocean", "0a5cff,12d6a8,9a4dff,020812"},
    {"aurora", "2bf07a,1f8fff,e040c0,03060d"},
    {"print", "00a8e8,ec2a8c,ffdd1a,ffffff"},
    {"paper", "d9432f,1f8a80,2b3f94,f5eedd"},
    // Orange, sky blue and purple, and vermilion, blue and yellow, from Okabe and Ito's color-blind-safe set.
    {"colorblind", "e69f00,56b4e9,cc79a7,000000"},
    {"colorblind-paper", "d55e00,0072b2,f0e442,ffffff"},
});

} // namespace

Rgb parse_color(std::string_view text) {
    const std::string digits = lowercase(text.starts_with('#') ? text.substr(1) : text);
    if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
        throw InputError(fmt::format("{} is not a color; expected RRGGBB in hexadecimal", in_quotes(text)));
    }
    const auto component = [&](std::size_t at) {
        return static_cast<std::uint8_t>(std::stoi(digits.substr(at, 2), nullptr, 16));
    };
    return {component(0), component(2), component(4)};
}

std::string hexadecimal(Rgb color) {
    return fmt::format("{:02x}{:02x}{:02x}", color[0], color[1], color[2]);
}

Rgb glided(Rgb from, Rgb to, double share) {
    std::ranges::transform(from, to, from.begin(), [=](double one, double other) {
        return static_cast<std::uint8_t>(std::lround(std::lerp(one, other, share)));
    });
    return from;
}

Palette glided(Palette from, const Palette& to, double share) {
    if (!from.shows_states && !to.shows_states) {
        std::ranges::transform(from.inks, to.inks, from.inks.begin(),
                               [=](Rgb one, Rgb other) { return glided(one, other, share); });
        from.background = glided(from.background, to.background, share);
    }
    return from;
}

Palette Palette::showing_only(int channel) const {
    Palette alone = *this;
    alone.inks.fill(background);
    alone.inks[channel] = shows_states ? Palette{}.inks[channel] : inks[channel];
    return alone;
}

std::span<const NamedPalette> named_palettes() {
    return palettes;
}

Palette parse_palette(std::string_view text) {
    if (const std::vector<std::string_view> parts = split(text, ':');
        !parts.empty() && parts.size() <= 2 && lowercase(parts[0]) == "states") {
        const Palette all{.shows_states = true};
        return parts.size() == 1 ? all : all.showing_only(static_cast<int>(parse_choice(parts[1], channel_names)));
    }
    const auto named = std::ranges::find(palettes, lowercase(text), &NamedPalette::name);
    const std::vector<std::string_view> colors = split(named == palettes.end() ? text : named->colors, ',');
    if (colors.size() != 4) {
        std::vector<std::string_view> names(palettes.size());
        std::ranges::transform(palettes, names.begin(), &NamedPalette::name);
        names.emplace_back("states");
        throw InputError(fmt::format("{} is not a palette; expected {}, or three inks and a background as "
                                     "RRGGBB,RRGGBB,RRGGBB,RRGGBB",
                                     in_quotes(text), alternatives(names)));
    }
    return {{parse_color(colors[0]), parse_color(colors[1]), parse_color(colors[2])}, parse_color(colors[3])};
}

std::string to_string(const Palette& palette) {
    if (palette.shows_states) {
        for (int channel = 0; channel < channel_count; ++channel) {
            if (palette == palette.showing_only(channel)) {
                return fmt::format("states:{}", channel_names[channel]);
            }
        }
        return "states";
    }
    return fmt::format("{},{},{},{}", hexadecimal(palette.inks[0]), hexadecimal(palette.inks[1]),
                       hexadecimal(palette.inks[2]), hexadecimal(palette.background));
}

InkMixer::InkMixer(const Palette& palette) {
    for (std::size_t component = 0; component < 3; ++component) {
        const float ground = palette.background[component];
        background[component] = ground / 255;
        for (int channel = 0; channel < channel_count; ++channel) {
            const float ink = palette.inks[channel][component];
            lighten[channel][component] = ink > ground ? (ink - ground) / (255 - ground) : 0;
            darken[channel][component] = ink < ground ? (ground - ink) / ground : 0;
        }
    }
}

float InkMixer::component(std::size_t index, const PerChannel<float>& levels) const {
    float room_above = 1 - background[index];
    float room_below = background[index];
    for (int channel = 0; channel < channel_count; ++channel) {
        room_above *= 1 - levels[channel] * lighten[channel][index];
        room_below *= 1 - levels[channel] * darken[channel][index];
    }
    return 1 - background[index] - room_above + room_below;
}

Rgb InkMixer::operator()(const PerChannel<std::uint8_t>& levels) const {
    PerChannel<float> shares{};
    std::ranges::transform(levels, shares.begin(), [](float level) { return level / 255; });
    Rgb color{};
    for (std::size_t index = 0; index < color.size(); ++index) {
        color[index] = static_cast<std::uint8_t>((510 * component(index, shares) + 1) / 2);
    }
    return color;
}

} // namespace chromalife
