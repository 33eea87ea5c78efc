#pragma once

#include "engine/engine.hpp"
#include "support/debug_context.hpp"

#include <functional>

namespace chromalife::test {

/// Holds every engine configuration to the reference, cells and trails bit for bit.
class Contenders : public DebugContext {
public:
    using Script = std::function<void(Engine&)>;

    /// Plays the script on the reference and on each configuration that can run the world, and compares the ends.
    /// `base` gives all of them a batch or a tile size.
    void conform(const std::string& settings, const Script& script, const EngineOptions& base = {}) const;
    void conform(const std::string& settings, int generations, const EngineOptions& base = {}) const;
};

} // namespace chromalife::test
