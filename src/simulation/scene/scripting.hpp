#pragma once

#include "simulation/scene/load.hpp"

namespace chromalife {

struct Scripted {
    Timeline timeline;
    /// Whether one of the user's settings has cut short a glide or a pulse that a checkpoint was in the middle of.
    bool breaks_with_past = false;
};

/// The scene's keyframes and pulses around the settings that it starts with, whose view gains a frame if its zoom will
/// change. The user's settings override all that are to come, and over a checkpoint's they are a keyframe of their own.
/// Throws an InputError for one that cannot apply.
[[nodiscard]] Scripted make_timeline(LoadedRequest& loaded, Settings& settings);

} // namespace chromalife
