#pragma once

#include "engine/engine.hpp"
#include "support/debug_context.hpp"

#include <functional>

namespace chromalife::test {

/// The channels that must end with both dead cells and others. Engines agree too easily on a blank world.
enum class Mixed { every_channel, some_channel, not_needed };

struct Conditions {
    std::optional<int> batch;
    std::optional<Index> tile;
    /// Without it, the gpu engine runs one generation a dispatch.
    std::optional<int> fuse;
    Mixed mixed = Mixed::every_channel;
};

/// Holds every engine configuration to the reference, cells and trails bit for bit.
class Contenders : public DebugContext {
public:
    using Script = std::function<void(Engine&)>;

    /// Plays the script on the reference and on each configuration that can run the world, and compares the ends.
    void conform(const std::string& settings, const Script& script, const Conditions& conditions = {}) const;
    void conform(const World& world, const Script& script, const Conditions& conditions = {}) const;
    void conform(const std::string& settings, int generations, const Conditions& conditions = {}) const;
};

} // namespace chromalife::test
