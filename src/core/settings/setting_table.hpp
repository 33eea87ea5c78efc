#pragma once

#include "core/settings/setting.hpp"

#include <span>

namespace chromalife {

/// Every setting, in the order to apply them in: a later one refines an earlier one.
[[nodiscard]] std::span<const Setting> setting_table();
[[nodiscard]] std::vector<std::string_view> setting_keys();

/// Throws an InputError that suggests the nearest key.
[[nodiscard]] const Setting& find_setting(std::string_view key);
/// The setting of one channel's rule.
[[nodiscard]] const Setting& rule_setting(int channel);

struct SettingValue {
    const Setting* setting;
    std::string text;
};

/// Values that give these settings back, whatever the defaults are.
[[nodiscard]] std::vector<SettingValue> describe(const Settings& settings);
/// The values in `after` that are not those of `before`. One that has gone has no text.
[[nodiscard]] std::vector<SettingValue> differences(const Settings& before, const Settings& after);
/// The greatest of their effects.
[[nodiscard]] Effect effect_of(std::span<const SettingValue> values);

} // namespace chromalife
