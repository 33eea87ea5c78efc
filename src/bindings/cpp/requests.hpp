#pragma once

#include "simulation/simulator/simulator.hpp"

#include <map>

/// The library's options, as the layers below have them.
namespace chromalife::library {

using Texts = std::map<std::string, std::string>;

/// Throws an InputError for a key that is no option.
[[nodiscard]] std::vector<StatedSetting> stated_in(const Texts& texts);
/// The same, and for one that is not a setting whose effect is at most `most`. `fault` says why that will not do.
[[nodiscard]] std::vector<StatedSetting> settings_in(const Texts& texts, Effect most, std::string_view fault);
/// What was stated, with each setting as it is now.
[[nodiscard]] Texts in_force(Texts stated, const Simulator& simulator);

} // namespace chromalife::library
