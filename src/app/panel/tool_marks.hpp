#pragma once

#include "app/editor/controller.hpp"

/// These draw over a flat world, within an ImGui frame.
namespace chromalife::viewer {

/// The selection, and with `shows_tool` where the tool would act.
void draw_tool_marks(const editor::Controller& controller, bool shows_tool);
/// Lines between square cells, once those are large enough. Every tenth is stronger.
void draw_grid(const editor::Controller& controller, const Box& left_out);

} // namespace chromalife::viewer
