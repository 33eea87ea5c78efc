#pragma once

#include "core/settings/settings.hpp"

#include <functional>

/// What the table says about one setting.
namespace chromalife {

/// What it takes to change a setting of a running world, from the least to the most.
enum class Effect {
    /// The world is only drawn differently.
    view,
    /// The engine goes on with other numbers, and compiles nothing.
    rate,
    /// The engine goes on with other kernels.
    rule,
    /// The cells and trails move into a new engine, which stores them differently.
    storage,
    /// The world starts over.
    restart,
};

/// The worlds that a setting's value suits.
enum class Dimensions {
    /// Flat ones and volumes alike, so it is kept when a rule turns one into the other.
    any,
    /// Only those with as many dimensions as the one that it was chosen for.
    same,
    /// Only volumes. A flat world has no value for it.
    three,
};

/// Both ends are included.
struct Range {
    double low;
    double high;
};

/// Settings as they have been read so far, before their defaults are filled in.
struct ParsedSettings : Settings {
    /// The number of sides that the size was given with; 0 if it was not given.
    int size_sides = 0;
    /// The table that the text being read names, if it came with one.
    std::shared_ptr<const RuleTree> table;
};

/// The values that a setting takes, and how one is read, written and compared. setting_types.hpp makes these.
struct SettingType {
    enum class Kind { number, choice, rule, sides, palette, parameters, other };

    Kind kind;
    /// Throws an InputError that says what is wrong with the text.
    std::function<void(ParsedSettings&, std::string_view)> parse;
    /// Empty where there is no value.
    std::function<std::string(const Settings&)> print;
    std::function<bool(const Settings&, const Settings&)> differs;
    /// Sets the value that has come a share of the way from one to another. One that cannot glide stays the first
    /// until the share is 1. Null for a value that is not just one field.
    std::function<void(Settings&, const Settings& from, const Settings& to, double share)> glide;
    /// Of a number.
    std::optional<Range> range;
    /// The words that it takes, perhaps beside other values.
    std::vector<std::string_view> words;
    /// Of a rule: the table that its text names, if any.
    std::function<std::shared_ptr<const RuleTree>(const Settings&)> table;
    /// Where a text may change just a part of the value: the one that turns the first into the second.
    std::function<std::string(const Settings&, const Settings&)> print_change;
};

/// A slider offers the values that are usual, which may be fewer than its setting takes.
struct Slider {
    Range range;
    bool is_logarithmic = false;
    /// As for printf.
    const char* format = "%.3f";
    /// Where a value has several numbers, the name of this one.
    const char* label = nullptr;
};

/// Where and how the panel offers a setting.
struct Control {
    /// A setting in none is changed with the mouse, or by a widget that combines it with others.
    enum class Section { none, playback, world, soup, colors, trails, finish, volume };

    Section section = Section::none;
    int row = 0;
    /// One for each number in the value. Without any, it is a list of the type's words, or else a text field.
    std::vector<Slider> sliders;
    /// Of the field that a value such as "center:30" gets below its list.
    const char* detail_label = nullptr;
    /// Explains it to a newcomer, where the flag's help would not.
    const char* tip = nullptr;
};

struct Setting {
    /// Its flag without the dashes, its key in a scene, and its name in the library.
    std::string_view key;
    /// The key as the panel writes it: with a capital and spaces, and with a word in parentheses if it says too little.
    const char* label;
    /// Stands for the value in help texts.
    std::string_view placeholder;
    std::string_view help;
    SettingType type;
    Effect effect;
    Dimensions dimensions = Dimensions::same;
    Control control;
    /// Whether it is a matter of playback, which the library has none of.
    bool needs_window = false;
    /// A default that a stored scene leaves out, since stating it would rule out what a front chooses by itself, or
    /// just take room.
    std::string_view unwritten_value;

    /// Its value, spelled so that it reads back the same. Empty where it has none, or does not apply.
    [[nodiscard]] std::string text(const Settings& settings) const {
        return dimensions == Dimensions::three && settings.world.dimensions() != 3 ? "" : type.print(settings);
    }
};

} // namespace chromalife
