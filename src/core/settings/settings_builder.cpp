#include "core/settings/settings_builder.hpp"

#include "core/base/text.hpp"
#include "core/rules/scaling.hpp"
#include "core/world/parameters.hpp"
#include "core/world/symmetry.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace chromalife {
namespace {

Size default_size(const World& world, Size pattern) {
    const bool volume = world.dimensions() == 3;
    const Index margin = volume ? 16 : std::max(64, 2 * world.radius());
    const auto side = [&](Index usual, Index needed) {
        // The margin gives way at the limit. The pattern never does, so that validation refuses it.
        const Index longest = std::max(needed, volume ? max_side_3d : max_side_2d);
        return std::max(usual, std::min(needed + 2 * margin, longest));
    };
    if (volume) {
        return {side(128, pattern.width), side(128, pattern.height), side(128, pattern.depth)};
    }
    if (pattern.cells() > 0) {
        return {side(960, pattern.width), side(540, pattern.height)};
    }
    // Only a square keeps its quarter turns for good.
    const Size usual = World{}.size;
    return has_quarter_turns(world.symmetry) ? Size{usual.height, usual.height} : usual;
}

Size stated_size(const World& world, int sides) {
    const Size size = world.size;
    const int dimensions = world.dimensions();
    if (sides == 1) {
        return {size.width, size.width, dimensions == 3 ? size.width : 1};
    }
    if (sides != dimensions && world.rules[1].dimensions() == dimensions && world.rules[2].dimensions() == dimensions) {
        const Size instead{size.width, size.height, std::min(size.width, size.height)};
        throw InputError(
            fmt::format("rule {} is {}D and size {} is {}D; try --size {} or --rule {}", to_string(world.rules[0]),
                        dimensions, to_string(size, sides), sides,
                        dimensions == 3 && instead.cells() > 1 << 27 ? "128" : to_string(instead, dimensions),
                        sides == 3 ? "4/4/5/M" : "B3/S23"));
    }
    return size;
}

/// The central soup that a rule is likeliest to make something of.
Soup central_soup(const World& world) {
    const Rule& rule = world.rules[0];
    const Index shortest = std::min(world.size.width, world.size.height);
    if (world.dimensions() == 2) {
        return {Soup::Kind::center, std::max<Index>(1, shortest / 4 / world.scale), Soup{}.density};
    }
    const int first_birth = rule.counts().birth.ranges().empty() ? 0 : rule.counts().birth.ranges().front().low;
    if (first_birth == 1) { // A crystal, which is symmetric only if it grows from one cell.
        return {Soup::Kind::center, 1, 1};
    }
    if (3 * first_birth > rule.neighborhood.size()) { // A vote, which erodes anything thin or small.
        return {Soup::Kind::center, world.size.longest_side(), 0.496};
    }
    if (rule.states == 2) { // Life-like rules settle where they start.
        return {Soup::Kind::center, std::max<Index>(1, shortest * 3 / 4), 0.2};
    }
    return {Soup::Kind::center, std::max<Index>(std::min<Index>(shortest, 16), shortest / 4), 0.2};
}

/// Enlarges the rules to the world's scale, except those that were carried over and are enlarged already.
void enlarge_rules(World& world) {
    const PerChannel<Rule> stated = world.rules;
    for (int channel = 0; channel < channel_count && world.scale > 1; ++channel) {
        if (!stated[channel].unscaled) {
            const bool repeats = channel > 0 && !stated[0].unscaled && stated[channel] == stated[0];
            world.rules[channel] = repeats ? world.rules[0] : enlarged(stated[channel], world.scale);
        }
    }
}

} // namespace

void take_programs_soup(World& world, const RuleProgram& program, bool takes_place, bool takes_density) {
    const bool has_many_states = program.states > 2 && !program.has_levels;
    if (takes_density && (program.sowing || has_many_states)) {
        world.soup.density =
            (program.sowing ? program.sowing->percent : std::round(100 - 100.0 / program.states)) / 100;
    }
    if (takes_place && program.sowing && !program.sowing->place.empty()) {
        ParsedSettings parsed{{world, {}}};
        find_setting("soup").type.parse(parsed, program.sowing->place);
        world.soup = parsed.world.soup;
    }
}

Palette default_palette(const World& world) {
    // A program of two states and no colors is Life's kin, and has its trails to show.
    return {.shows_states = std::ranges::any_of(world.rules, [](const Rule& rule) {
                return rule.has_own_states() && (rule.states > 2 || !rule.colors().empty());
            })};
}

