#include "settings/setting_table.hpp"

#include "base/text.hpp"
#include "world/rule_string.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace chromalife {
namespace {

using Values = Draft::Values;
using Text = std::string_view;

std::vector<Text> parts(Text text, char separator, std::size_t fewest, std::size_t most, Text form) {
    std::vector<Text> pieces = split(text, separator);
    if (pieces.size() < fewest || pieces.size() > most || std::ranges::any_of(pieces, &Text::empty)) {
        throw InputError(fmt::format("{} is not of the form {}", in_quotes(text), form));
    }
    return pieces;
}

template <typename Enum, std::size_t count>
Enum parse_enum(Text text, const std::array<Text, count>& names) {
    return static_cast<Enum>(parse_choice(text, names));
}

template <typename Enum, std::size_t count>
std::string print_enum(Enum value, const std::array<Text, count>& names) {
    return std::string(names.at(static_cast<std::size_t>(value)));
}

/// The shortest text that reads back to the same value.
template <typename Number>
std::string print_number(Number value) {
    return fmt::format("{}", value);
}

std::string in_3d(const Settings& settings, const std::string& text) {
    return settings.world.dimensions() == 3 ? text : "";
}

template <int first, int last>
void parse_rules(Values& values, Text text) {
    const RuleString parsed = parse_rule_string(text);
    std::fill(values.world.rules.begin() + first, values.world.rules.begin() + last + 1, parsed.rule);
    if (parsed.grid) {
        values.world.size = parsed.grid->size;
        values.world.edges = parsed.grid->edges;
        values.size_sides = 2;
    }
}

template <int channel>
std::string print_channel_rule(const Settings& settings) {
    return settings.world.has_one_rule() ? "" : to_string(settings.world.rules[channel]);
}

void parse_size(Values& values, Text text) {
    const std::string lower = lowercase(text);
    const std::vector<Text> sides = parts(lower, 'x', 1, 3, "WxH, WxHxD or N");
    const Index longest = sides.size() == 3 ? max_side_3d : max_side_2d;
    const auto side = [&](std::size_t i) { return i < sides.size() ? parse_integer(sides[i], 1, longest) : 1; };
    values.world.size = {side(0), side(1), side(2)};
    values.size_sides = static_cast<int>(sides.size());
}

/// GPUs flush denormals to zero. Sums and differences of rates from 2^-103 up are never denormal.
float parse_rate(Text text) {
    const auto rate = static_cast<float>(parse_number(text, 0, 1));
    return rate < 0x1p-103F ? 0 : rate;
}

void parse_soup(Values& values, Text text) {
    constexpr Text form = "uniform, patchy or center:N";
    const std::vector<Text> pieces = parts(text, ':', 1, 2, form);
    const auto kind = parse_enum<Soup::Kind>(pieces[0], soup_names);
    if (pieces.size() == 2 && kind != Soup::Kind::center) {
        throw InputError(fmt::format("{} is not of the form {}", in_quotes(text), form));
    }
    values.world.soup.side = pieces.size() == 2 ? parse_integer(pieces[1], 1, max_side_2d) : 0;
    values.world.soup.kind = kind;
}

void parse_frame(Values& values, Text text) {
    const std::string lower = lowercase(text);
    const std::vector<Text> sides = parts(lower, 'x', 2, 2, "WxH");
    values.view.frame = {parse_integer(sides[0], 1, max_frame_side), parse_integer(sides[1], 1, max_frame_side)};
}

/// The text names a cell, and the view keeps that cell's middle.
void parse_center(Values& values, Text text) {
    const std::vector<Text> pieces = parts(text, ',', 2, 2, "X,Y");
    const auto middle = [](Text piece) { return parse_number(piece, -2.0 * max_side_2d, 2.0 * max_side_2d) + 0.5; };
    values.view.center = {middle(pieces[0]), middle(pieces[1])};
}

void parse_camera(Values& values, Text text) {
    const std::vector<Text> pieces = parts(text, ',', 3, 3, "YAW,PITCH,DISTANCE");
    values.view.camera = {parse_number(pieces[0], -1e6, 1e6),
                          parse_number(pieces[1], -Camera::max_pitch, Camera::max_pitch),
                          parse_number(pieces[2], Camera::min_distance, Camera::max_distance)};
}

void parse_cut(Values& values, Text text) {
    const std::vector<Text> pieces = parts(text, ':', 2, 2, "AXIS:N, such as z:64");
    values.view.cut = {parse_enum<int>(pieces[0], axis_names), parse_integer(pieces[1], 0, max_side_3d)};
}

void parse_speed(Values& values, Text text) {
    values.view.speed =
        lowercase(text) == "max" ? std::numeric_limits<double>::infinity() : parse_number(text, 0.001, 1e9);
}

constexpr bool of_world = false;
constexpr bool of_view = true;

constexpr SettingEntry entries[] = {
    {{"rule", "RULE", "The rule of all channels (B3/S23)", of_world},
     parse_rules<0, 2>,
     [](const Settings& s) { return s.world.has_one_rule() ? to_string(s.world.rules[0]) : ""; }},
    {{"red-rule", "RULE", "The rule of the red channel", of_world}, parse_rules<0, 0>, print_channel_rule<0>},
    {{"green-rule", "RULE", "The rule of the green channel", of_world}, parse_rules<1, 1>, print_channel_rule<1>},
    {{"blue-rule", "RULE", "The rule of the blue channel", of_world}, parse_rules<2, 2>, print_channel_rule<2>},
    {{"size", "WxH|WxHxD|N", "The size in cells (960x540; 128x128x128 in 3D)", of_world},
     parse_size,
     [](const Settings& s) { return to_string(s.world.size, s.world.dimensions()); }},
    {{"edges", "wrap|dead", "A torus, or dead cells all around (wrap)", of_world},
     [](Values& v, Text text) { v.world.edges = parse_enum<Edges>(text, edges_names); },
     [](const Settings& s) { return print_enum(s.world.edges, edges_names); }},
    {{"trail", "state|transition|off", "What moves a trail (state)", of_world},
     [](Values& v, Text text) { v.world.trail = parse_enum<TrailMode>(text, trail_mode_names); },
     [](const Settings& s) { return print_enum(s.world.trail, trail_mode_names); }},
    {{"v1", "X", "What a trail gains in a generation (0.3)", of_world},
     [](Values& v, Text text) { v.world.v1 = parse_rate(text); },
     [](const Settings& s) { return print_number(s.world.v1); }},
    {{"v0", "X", "What a trail loses in a generation (0.04)", of_world},
     [](Values& v, Text text) { v.world.v0 = parse_rate(text); },
     [](const Settings& s) { return print_number(s.world.v0); }},
    {{"seed", "N", "The seed of the soup and the rain (drawn and reported)", of_world},
     [](Values& v, Text text) { v.world.seed = parse_integer(text, 0, max_seed); },
     [](const Settings& s) { return print_number(s.world.seed); }},
    {{"density", "P", "The share of live cells in the soup (0.35)", of_world},
     [](Values& v, Text text) { v.world.soup.density = parse_number(text, 0, 1); },
     [](const Settings& s) { return print_number(s.world.soup.density); }},
    {{"soup", "uniform|patchy|center:N", "Where the soup goes (chosen to suit the rule)", of_world},
     parse_soup,
     [](const Settings& s) { return to_string(s.world.soup); }},
    {{"rain", "R", "Small soups per million cells per generation (0)", of_world},
     [](Values& v, Text text) { v.world.rain = parse_number(text, 0, 10'000); },
     [](const Settings& s) { return print_number(s.world.rain); }},

    {{"frame", "WxH", "The size of the window or picture in pixels", of_view},
     parse_frame,
     [](const Settings& s) {
         return s.view.frame ? fmt::format("{}x{}", s.view.frame->width, s.view.frame->height) : "";
     }},
    {{"zoom", "Z", "Pixels per cell (fitted to the frame, or 1)", of_view},
     [](Values& v, Text text) { v.view.zoom = parse_number(text, min_zoom, max_zoom); },
     [](const Settings& s) { return s.view.zoom ? print_number(*s.view.zoom) : ""; }},
    {{"center", "X,Y", "The cell in the middle of the frame", of_view},
     parse_center,
     [](const Settings& s) {
         return s.view.center ? fmt::format("{},{}", s.view.center->x - 0.5, s.view.center->y - 0.5) : "";
     }},
    {{"palette", "NAME|COLORS", "Three inks and a background (rgb)", of_view},
     [](Values& v, Text text) { v.view.palette = parse_palette(text); },
     [](const Settings& s) { return to_string(s.view.palette); }},
    {{"style", "solid|glow", "3D: lit voxels, or the trails as fog (solid)", of_view},
     [](Values& v, Text text) { v.view.style = parse_enum<Style>(text, style_names); },
     [](const Settings& s) { return in_3d(s, print_enum(s.view.style, style_names)); }},
    {{"camera", "YAW,PITCH,DISTANCE", "3D: two angles in degrees, and a distance in world sides", of_view},
     parse_camera,
     [](const Settings& s) {
         return in_3d(s, fmt::format("{},{},{}", s.view.camera.yaw, s.view.camera.pitch, s.view.camera.distance));
     }},
    {{"orbit", "DEGREES", "3D: how far the camera turns each generation (0)", of_view},
     [](Values& v, Text text) { v.view.orbit = parse_number(text, -360, 360); },
     [](const Settings& s) { return in_3d(s, print_number(s.view.orbit)); }},
    {{"cut", "AXIS:N", "3D: hide the cells before N on axis x, y or z", of_view},
     parse_cut,
     [](const Settings& s) {
         return in_3d(s, fmt::format("{}:{}", print_enum(s.view.cut.axis, axis_names), s.view.cut.position));
     }},
    {{"slice", "Z", "3D: show one layer, as in 2D", of_view},
     [](Values& v, Text text) { v.view.slice = parse_integer(text, 0, max_side_3d - 1); },
     [](const Settings& s) { return in_3d(s, s.view.slice ? print_number(*s.view.slice) : ""); }},
    {{"speed", "N|max", "Generations a second in the window (30)", of_view},
     parse_speed,
     [](const Settings& s) { return std::isinf(s.view.speed) ? "max" : print_number(s.view.speed); }},
};

constexpr auto infos = [] {
    std::array<SettingInfo, std::size(entries)> result{};
    std::ranges::transform(entries, result.begin(), &SettingEntry::info);
    return result;
}();

} // namespace

std::span<const SettingEntry> setting_table() {
    return entries;
}

std::span<const SettingInfo> setting_infos() {
    return infos;
}

} // namespace chromalife
