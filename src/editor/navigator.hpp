#pragma once

#include "settings/settings.hpp"

namespace chromalife::editor {

/// Moves the view of a world in a frame. A flat world pans and zooms; a volume is orbited and approached.
class Navigator {
public:
    Navigator(View& view, const World& world, Frame frame) : view_(view), world_(world), frame_(frame) {}

    /// Zooms in by some steps, or out if negative, keeping the cell under `pixel` where it is.
    void zoom_by(Position pixel, int steps);
    /// One pixel a cell.
    void zoom_to_cells(Position pixel);
    void drag_by(Position pixels);
    void fit();
    /// Moves the slice or the cut plane of a volume.
    void move_plane(Index layers);

private:
    [[nodiscard]] bool shows_flat() const { return is_flat(view_, world_.dimensions()); }
    void pin(Position cell, Position pixel, double zoom);

    View& view_;
    const World& world_;
    Frame frame_;
};

} // namespace chromalife::editor
