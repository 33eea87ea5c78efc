#pragma once

#include "bindings/web/json.hpp"
#include "core/settings/settings.hpp"

namespace chromalife::web {

/// The rows of the table of settings that have a control, in the order of the panel.
[[nodiscard]] Json controls();
/// The text of each setting that applies, and the rule programs with their parameters.
[[nodiscard]] Json values_of(const Settings& settings);

} // namespace chromalife::web
