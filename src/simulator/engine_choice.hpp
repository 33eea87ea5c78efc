#pragma once

#include "engine/engine.hpp"
#include "gl/lazy_context.hpp"

namespace chromalife {

/// The engine to run on this machine, which is never `automatic`. Throws an Error if the one that is wanted cannot.
/// What the user should know about an automatic choice is added to `notices`.
[[nodiscard]] EngineKind choose_engine(EngineKind wanted, gl::LazyContext& context, std::vector<std::string>& notices);

} // namespace chromalife
