#pragma once

#include "settings/view.hpp"
#include "world/world.hpp"

#include <optional>
#include <set>
#include <span>
#include <string>

namespace chromalife {

/// What flags, scene files, checkpoints and the panel all describe, with every default resolved.
struct Settings {
    World world;
    View view;
    bool operator==(const Settings&) const = default;
};

/// One setting, under the name that is both its flag and its key in a scene.
struct SettingInfo {
    std::string_view key;
    /// Stands for the value in help texts.
    std::string_view placeholder;
    std::string_view help;
    /// Whether it belongs to the View; if not, to the World.
    bool of_view;
};

/// Every setting, in the order to apply them in: a later one refines an earlier one.
[[nodiscard]] std::span<const SettingInfo> setting_infos();

/// The key of one channel's rule.
[[nodiscard]] inline std::string rule_key(int channel) {
    return std::string(channel_names[channel]) + "-rule";
}

struct SettingValue {
    std::string_view key;
    std::string text;
};

/// Values that give these settings back through a Draft, whatever the defaults are.
[[nodiscard]] std::vector<SettingValue> describe(const Settings& settings);

/// Settings under construction. Each source sets what it knows, later ones overriding earlier ones.
class Draft {
public:
    Draft() = default;
    /// Starts with everything stated, in order to change a part.
    explicit Draft(const Settings& settings);

    /// Throws an InputError that says what is wrong with the value. The caller adds where it came from.
    void set(std::string_view key, std::string_view text);
    [[nodiscard]] bool is_stated(std::string_view key) const { return stated_.contains(key); }

    /// Checks the whole and fills in the defaults, drawing a seed if none is stated.
    /// A default size grows to hold `pattern` with a margin.
    [[nodiscard]] Settings resolve(std::optional<Size> pattern = std::nullopt) const;

    /// The values as they were typed.
    struct Values : Settings {
        /// The number of sides that the size was given with.
        int size_sides = 0;
    };

private:
    Values values_;
    std::set<std::string, std::less<>> stated_;
};

} // namespace chromalife
