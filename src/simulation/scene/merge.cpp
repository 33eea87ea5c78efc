#include "simulation/scene/merge.hpp"

#include "core/base/text.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

bool goes_to(const LoadedPattern& one, int channel) {
    return std::ranges::count(one.channels, channel) > 0;
}

bool states_size(const LoadedRequest& loaded) {
    const Setting& size = find_setting("size");
    return states(loaded.request.settings, size) || states(loaded.scene.settings, size);
}

/// A pattern whose rule we do not run is refused, unless each of its channels is given another.
void check_pattern_rules(const LoadedRequest& loaded) {
    for (const LoadedPattern& one : loaded.patterns) {
        if (!one.pattern.rule_problem.empty() && !loaded.overrides_rule_of(one)) {
            throw InputError(one.pattern.rule_problem);
        }
    }
}

void check_grids_agree(std::span<const LoadedPattern> patterns) {
    for (const LoadedPattern& a : patterns) {
        for (const LoadedPattern& b : patterns) {
            if (a.pattern.grid && b.pattern.grid && a.pattern.grid != b.pattern.grid) {
                throw InputError(fmt::format("{} and {} name different grids; choose with --size and --edges",
                                             a.pattern.name, b.pattern.name));
            }
        }
    }
}

/// Sets the rule and the grid that one of the patterns names.
void set_from_pattern(SettingsBuilder& builder, const LoadedPattern& one, std::span<const LoadedPattern> all) {
    const io::Pattern& pattern = one.pattern;
    for (int channel = 0; channel < channel_count && pattern.rule; ++channel) {
        // An empty channel of a volume needs a 3D rule too, and one beside levels a rule with levels.
        const bool is_empty = std::ranges::none_of(all, [&](const auto& other) { return goes_to(other, channel); });
        if (goes_to(one, channel) || (is_empty && (pattern.is_volume || pattern.rule->has_levels()))) {
            builder.set(rule_setting(channel).key, text_of(*pattern.rule), pattern.rule->table());
        }
    }
    if (const std::optional<BoundedGrid>& grid = pattern.grid) {
        const bool has_infinite_side = whole(grid->size).empty();
        if (!has_infinite_side) {
            builder.set("size", to_string(grid->size, pattern.is_volume ? 3 : 2));
        }
        // Only a suffix can state one side alone.
        const std::string suffix = has_infinite_side ? grid_suffix(grid->size, grid->edges) : "";
        builder.set("edges", suffix.empty() ? to_string(grid->edges) : suffix);
    }
}

/// A size that came with a pattern or an image grows with it.
void enlarge_size_of_start(SettingsBuilder& builder, const LoadedRequest& loaded) {
    const World& world = builder.stated_world();
    const auto has_this_grid = [&](const LoadedPattern& one) {
        return one.pattern.grid && one.pattern.grid->size == world.size;
    };
    if (world.scale > 1 && !states_size(loaded) &&
        (loaded.image || std::ranges::any_of(loaded.patterns, has_this_grid))) {
        reading_at("--scale",
                   [&] { builder.set("size", to_string(cells_of_squares(whole(world.size), world.scale).size, 2)); });
    }
}

/// An array states the world's size, so its shape has to suit the rule.
void check_array_shape(const io::Pattern& pattern, const Rule& rule) {
    if (!pattern.array_shape.empty() && pattern.is_volume != (rule.dimensions() == 3)) {
        throw InputError(fmt::format("{} has the shape {}, and rule {} is {}", pattern.name, pattern.array_shape,
                                     to_string(rule),
                                     pattern.is_volume ? "2D; expected (H, W) or (3, H, W), with the channels first"
                                                       : "3D; expected (3, D, H, W), or (D, H, W) unless D is 3"));
    }
}

bool leaves_soup_to_scene(const LoadedRequest& loaded) {
    const std::span<const StatedSetting> users = loaded.request.settings;
    return !loaded.image && !states(users, find_setting("density")) && !states(users, find_setting("soup"));
}

} // namespace

SettingsBuilder merge_settings(const LoadedRequest& loaded) {
    check_pattern_rules(loaded);
    if (!states_size(loaded)) {
        check_grids_agree(loaded.patterns);
    }

    SettingsBuilder builder;
    const auto set_from_patterns = [&](bool of_user) {
        for (const LoadedPattern& one : loaded.patterns) {
            if (one.overrides_scene == of_user) {
                set_from_pattern(builder, one, loaded.patterns);
            }
        }
    };
    if (const std::optional<io::Image>& image = loaded.image) {
        builder.set("density", "1");
        if (!states_size(loaded)) {
            reading_at(image->name, [&] { builder.set("size", to_string(image->size, 2)); });
        }
    }
    if (loaded.is_for_study()) {
        builder.set("highlight", "1");
    }
    set_from_patterns(false);
    builder.set_all(loaded.scene.settings);
    for (const Keyframe& keyframe : loaded.scene.keyframes) {
        if (loaded.has_passed(keyframe)) {
            builder.set_all(keyframe.values);
        }
    }
    if (loaded.image && loaded.scene.start.image.empty()) { // The scene's density was its soup's.
        builder.set("density", "1");
    }
    set_from_patterns(true);
    const std::uint64_t scenes_seed = builder.stated_world().seed;
    builder.set_all(loaded.request.settings);
    if (builder.stated_world().seed != scenes_seed && leaves_soup_to_scene(loaded)) {
        builder.vary_soup();
    }
    if (!states_size(loaded)) {
        for (const LoadedPattern& one : loaded.patterns) {
            check_array_shape(one.pattern, builder.stated_world().rules[0]);
        }
    }
    enlarge_size_of_start(builder, loaded);
    return builder;
}

} // namespace chromalife
