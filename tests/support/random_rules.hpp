#pragma once

#include "core/base/dice.hpp"

#include <array>
#include <string>

namespace chromalife::test {

enum class Family { life_like, isotropic, map, larger_than_life, hrot, volume };
inline constexpr std::array all_families{Family::life_like,        Family::isotropic, Family::map,
                                         Family::larger_than_life, Family::hrot,      Family::volume};

/// A rule as a user might type it. Without `with_b0`, empty space stays empty.
[[nodiscard]] std::string random_rule(Dice& dice, Family family, int states, bool with_b0 = false);

inline constexpr int twisted_kinds = 8;
/// The suffix of a twisted or shifted grid of about that size. Each `kind` below twisted_kinds joins in another way.
[[nodiscard]] std::string twisted_grid(int kind, int width, int height, int shift);

} // namespace chromalife::test
