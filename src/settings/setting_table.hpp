#pragma once

#include "settings/settings.hpp"

namespace chromalife {

/// How one setting is read from text and written to it.
struct SettingEntry {
    SettingInfo info;
    void (*parse)(Draft::Values& values, std::string_view text);
    /// Empty where the setting does not apply.
    std::string (*print)(const Settings& settings);
};

[[nodiscard]] std::span<const SettingEntry> setting_table();

} // namespace chromalife
