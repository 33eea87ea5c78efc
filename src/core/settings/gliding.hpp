#pragma once

#include "core/settings/view.hpp"

#include <cmath>

/// For each type of setting, the value that has come a share of the way from one to another.
namespace chromalife {

/// Those with nothing between two values stay as they are.
template <typename Value>
[[nodiscard]] Value glided(const Value& from, const Value& /*to*/, double /*share*/) {
    return from;
}

/// With operations that round alike everywhere, since cells may depend on it.
[[nodiscard]] inline double glided(double from, double to, double share) {
    return from + (to - from) * share;
}

/// A trail's rate, which is never so small that a trail could be denormal.
[[nodiscard]] inline float glided(float from, float to, double share) {
    const auto rate = static_cast<float>(glided(double{from}, double{to}, share));
    return rate < 0x1p-103F ? 0 : rate;
}

[[nodiscard]] inline Index glided(Index from, Index to, double share) {
    return std::llround(glided(static_cast<double>(from), static_cast<double>(to), share));
}

/// By the same factor in each moment, which is what looks steady in a zoom.
[[nodiscard]] inline double glided_in_ratio(double from, double to, double share) {
    return from * std::pow(to / from, share);
}

[[nodiscard]] inline Position glided(Position from, Position to, double share) {
    return {glided(from.x, to.x, share), glided(from.y, to.y, share)};
}

[[nodiscard]] inline Spot glided(Spot from, Spot to, double share) {
    return {glided(from[0], to[0], share), glided(from[1], to[1], share), glided(from[2], to[2], share)};
}

[[nodiscard]] inline Camera glided(Camera from, Camera to, double share) {
    return {glided(from.yaw, to.yaw, share), glided(from.pitch, to.pitch, share),
            glided_in_ratio(from.distance, to.distance, share)};
}

[[nodiscard]] inline Cut glided(Cut from, Cut to, double share) {
    return from.axis == to.axis ? Cut{from.axis, glided(from.position, to.position, share)} : from;
}

template <typename Value>
[[nodiscard]] std::optional<Value> glided(const std::optional<Value>& from, const std::optional<Value>& to,
                                          double share) {
    return from && to ? std::optional<Value>(glided(*from, *to, share)) : from;
}

} // namespace chromalife
