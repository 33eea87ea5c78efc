#include "core/settings/setting_types.hpp"

#include "core/rules/scaling.hpp"
#include "core/world/parameters.hpp"
#include "core/world/rule_string.hpp"

#include <cmath>
#include <limits>

namespace chromalife::setting_types {
namespace {

using Kind = SettingType::Kind;
using Text = std::string_view;

[[noreturn]] void refuse_form(Text text, Text form) {
    throw InputError(fmt::format("{} is not of the form {}", in_quotes(text), form));
}

std::vector<Text> parts(Text text, char separator, std::size_t fewest, std::size_t most, Text form) {
    std::vector<Text> pieces = split(text, separator);
    if (pieces.size() < fewest || pieces.size() > most || std::ranges::any_of(pieces, &Text::empty)) {
        refuse_form(text, form);
    }
    return pieces;
}

std::vector<std::string> sides_of(Text text, std::size_t fewest, std::size_t most, Text form) {
    std::vector<std::string> sides = typed::sides(text);
    if (sides.size() < fewest || sides.size() > most || std::ranges::count(sides, "") > 0) {
        refuse_form(text, form);
    }
    return sides;
}

/// An infinite side keeps the length that was stated before. Without one it stays 0, for the default to fill in.
void take_grid(ParsedSettings& settings, const BoundedGrid& grid) {
    settings.world.edges = grid.edges;
    if (grid.edges == Edges::infinite) {
        return;
    }
    Size& size = settings.world.size;
    const Size before =
        settings.size_sides == 0 ? Size{} : Size{size.width, settings.size_sides == 1 ? size.width : size.height};
    size = {grid.size.width > 0 ? grid.size.width : before.width,
            grid.size.height > 0 ? grid.size.height : before.height};
    settings.size_sides = 2;
}

/// Reads a rule, and takes the size and edges from its suffix if it has one.
Rule parse_rule_and_grid(ParsedSettings& settings, Text text) {
    const RuleString parsed = parse_rule_string(text, settings.table);
    if (parsed.grid) {
        take_grid(settings, *parsed.grid);
    }
    return parsed.rule;
}

/// Parameters keep their values while a program is edited, and not when another takes its place.
void take_rules(World& world, const PerChannel<Rule>& rules) {
    World kept{.parameters = world.parameters};
    for (int channel = 0; channel < channel_count; ++channel) {
        const auto has_its_name = [&](const Rule& old) {
            return old.is_program() && to_string(old) == to_string(rules[channel]);
        };
        if (rules[channel].is_program() && std::ranges::any_of(world.rules, has_its_name)) {
            kept.rules[channel] = rules[channel];
        }
    }
    tidy_parameters(kept);
    world.rules = rules;
    world.parameters = kept.parameters;
}

SettingType size_in_pixels(auto field) {
    const auto parse = [](Text text) {
        const std::vector<std::string> sides = sides_of(text, 2, 2, "WxH");
        return Frame{typed::count(sides[0], 1, max_frame_side), typed::count(sides[1], 1, max_frame_side)};
    };
    const auto print = [](Frame frame) { return fmt::format("{}x{}", frame.width, frame.height); };
    return of_field(Kind::sides, field, parse, print);
}

} // namespace

SettingType all_rules() {
    return {
        .kind = Kind::rule,
        .parse =
            [](ParsedSettings& s, Text text) {
                const Rule rule = parse_rule_and_grid(s, text);
                take_rules(s.world, {rule, rule, rule});
            },
        .print =
            [](const Settings& s) { return s.world.has_one_rule() ? text_of(before_scaling(s.world.rules[0])) : ""; },
        .differs = [](const Settings& a, const Settings& b) { return a.world.rules != b.world.rules; },
        .table = [](const Settings& s) { return s.world.rules[0].table(); },
    };
}

SettingType channel_rule(int channel) {
    return {
        .kind = Kind::rule,
        .parse =
            [=](ParsedSettings& s, Text text) {
                PerChannel<Rule> rules = s.world.rules;
                rules[channel] = parse_rule_and_grid(s, text);
                take_rules(s.world, rules);
            },
        .print =
            [=](const Settings& s) {
                return s.world.has_one_rule() ? "" : text_of(before_scaling(s.world.rules[channel]));
            },
        .differs = [=](const Settings& a,
                       const Settings& b) { return a.world.rules[channel] != b.world.rules[channel]; },
        .table = [=](const Settings& s) { return s.world.rules[channel].table(); },
    };
}

SettingType parameter_values() {
    const auto parse = [](ParsedSettings& settings, Text text) {
        Parameters values = parse_parameters(text);
        check_parameters(values, settings.world);
        values.merge(settings.world.parameters);
        settings.world.parameters = values;
        tidy_parameters(settings.world);
    };
    const auto print_change = [](const Settings& before, const Settings& after) {
        // Other rules may take the old values away.
        Parameters changed = before.world.rules != after.world.rules ? after.world.parameters : Parameters();
        for (const RuleProgram::Parameter& one : parameters_of(after.world)) {
            const auto stated_in = [&](const Settings& settings) {
                const auto found = settings.world.parameters.find(one.name);
                return found != settings.world.parameters.end() ? std::optional(found->second) : std::nullopt;
            };
            if (stated_in(before) != stated_in(after)) {
                changed[one.name] = one.value_in(after.world.parameters);
            }
        }
        return to_string(changed);
    };
    // Both ends list just the parameters that move.
    const auto glide = [](Settings& settings, const Settings& from, const Settings& to, double share) {
        for (const auto& [name, last] : to.world.parameters) {
            settings.world.parameters[name] =
                static_cast<program::Value>(glided(Index{from.world.parameters.at(name)}, Index{last}, share));
        }
        tidy_parameters(settings.world);
    };
    return {.kind = Kind::parameters,
            .parse = parse,
            .print = [](const Settings& s) { return to_string(s.world.parameters); },
            .differs = [=](const Settings& a, const Settings& b) { return !print_change(a, b).empty(); },
            .glide = glide,
            .print_change = print_change};
}

SettingType rule_scale() {
    SettingType type = numeric(in_world<&World::scale>, {1, max_scale}, [](Text text, Range /*in*/) {
        return static_cast<int>(typed::count(text, 1, max_scale));
    });
    // The rules are enlarged anew when the settings are resolved.
    type.parse = [parse_number = type.parse](ParsedSettings& settings, Text text) {
        parse_number(settings, text);
        for (Rule& rule : settings.world.rules) {
            rule = before_scaling(rule);
        }
    };
    return type;
}

SettingType world_size() {
    const auto parse = [](ParsedSettings& settings, Text text) {
        const std::vector<std::string> sides = sides_of(text, 1, 3, "WxH, WxHxD or N");
        const Index longest = sides.size() == 3 ? max_side_3d : max_side_2d;
        const auto side = [&](std::size_t i) { return i < sides.size() ? typed::count(sides[i], 1, longest) : 1; };
        settings.world.size = {side(0), side(1), side(2)};
        settings.size_sides = static_cast<int>(sides.size());
    };
    return {
        .kind = Kind::sides,
        .parse = parse,
        .print = [](const Settings& s) { return to_string(s.world.size, s.world.dimensions()); },
        .differs = [](const Settings& a, const Settings& b) { return a.world.size != b.world.size; },
    };
}

SettingType edges_or_grid() {
    const auto parse = [](ParsedSettings& settings, Text text) {
        if (is_grid_suffix(text)) {
            take_grid(settings, parse_grid_suffix(text, "grid"));
        } else {
            settings.world.edges = parse_edges(text);
        }
    };
    return {
        .kind = Kind::choice,
        .parse = parse,
        .print = [](const Settings& s) { return to_string(s.world.edges); },
        .differs = [](const Settings& a, const Settings& b) { return a.world.edges != b.world.edges; },
        .words = {edges_names.begin(), edges_names.end()},
    };
}

SettingType soup_place() {
    const auto parse = [](ParsedSettings& settings, Text text) {
        constexpr Text form = "uniform, patchy or center:N";
        const std::vector<Text> pieces = parts(text, ':', 1, 2, form);
        const auto kind = static_cast<Soup::Kind>(parse_choice(pieces[0], soup_names));
        if (pieces.size() == 2 && kind != Soup::Kind::center) {
            refuse_form(text, form);
        }
        settings.world.soup.side = pieces.size() == 2 ? typed::count(pieces[1], 1, max_side_2d) : 0;
        settings.world.soup.kind = kind;
    };
    const auto differs = [](const Settings& a, const Settings& b) {
        return a.world.soup.kind != b.world.soup.kind || a.world.soup.side != b.world.soup.side;
    };
    return {
        .kind = Kind::choice,
        .parse = parse,
        .print = [](const Settings& s) { return to_string(s.world.soup); },
        .differs = differs,
        .words = {soup_names.begin(), soup_names.end()},
    };
}

SettingType frame_size() {
    return size_in_pixels(in_view<&View::frame>);
}

SettingType frame_of_zoom() {
    return size_in_pixels(in_view<&View::zoom_frame>);
}

SettingType zoom_factor() {
    SettingType type = ratio(in_view<&View::zoom>, {min_zoom, max_zoom});
    type.glide = [](Settings& settings, const Settings& from, const Settings& to, double share) {
        const auto [first, last] = std::pair{from.view.zoom, to.view.zoom};
        settings.view.zoom = share >= 1 ? last : (first && last ? glided_in_ratio(*first, *last, share) : first);
    };
    return type;
}

/// The text names a cell, and the view keeps that cell's middle.
SettingType center_cell() {
    const auto parse = [](Text text) {
        const std::vector<Text> pieces = parts(text, ',', 2, 2, "X,Y");
        const auto middle = [](Text piece) { return typed::number(piece, -max_center, max_center) + 0.5; };
        return Position{middle(pieces[0]), middle(pieces[1])};
    };
    const auto print = [](Position middle) { return fmt::format("{},{}", middle.x - 0.5, middle.y - 0.5); };
    return of_field(Kind::other, in_view<&View::center>, parse, print);
}

SettingType palette_colors() {
    const auto print = [](const Palette& palette) { return to_string(palette); };
    SettingType type = of_field(Kind::palette, in_view<&View::palette>, parse_palette, print);
    std::ranges::transform(named_palettes(), std::back_inserter(type.words), &NamedPalette::name);
    type.words.emplace_back("states");
    return type;
}

SettingType gradient_colors() {
    const auto print = [](const Gradient& gradient) { return to_string(gradient); };
    SettingType type = of_field(Kind::choice, in_view<&View::finish, &Finish::gradient>, parse_gradient, print);
    type.words = gradient_names();
    return type;
}

SettingType spot_to_look_at() {
    const auto parse = [](Text text) {
        Spot spot{};
        std::ranges::transform(parts(text, ',', 3, 3, "X,Y,Z"), spot.begin(),
                               [](Text piece) { return typed::number(piece, -1e6, 1e6); });
        return spot;
    };
    const auto print = [](const Spot& spot) { return fmt::format("{},{},{}", spot[0], spot[1], spot[2]); };
    return of_field(Kind::other, in_view<&View::look_at>, parse, print);
}

SettingType highlight_share() {
    SettingType type = ratio(in_view<&View::finish, &Finish::highlight>, {0, 1});
    type.parse = [parse_number = type.parse](ParsedSettings& settings, Text text) {
        parse_number(settings, text);
        settings.view.forgoes_highlight = settings.view.finish.highlight == 0;
    };
    return type;
}

SettingType camera_place() {
    const auto parse = [](Text text) {
        const std::vector<Text> pieces = parts(text, ',', 3, 3, "YAW,PITCH,DISTANCE");
        return Camera{typed::number(pieces[0], -1e6, 1e6),
                      typed::number(pieces[1], -Camera::max_pitch, Camera::max_pitch),
                      typed::number(pieces[2], Camera::min_distance, Camera::max_distance)};
    };
    const auto print = [](const Camera& camera) {
        return fmt::format("{},{},{}", camera.yaw, camera.pitch, camera.distance);
    };
    return of_field(Kind::other, in_view<&View::camera>, parse, print);
}

SettingType cut_plane() {
    const auto parse = [](Text text) {
        const std::vector<Text> pieces = parts(text, ':', 2, 2, "AXIS:N, such as z:64");
        return Cut{static_cast<int>(parse_choice(pieces[0], axis_names)), typed::count(pieces[1], 0, max_side_3d)};
    };
    const auto print = [](const Cut& cut) { return fmt::format("{}:{}", axis_names.at(cut.axis), cut.position); };
    return of_field(Kind::other, in_view<&View::cut>, parse, print);
}

SettingType speed_or_max(Range range) {
    const auto parse = [=](Text text) {
        return lowercase(text) == "max" ? std::numeric_limits<double>::infinity()
                                        : typed::number(text, range.low, range.high);
    };
    const auto print = [](double speed) { return std::isinf(speed) ? "max" : fmt::to_string(speed); };
    SettingType type = of_field(Kind::number, in_view<&View::speed>, parse, print);
    type.range = range;
    type.words = {"max"};
    return type;
}

} // namespace chromalife::setting_types
