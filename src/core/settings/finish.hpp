#pragma once

#include "core/settings/palette.hpp"

#include <vector>

namespace chromalife {

enum class Filter { nearest, smooth };
inline constexpr std::array<std::string_view, 2> filter_names{"nearest", "smooth"};

/// A ramp of colors that brightness is mapped to.
struct Gradient {
    /// Evenly spaced, from the darkest. Without any, the picture keeps its own colors.
    std::vector<Rgb> colors;
    /// How much of the picture's own colors it replaces.
    double strength = 1;
    bool operator==(const Gradient&) const = default;
};

[[nodiscard]] std::vector<std::string_view> gradient_names();
/// Reads none, a name, or colors between commas, with perhaps a colon and the strength.
[[nodiscard]] Gradient parse_gradient(std::string_view text);
[[nodiscard]] std::string to_string(const Gradient& gradient);
[[nodiscard]] Gradient glided(const Gradient& from, const Gradient& to, double share);

/// What is done to a picture after its colors are mixed. The default does nothing, and costs nothing.
struct Finish {
    Filter filter = Filter::nearest;
    double bloom = 0;
    double exposure = 1;
    Gradient gradient;
    /// From 0 to 1: how far live cells stand out from trails.
    double highlight = 0;
    bool operator==(const Finish&) const = default;
};

/// How a picture's pixels are given out: red, green, blue and any alpha, with the high byte of each first.
struct PixelFormat {
    /// Colors are not multiplied by it.
    bool has_alpha = false;
    /// 8 or 16.
    int bits = 8;

    [[nodiscard]] Index components() const { return has_alpha ? 4 : 3; }
    [[nodiscard]] Index bytes() const { return components() * bits / 8; }
    bool operator==(const PixelFormat&) const = default;
};

} // namespace chromalife