StatedSetting as_stated(const SettingValue& value, const Settings& settings) {
    const std::string key(value.setting->key);
    const auto& table_of = value.setting->type.table;
    return {.key = key, .text = value.text, .place = key, .table = table_of ? table_of(settings) : nullptr};
}

bool states(std::span<const StatedSetting> stated, const Setting& setting) {
    return std::ranges::find(stated, setting.key, &StatedSetting::key) != stated.end();
}

SettingsBuilder::SettingsBuilder(const Settings& settings) : values_{settings, settings.world.dimensions()} {
    for (const Setting& setting : setting_table()) {
        stated_.insert(&setting);
    }
}

void SettingsBuilder::set(std::string_view key, std::string_view text, std::shared_ptr<const RuleTree> table) {
    const Setting& setting = find_setting(key);
    values_.table = std::move(table);
    // A mistake in a program is shown by its line.
    setting.type.parse(values_, is_program(text) ? text : trimmed(text));
    stated_.insert(&setting);
}

void SettingsBuilder::set_all(std::span<const StatedSetting> stated) {
    const auto set_stated = [&](const Setting& setting) {
        for (const StatedSetting& value : stated) {
            if (value.key == setting.key) {
                reading_at(value.place, [&] { set(value.key, value.text, value.table); });
            }
        }
    };
    std::ranges::for_each(setting_table(), set_stated);
    set_stated(find_setting("size")); // It overrides a suffix in the edges too, which come after it.
}

void SettingsBuilder::vary_soup() {
    values_.world.soup = reseeded_soup(values_.world);
}

Settings SettingsBuilder::resolve(std::optional<Size> pattern) const {
    World world = values_.world;
    enlarge_rules(world);
    // A suffix states the size too, but for an infinite side.
    const Size stated = values_.size_sides > 0 ? stated_size(world, values_.size_sides) : Size{0, 0, 0};
    const Size usual = default_size(world, pattern.value_or(Size{}));
    world.size = {stated.width > 0 ? stated.width : usual.width, stated.height > 0 ? stated.height : usual.height,
                  stated.depth > 0 ? stated.depth : usual.depth};
    validate(world);
    tidy_parameters(world);

    if (!is_stated("seed")) {
        world.seed = draw_seed();
    }
    if (const auto* const program = world.rules[0].as<RuleProgram>()) {
        take_programs_soup(world, *program, !is_stated("soup"), !is_stated("density"));
    } else if (!is_stated("soup") && !is_stated("density")) {
        if (world.dimensions() == 3) {
            world.soup = central_soup(world);
        } else if (world.radius() > 1) {
            world.soup.kind = Soup::Kind::patchy;
        }
    }
    if (world.soup.kind == Soup::Kind::center && world.soup.side == 0) {
        world.soup.side = central_soup(world).side;
    }

    View view = values_.view;
    if (!is_stated("palette")) {
        view.palette = default_palette(world);
    }
    if (view.slice && *view.slice >= world.size.depth) {
        throw InputError(fmt::format("there is no slice {} in a world of {}; the last is {}", *view.slice,
                                     to_string(world.size, world.dimensions()), world.size.depth - 1));
    }
    return {world, view};
}

namespace {

Settings changed_by(Settings settings, bool sets_palette, const std::function<void(SettingsBuilder&)>& set) {
    // A slice that is only carried over follows a world that shrinks, and does not refuse it.
    const std::optional<Index> old_slice = std::exchange(settings.view.slice, std::nullopt);
    SettingsBuilder builder(settings);
    set(builder);
    if (builder.stated_world().seed != settings.world.seed) {
        builder.vary_soup();
    }
    // The default palette follows the rules.
    const bool keeps_default = !sets_palette && settings.view.palette == default_palette(settings.world);
    settings = builder.resolve();
    if (keeps_default) {
        settings.view.palette = default_palette(settings.world);
    }
    if (old_slice && !settings.view.slice) {
        settings.view.slice = std::min(*old_slice, settings.world.size.depth - 1);
    }
    return settings;
}

} // namespace

Settings with_value(const Settings& settings, std::string_view key, std::string_view text,
                    const std::shared_ptr<const RuleTree>& table) {
    return changed_by(settings, key == "palette", [&](SettingsBuilder& builder) { builder.set(key, text, table); });
}

Settings with_values(const Settings& settings, std::span<const StatedSetting> values) {
    return changed_by(settings, states(values, find_setting("palette")),
                      [&](SettingsBuilder& builder) { builder.set_all(values); });
}

} // namespace chromalife
