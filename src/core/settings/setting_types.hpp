#pragma once

#include "core/base/text.hpp"
#include "core/base/typed.hpp"
#include "core/settings/gliding.hpp"
#include "core/settings/setting.hpp"

#include <fmt/format.h>

/// The types that the table is written in. A type's range or words are stated once, and its parser holds to them.
namespace chromalife::setting_types {

/// The place of a value in Settings, as the members that lead there.
template <auto... members>
struct Field {
    auto& operator()(auto& settings) const { return (settings.*....*members); }
};
template <auto... members>
inline constexpr Field<&Settings::world, members...> in_world;
template <auto... members>
inline constexpr Field<&Settings::view, members...> in_view;

/// `print(value)`, or nothing for a value that is absent.
template <typename Value>
std::string print_if_present(const Value& value, auto print) {
    if constexpr (requires { value.has_value(); }) {
        return value ? print(*value) : "";
    } else {
        return print(value);
    }
}

/// A type with one field, which `parse(text)` gives and `print(value)` spells.
SettingType of_field(SettingType::Kind kind, auto field, auto parse, auto print) {
    return {.kind = kind,
            .parse = [=](ParsedSettings& settings, std::string_view text) { field(settings) = parse(text); },
            .print = [=](const Settings& settings) { return print_if_present(field(settings), print); },
            .differs = [=](const Settings& a, const Settings& b) { return field(a) != field(b); },
            .glide =
                [=](Settings& settings, const Settings& from, const Settings& to, double share) {
                    field(settings) =
                        share >= 1 ? field(to) : (share <= 0 ? field(from) : glided(field(from), field(to), share));
                }};
}

/// A number that `parse(text, range)` reads. It is spelled with the fewest digits that read back to it.
SettingType numeric(auto field, Range range, auto parse) {
    SettingType type = of_field(
        SettingType::Kind::number, field, [=](std::string_view text) { return parse(text, range); },
        [](auto value) { return fmt::to_string(value); });
    type.range = range;
    return type;
}

SettingType number(auto field, Range range) {
    return numeric(field, range, [](std::string_view text, Range in) { return typed::number(text, in.low, in.high); });
}

/// A number that may be given as a percentage.
SettingType ratio(auto field, Range range) {
    return numeric(field, range, [](std::string_view text, Range in) { return typed::ratio(text, in.low, in.high); });
}

SettingType whole_number(auto field, Range range) {
    return numeric(field, range, [](std::string_view text, Range in) {
        return typed::count(text, static_cast<std::int64_t>(in.low), static_cast<std::int64_t>(in.high));
    });
}

/// What a trail gains or loses. GPUs flush denormals to zero, and sums and differences of rates from 2^-103 up are
/// never denormal.
SettingType trail_rate(auto field) {
    return numeric(field, {0, 1}, [](std::string_view text, Range in) {
        const auto rate = static_cast<float>(typed::ratio(text, in.low, in.high));
        return rate < 0x1p-103F ? 0 : rate;
    });
}

/// An enumeration, with the name of each of its values.
SettingType choice(auto field, std::span<const std::string_view> names) {
    using Enum = std::remove_cvref_t<decltype(field(std::declval<Settings&>()))>;
    SettingType type = of_field(
        SettingType::Kind::choice, field,
        [=](std::string_view text) { return static_cast<Enum>(parse_choice(text, names)); },
        [=](Enum value) { return std::string(names[static_cast<std::size_t>(value)]); });
    type.words.assign(names.begin(), names.end());
    return type;
}

/// Each of these has a syntax of its own, and belongs to one setting.
[[nodiscard]] SettingType all_rules();
[[nodiscard]] SettingType channel_rule(int channel);
[[nodiscard]] SettingType parameter_values();
[[nodiscard]] SettingType rule_scale();
[[nodiscard]] SettingType world_size();
[[nodiscard]] SettingType edges_or_grid();
[[nodiscard]] SettingType soup_place();
[[nodiscard]] SettingType frame_size();
[[nodiscard]] SettingType frame_of_zoom();
[[nodiscard]] SettingType zoom_factor();
[[nodiscard]] SettingType center_cell();
[[nodiscard]] SettingType palette_colors();
[[nodiscard]] SettingType gradient_colors();
[[nodiscard]] SettingType highlight_share();
[[nodiscard]] SettingType camera_place();
[[nodiscard]] SettingType spot_to_look_at();
[[nodiscard]] SettingType cut_plane();
[[nodiscard]] SettingType speed_or_max(Range range);

} // namespace chromalife::setting_types
