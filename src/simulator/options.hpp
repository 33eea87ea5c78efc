#pragma once

#include "simulator/launch.hpp"

/// The world, view and engine options that the command line and the library share. A key is a flag without its dashes.
namespace chromalife {

[[nodiscard]] std::vector<std::string_view> option_keys();

/// Each takes the keys that concern it. Settings are checked later, by the Launch.
[[nodiscard]] Request request_of(std::span<const io::StatedSetting> options);
[[nodiscard]] EngineOptions engine_options_of(std::span<const io::StatedSetting> options);

} // namespace chromalife
