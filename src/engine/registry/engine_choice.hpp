#pragma once

#include "engine/registry/registry.hpp"

namespace chromalife {

/// The options with an engine in place of `automatic`, and on the plane perhaps its rival. `is_orderly` says whether
/// the cells look built and not random. Throws an Error if the engine needs a device that is not there.
[[nodiscard]] EngineOptions choose_engine(EngineOptions wanted, const World& world, bool is_orderly,
                                          const EngineRegistry& engines, std::vector<std::string>& notices);

} // namespace chromalife
