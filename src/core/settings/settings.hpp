#pragma once

#include "core/settings/view.hpp"
#include "core/world/world.hpp"

namespace chromalife {

/// What flags, scene files, checkpoints and the panel all describe, with every default resolved.
struct Settings {
    World world;
    View view;
    bool operator==(const Settings&) const = default;
};

} // namespace chromalife
