#pragma once

#include "settings/settings.hpp"

/// Moving the view. A flat world pans and zooms; a volume is orbited and approached.
namespace chromalife::viewer {

/// Zooms in by some steps, or out if negative, keeping the cell under `pixel` where it is.
void zoom_by(Settings& settings, Frame frame, Position pixel, int steps);
/// One pixel a cell.
void zoom_to_cells(Settings& settings, Frame frame, Position pixel);
void drag_by(Settings& settings, Frame frame, Position pixels);
void fit(View& view);
/// Moves the slice or the cut plane of a volume.
void move_plane(Settings& settings, Index layers);

} // namespace chromalife::viewer
