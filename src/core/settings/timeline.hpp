#pragma once

#include "core/settings/log.hpp"

#include <deque>

namespace chromalife {

/// What is done to a world through time.
struct Timeline {
    /// What the world began as.
    World first;
    /// Both are in the order that they apply in.
    Log past;
    std::deque<Keyframe> upcoming;
    Script script;
};

/// Whether a setting belongs to the world, and can change while that runs.
[[nodiscard]] inline bool can_be_keyframed(const Setting& setting) {
    return setting.effect != Effect::view && setting.effect != Effect::restart;
}

/// The settings once a keyframe has applied, and `overrides` over it. Throws an InputError if a value is bad, or would
/// take another world.
[[nodiscard]] Settings after(const Settings& settings, const Keyframe& keyframe,
                             std::span<const StatedSetting> overrides = {});

/// The keyframe that turns one world into another, as far as a keyframe can. It has no values if they are the same.
[[nodiscard]] Keyframe keyframe_between(const World& from, const World& to, std::int64_t generation);
/// The keyframe that turns any world of its size into this one.
[[nodiscard]] Keyframe keyframe_for(const World& world, std::int64_t generation);

} // namespace chromalife
