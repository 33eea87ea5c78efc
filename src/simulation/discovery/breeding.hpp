#pragma once

#include "core/base/dice.hpp"
#include "core/rules/rule.hpp"

/// Random rules, and small changes to rules. Neither makes empty space come alive where it did not.
namespace chromalife::discovery {

using Rules = PerChannel<Rule>;

/// The kinds of rule that can be drawn at random.
enum class Breed { life_like, isotropic, generations, wide, mnca, coupled_mnca, lenia, coupled_lenia };
inline constexpr std::array<std::string_view, 8> breed_names{
    "life-like", "isotropic", "generations", "wide", "mnca", "coupled-mnca", "lenia", "coupled-lenia"};

/// That of the red channel. A program has none, and only its parameters vary. Throws an InputError if any channel has a
/// table, a 3D rule or a program without parameters.
[[nodiscard]] std::optional<Breed> breed_of(const Rules& rules);

[[nodiscard]] Rules random_rules(Breed breed, Dice& dice);

/// Rules that are alike in all channels stay so. Otherwise one channel's changes. breed_of() takes them.
[[nodiscard]] Rules mutated(const Rules& rules, Dice& dice);

/// Changes what becomes of one arrangement of three or more cells, in each of its turns and reflections.
void flip_arrangement(BlockTable& table, Dice& dice);

/// Red's rule in every channel. Where it counts green, green's counts blue and blue's counts red.
[[nodiscard]] Rules in_every_channel(const Rule& red);

} // namespace chromalife::discovery
