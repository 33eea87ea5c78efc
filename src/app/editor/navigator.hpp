#pragma once

#include "core/settings/settings.hpp"

namespace chromalife::editor {

/// Moves the view of a world in a frame. A flat world pans and zooms; a volume is orbited and approached.
class Navigator {
public:
    /// `subject` is what fitting shows.
    Navigator(View& view, const World& world, const Box& subject, Frame frame)
        : view_(view), world_(world), subject_(subject), frame_(frame) {}

    /// Zooms in by some steps, or out if negative, keeping the cell under `pixel` where it is.
    void zoom_by(Position pixel, int steps);
    /// The same by any factor, as two fingers do.
    void zoom_times(Position pixel, double factor);
    /// One pixel a cell.
    void zoom_to_cells(Position pixel);
    void drag_by(Position pixels);
    void fit();
    /// Fills in the zoom and the center of an unbounded world, since a view that followed its cells would never be
    /// still.
    void hold_still();
    /// Fits a pattern that is small in its world, unless the view says where to look.
    void close_in_on(const Box& pattern);
    /// Fills the frame with a box of a flat world.
    void look_at(const Box& cells);
    /// Moves the slice or the cut plane of a volume.
    void move_plane(Index layers);

private:
    [[nodiscard]] bool shows_flat() const { return is_flat(view_, world_.dimensions()); }
    [[nodiscard]] double fitting_zoom() const;
    void approach(double share_of_distance);
    void zoom_to(Position pixel, double zoom);
    /// With a margin.
    void settle_on(const Box& cells);
    void pin(Position cell, Position pixel, double zoom);

    View& view_;
    const World& world_;
    Box subject_;
    Frame frame_;
};

} // namespace chromalife::editor
