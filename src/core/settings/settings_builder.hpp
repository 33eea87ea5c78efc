#pragma once

#include "core/settings/setting_table.hpp"

#include <set>

namespace chromalife {

/// A value as the user wrote it, and where.
struct StatedSetting {
    std::string key;
    std::string text;
    /// "scene.toml:3:8" or "--size".
    std::string place;
    /// A rule's text holds only the name of a table. This is that table, once it has been found.
    std::shared_ptr<const RuleTree> table;
};

/// A value of `settings`, so that it reads back the same on any machine.
[[nodiscard]] StatedSetting as_stated(const SettingValue& value, const Settings& settings);

[[nodiscard]] bool states(std::span<const StatedSetting> stated, const Setting& setting);

/// Settings under construction. Each source sets what it knows, later ones overriding earlier ones.
class SettingsBuilder {
public:
    SettingsBuilder() = default;
    /// Starts with everything stated, in order to change a part.
    explicit SettingsBuilder(const Settings& settings);

    /// Throws an InputError that says what is wrong with the value. The caller adds where it came from.
    void set(std::string_view key, std::string_view text, std::shared_ptr<const RuleTree> table = {});
    /// Sets one source's values, in the table's order. An error starts with the value's place.
    void set_all(std::span<const StatedSetting> stated);
    /// For after another seed has been set: makes the soup one that depends on it, as reseeded_soup() does.
    void vary_soup();
    [[nodiscard]] bool is_stated(std::string_view key) const { return stated_.contains(&find_setting(key)); }
    /// Whether a size or edges have been stated, by themselves or in a rule's suffix.
    [[nodiscard]] bool states_grid() const {
        return values_.size_sides > 0 || is_stated("edges") || values_.world.edges != World{}.edges;
    }
    /// Unchecked, and without the defaults that depend on other values.
    [[nodiscard]] const World& stated_world() const { return values_.world; }

    /// Checks that the values go together and fills in the defaults, drawing a seed if none is stated.
    /// A default size grows to hold `pattern` with a margin.
    [[nodiscard]] Settings resolve(std::optional<Size> pattern = std::nullopt) const;

private:
    ParsedSettings values_;
    std::set<const Setting*> stated_;
};

/// The same settings but for one value. Throws an InputError if that is bad, or does not go with the others.
[[nodiscard]] Settings with_value(const Settings& settings, std::string_view key, std::string_view text,
                                  const std::shared_ptr<const RuleTree>& table = {});
/// The same for several, which need to go together only once all are set. An error starts with the value's place.
[[nodiscard]] Settings with_values(const Settings& settings, std::span<const StatedSetting> values);

/// The palette of a world for which none is stated. It follows the rules when they change.
[[nodiscard]] Palette default_palette(const World& world);

/// Gives a world the place and the density of the soup that a program states. Without one, all of its states are
/// equally likely.
void take_programs_soup(World& world, const RuleProgram& program, bool takes_place, bool takes_density);

} // namespace chromalife
