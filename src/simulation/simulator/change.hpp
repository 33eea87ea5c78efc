#pragma once

#include "core/settings/setting_table.hpp"

namespace chromalife {

/// Something that happened to a running world.
struct Change {
    /// `edit` is the user's too. `going_back` is the leap to an earlier point, and `replay` the way on from there.
    enum class Cause { user, edit, keyframe, script, other_scene, going_back, replay };

    /// The last generation that was made without it; after a restart, the first one.
    std::int64_t generation;
    /// What it took. A rule with other states takes `storage`, for one, and a trail that stays on only `rule`.
    Effect effect;
    /// The values that are new. A restart lists none, since any may be.
    std::vector<SettingValue> values;
    Cause cause = Cause::user;

    /// Whether someone did it, and not the scene or the history.
    [[nodiscard]] bool is_action() const {
        return cause == Cause::user || cause == Cause::edit || cause == Cause::other_scene;
    }
    /// Whether the cells may now follow other rules.
    [[nodiscard]] bool renews_rules() const {
        return effect == Effect::restart || std::ranges::any_of(values, [](const SettingValue& value) {
                   return value.setting->type.kind == SettingType::Kind::rule;
               });
    }
};

} // namespace chromalife
