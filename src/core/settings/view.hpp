#pragma once

#include "core/base/geometry.hpp"
#include "core/settings/finish.hpp"

#include <optional>

namespace chromalife {

inline constexpr Index max_frame_side = 32'768;
inline constexpr double min_zoom = 0x1p-60;
inline constexpr double max_zoom = 256;
/// Beyond it, a double cannot name the middle of a cell.
inline constexpr double max_center = 0x1p51;

/// A size in pixels.
struct Frame {
    Index width = 0;
    Index height = 0;
    bool operator==(const Frame&) const = default;
};

/// A place on the plane, in cells or in pixels. Cell (x, y) reaches from (x, y) to (x + 1, y + 1).
struct Position {
    double x = 0;
    double y = 0;
    bool operator==(const Position&) const = default;
};

/// What the cells of a flat world are drawn as. Hexagons lie in rows, each half a cell to the left of the one above, so
/// a cell touches all of its eight neighbors but the top right and the bottom left one, as in Golly.
enum class Lattice { square, hexagonal };
inline constexpr std::array<std::string_view, 2> lattice_names{"square", "hexagonal"};

/// Where a place among the cells is drawn, in widths of a cell, and back.
[[nodiscard]] Position drawn_at(Lattice lattice, Position cell);
[[nodiscard]] Position drawn_from(Lattice lattice, Position drawn);

enum class Style { solid, glow };
inline constexpr std::array<std::string_view, 2> style_names{"solid", "glow"};

enum class Fit { contain, cover };
inline constexpr std::array<std::string_view, 2> fit_names{"contain", "cover"};

/// A place in a volume, in cells.
using Spot = std::array<double, 3>;

/// Looks at a spot in a volume. At a yaw and pitch of 0 it looks along z, with x to the right and y down.
struct Camera {
    static constexpr double max_pitch = 90;
    static constexpr double min_distance = 0.01;
    static constexpr double max_distance = 100;

    /// Degrees toward the right.
    double yaw = 32;
    /// Degrees toward the top.
    double pitch = 24;
    /// In lengths of the world's longest side.
    double distance = 2.55;
    bool operator==(const Camera&) const = default;
};

/// Hides the cells whose coordinate on an axis is below `position`.
struct Cut {
    /// 0 to 2, for x, y and z.
    int axis = 2;
    Index position = 0;
    bool operator==(const Cut&) const = default;
};
inline constexpr std::array<std::string_view, 3> axis_names{"x", "y", "z"};

/// How a world is shown, in the window and in pictures alike.
struct View {
    std::optional<Frame> frame;
    /// Pixels per cell. Without it the world is fitted into the frame.
    std::optional<double> zoom;
    /// The frame that the zoom is meant for. In another, it is scaled so that as much is seen.
    std::optional<Frame> zoom_frame;
    /// What lies in the middle of the frame. Without it, the middle of the world.
    std::optional<Position> center;
    /// Without a zoom: whether all of the world is in the frame, or all of the frame on the world.
    Fit fit = Fit::contain;
    /// Set by the window in fullscreen. It covers the frame whatever the fit, and is never saved.
    bool fills_screen = false;
    /// Set by keyframes that move the zoom or the center, which would jerk from one whole pixel to the next.
    bool is_gliding = false;
    /// Set by the window. From far away, the mean of many cells is nearly the same everywhere, so it shows where each
    /// channel is denser than usual.
    bool stretches_contrast = false;
    Palette palette;
    Lattice lattice = Lattice::square;
    Finish finish;
    /// Whether a highlight of 0 was stated, so that a picture of the plane has none either.
    bool forgoes_highlight = false;

    Style style = Style::solid;
    Camera camera;
    /// Without it, the middle.
    std::optional<Spot> look_at;
    /// Degrees added to the yaw with each generation.
    double orbit = 0;
    Cut cut;
    /// Shows this one layer of a volume, as in 2D.
    std::optional<Index> slice;

    /// Generations a second, in the window and in a film of a stated duration; infinite for "max".
    double speed = 30;
    bool operator==(const View&) const = default;
};

/// Where a flat world lies in a frame.
struct Placement {
    Frame frame;
    /// Pixels per cell.
    double zoom = 1;
    /// The top left corner of cell (0, 0). It sits on a whole pixel, so that panning does not shimmer.
    Index left = 0;
    Index top = 0;
    Lattice lattice = Lattice::square;
    /// In a view that is gliding: the corner's offset from `left` and `top`, in fractions of a pixel.
    std::optional<Position> slip;

    [[nodiscard]] Position corner() const;
    [[nodiscard]] Position cell_at(Position pixel) const;
    [[nodiscard]] Position pixel_at(Position cell) const;
    /// As cell_at(), but always within the cell that is drawn there, which for a hexagon that need not be.
    [[nodiscard]] Position cell_under(Position pixel) const;
    /// The cells of a box's layer `z` that touch the frame; perhaps none. Of hexagons, a box around them.
    [[nodiscard]] Box visible(const Box& within, Index z) const;
};

/// `subject` is what is fitted and centered, unless the view says otherwise.
[[nodiscard]] Placement place(const View& view, const Box& subject, Frame frame);

/// The next of 1, 1.5, 2, 3, 4, 6, ... and their like below 1, which keep cells on whole pixels.
[[nodiscard]] double next_zoom(double zoom, bool closer);
/// The largest zoom that fitting picks. It leaves room for a small pattern to grow into.
inline constexpr double closest_fit = 16;
/// The zoom to show a pattern at, which would just fit at `fitted`.
[[nodiscard]] double roomy_zoom(double fitted);
/// A view with no frame or zoom, as the window would show some cells on the plane: fitted, and the live ones
/// highlighted.
[[nodiscard]] View as_in_window(View view, const Box& cells);

/// What a stated zoom is multiplied by in a frame.
[[nodiscard]] double zoom_scale(const View& view, Frame frame);
/// The same view with its zoom, center and spot to look at stated, where they were left to their defaults.
[[nodiscard]] View with_framing_stated(View view, const Box& subject, Frame frame);
/// The view that shows as much in any frame as `view` does in this one.
[[nodiscard]] View for_any_frame(View view, Frame frame);

/// Whether a world is drawn flat: it is 2D, or one slice of it is shown.
[[nodiscard]] inline bool is_flat(const View& view, int dimensions) {
    return dimensions == 2 || view.slice.has_value();
}

/// The size of a picture of the view: its frame or its zoom's, or else all of a flat subject at its zoom.
[[nodiscard]] Frame picture_frame(const View& view, Size subject, int dimensions);

} // namespace chromalife
