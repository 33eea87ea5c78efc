#pragma once

#include "core/base/dice.hpp"
#include "core/world/stencils.hpp"

#include <string>

namespace chromalife::test {

/// A program without spaces, so that it can stand among the settings of world_of().
[[nodiscard]] std::string as_word(std::string_view program);

/// A program over every operator and term, with extreme values, whose result depends on all that it works out.
/// `head` is as in "states 5". It has the parameters `small` and `any`, and reads at most `radius` cells far.
[[nodiscard]] std::string random_program(Dice& dice, std::string_view head, int radius);

/// The same over values that stay within about `largest`, for which the cpu engine has narrower lanes.
[[nodiscard]] std::string random_small_program(Dice& dice, int largest);

/// The world with a map of random colors.
[[nodiscard]] World with_random_map(World world);

inline constexpr std::string_view life_program =
    "rule life; int n = count(moore(1), own, 1); next = n == 3 || (self && n == 2);";
inline constexpr std::string_view spirals_program = "rule spirals; states 5; param threshold = 1 in 1..8;\n"
                                                    "int hunter = (self + 1) % states;\n"
                                                    "if (count(moore(1), own, hunter) >= threshold) next = hunter;";

} // namespace chromalife::test
