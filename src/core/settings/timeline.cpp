#include "core/settings/timeline.hpp"

#include "core/base/text.hpp"
#include "core/world/parameters.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

Keyframe keyframe_of(std::span<const SettingValue> values, const World& world, std::int64_t generation) {
    Keyframe keyframe{generation, {}};
    for (const SettingValue& value : values) {
        if (can_be_keyframed(*value.setting) && !value.text.empty()) {
            keyframe.values.push_back(as_stated(value, {world, {}}));
        }
    }
    return keyframe;
}

} // namespace

Settings after(const Settings& settings, const Keyframe& keyframe, std::span<const StatedSetting> overrides) {
    if (!keyframe.edit.empty()) {
        return settings;
    }
    SettingsBuilder builder({settings.world, {}});
    builder.set_all(keyframe.values);
    std::vector<StatedSetting> others;
    std::ranges::copy_if(overrides, std::back_inserter(others), [](const auto& value) { return value.key != "set"; });
    builder.set_all(others);
    // The program that a parameter was meant for may have gone.
    for (const StatedSetting& value : overrides) {
        for (const auto& [name, number] : value.key == "set" ? parse_parameters(value.text) : Parameters()) {
            if (const auto parameter = find_parameter(builder.stated_world(), name);
                parameter && parameter->range.contains(number)) {
                builder.set("set", to_string(Parameters{{name, number}}));
            }
        }
    }
    const World next = reading_at(fmt::format("the keyframe at generation {}", keyframe.generation),
                                  [&] { return builder.resolve().world; });
    if (next.size != settings.world.size || next.dimensions() != settings.world.dimensions()) {
        throw InputError(fmt::format("{}: a keyframe cannot change the size of a world, or its dimensions",
                                     keyframe.values.front().place));
    }
    return {next, settings.view};
}

Keyframe keyframe_between(const World& from, const World& to, std::int64_t generation) {
    return keyframe_of(differences({from, {}}, {to, {}}), to, generation);
}

Keyframe keyframe_for(const World& world, std::int64_t generation) {
    return keyframe_of(describe({world, {}}), world, generation);
}

} // namespace chromalife
