#pragma once

#include "engine/engine.hpp"
#include "system/gl/lazy_context.hpp"

namespace chromalife {

/// The options with an engine in place of `automatic`, and on the plane perhaps its rival. `is_orderly` says whether
/// the cells look built and not random. Throws an Error if the engine needs a device that is not there.
[[nodiscard]] EngineOptions choose_engine(EngineOptions wanted, const World& world, bool is_orderly,
                                          gl::LazyContext& context, std::vector<std::string>& notices);

} // namespace chromalife
