#pragma once

#include "engine/engine.hpp"

namespace chromalife {

/// Gives the soup that an engine has just sown a table's states, and its world's scale and symmetry. The engines
/// know of none of these, so all get the same cells.
void shape_soup(Engine& engine);

} // namespace chromalife
