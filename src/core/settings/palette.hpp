#pragma once

#include "core/world/bitmap.hpp"

#include <cstdint>
#include <span>
#include <string>

namespace chromalife {

/// RRGGBB, and back.
[[nodiscard]] Rgb parse_color(std::string_view text);
[[nodiscard]] std::string hexadecimal(Rgb color);
/// A value that has come a share of the way from one to another.
[[nodiscard]] Rgb glided(Rgb from, Rgb to, double share);

/// An ink for each channel, on a background. The default shows the color bytes as they are.
struct Palette {
    PerChannel<Rgb> inks{{{255, 0, 0}, {0, 255, 0}, {0, 0, 255}}};
    Rgb background{0, 0, 0};
    /// Whether it shows each cell's state in that state's color, and no trails. The inks then only hide channels.
    bool shows_states = false;

    [[nodiscard]] bool hides(int channel) const { return inks[channel] == background; }
    /// The same with the other channels hidden.
    [[nodiscard]] Palette showing_only(int channel) const;
    bool operator==(const Palette&) const = default;
};

struct NamedPalette {
    std::string_view name;
    std::string_view colors;
};

[[nodiscard]] std::span<const NamedPalette> named_palettes();

/// Reads a name, RRGGBB,RRGGBB,RRGGBB,RRGGBB, states, or states:CHANNEL.
[[nodiscard]] Palette parse_palette(std::string_view text);
/// Inks are always spelled as the four colors, so that a stored scene does not depend on what a name means.
[[nodiscard]] std::string to_string(const Palette& palette);

[[nodiscard]] Palette glided(Palette from, const Palette& to, double share);

/// How each ink moves each component away from the background, as a share of the room in that direction.
/// Lighter inks combine like projected light and darker ones like dyes, so overlaps never clip.
struct InkMixer {
    explicit InkMixer(const Palette& palette);

    /// The color that three color bytes make. shaders/render/palette.glsl does the same on the device.
    [[nodiscard]] Rgb operator()(const PerChannel<std::uint8_t>& levels) const;
    /// One component of that, for levels from 0 to 1.
    [[nodiscard]] float component(std::size_t index, const PerChannel<float>& levels) const;

    std::array<float, 3> background{};
    PerChannel<std::array<float, 3>> lighten{};
    PerChannel<std::array<float, 3>> darken{};
};

} // namespace chromalife
