#pragma once

#include "core/settings/settings_builder.hpp"
#include "engine/engine.hpp"

/// The options that the command line and the library share. A key is a flag without its dashes.
namespace chromalife {

/// One of the EngineOptions. It changes no cell or trail, so it is not a setting and no scene holds it.
struct EngineOption {
    std::string_view key;
    /// Stands for the value in help texts.
    std::string_view placeholder;
    std::string_view help;
    /// Throws an InputError that says what is wrong with the text.
    void (*parse)(EngineOptions& options, std::string_view text);
    /// Empty where it is left to the engine.
    std::string (*print)(const EngineOptions& options);
    std::span<const std::string_view> words;
};

[[nodiscard]] std::span<const EngineOption> engine_option_table();

/// Takes the engine options, and passes over any other key.
[[nodiscard]] EngineOptions engine_options_of(std::span<const StatedSetting> options);

/// The keys of the start options, the engine options and the settings.
[[nodiscard]] std::vector<std::string_view> option_keys();

} // namespace chromalife
