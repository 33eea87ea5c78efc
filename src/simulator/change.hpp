#pragma once

#include "settings/setting_table.hpp"

namespace chromalife {

/// Something that happened to the settings of a running world.
struct Change {
    enum class Cause { user, keyframe, script, other_scene, going_back };

    /// The last generation that was made without it; after a restart, the first one.
    std::int64_t generation;
    /// What it took. A rule with other states takes `storage`, for one, and a trail that stays on only `rule`.
    Effect effect;
    /// The values that are new. A restart lists none, since any may be.
    std::vector<SettingValue> values;
    Cause cause = Cause::user;

    /// Whether the cells may now follow other rules.
    [[nodiscard]] bool renews_rules() const {
        return effect == Effect::restart || std::ranges::any_of(values, [](const SettingValue& value) {
                   return value.setting->type.kind == SettingType::Kind::rule;
               });
    }
};

/// How a world is about to lose its cells: by starting over, or by going back to a bookmark.
enum class Restart { in_same_engine, in_new_engine, going_back };

} // namespace chromalife
