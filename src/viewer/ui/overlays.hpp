#pragma once

#include "editor/controller.hpp"

namespace chromalife::viewer {

/// Everything that ImGui shows besides the panel: messages, the help, notices and the toolbox's marks.
void draw_overlays(editor::Controller& controller, bool shows_cursor);

} // namespace chromalife::viewer
