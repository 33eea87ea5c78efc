#pragma once

#include "app/show/show.hpp"

#include <imgui.h>

namespace chromalife::viewer {

/// What is drawn on the world itself: the marks of the tools and, while the panel is shown, a grid and notes.
class Overlays {
public:
    Overlays(editor::Controller& controller, Show& show) : controller_(controller), show_(show) {}

    /// Within an ImGui frame. Grid lines leave out the pixels of the minimap.
    void draw(bool shows_cursor, const Box& minimap);

private:
    /// A box at a place on the stage given as shares of its size, which the mouse passes through.
    void note(const char* name, ImVec2 place, const std::function<void()>& contents, float ems = 20) const;
    void notes() const;
    void cell_under_cursor();

    editor::Controller& controller_;
    Show& show_;
    /// Reading a cell makes a device wait, so it is done only for another cell or revision.
    std::pair<Point, std::int64_t> read_at_{{}, -1};
    PerChannel<std::uint8_t> states_{};
};

} // namespace chromalife::viewer
