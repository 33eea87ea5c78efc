#pragma once

#include "core/base/bytes.hpp"
#include "core/settings/view.hpp"
#include "engine/engine.hpp"

#include <functional>

namespace chromalife {

class Painter;

/// Takes the rows of a picture, from the top.
using RowSink = std::function<void(std::span<const Rgb>)>;

/// A picture on its way from the device. Calling it, once, waits for it and gives the sink its rows from the top. It
/// needs its context, but not its world.
using PendingPicture = std::function<void(const ByteSink&)>;

/// What a picture is to be.
struct Shot {
    View view;
    PixelFormat format;
    TrailWait trail_wait = TrailWait::always;
    /// For a frame between two generations: what draws the one before, and its share of the picture.
    Painter* earlier = nullptr;
    double earlier_share = 0;
};

/// What a view fits into its frame: the engine's bounds, or where a soup would fall if those are empty.
[[nodiscard]] Box subject_of(Engine& engine);

/// False for a small pattern so far out that a view cannot name its middle.
[[nodiscard]] bool can_be_centered(const Box& subject);

/// Throws an InputError if a picture would have more pixels than its world has cells, and more than 2^33 too. For an
/// unbounded world, the limit is that of its arrays.
void check_picture_size(const View& view, const World& world, const Box& subject);

/// Pictures are drawn in parts of at most this width, and nine sixteenths of its square in pixels.
inline constexpr Index widest_part = 4096;

/// Whether it is just a flat world with each cell repeated, which takes no OpenGL.
[[nodiscard]] bool is_plain_picture(const Shot& shot, const World& world);
/// These give `sink` a row at a time, from the top.
void take_plain_picture(Engine& engine, const Shot& shot, const ByteSink& sink);
/// Draws a frame offscreen with the window's own passes, in parts of at most `widest` pixels a side.
void take_painted_picture(Painter& painter, const Shot& shot, Frame frame, const ByteSink& sink,
                          Index widest = widest_part);

/// These two start the same pictures, and return at once. They give nothing if the picture is too large for one
/// texture. The first is for an engine on the device.
[[nodiscard]] PendingPicture start_plain_picture(Engine& engine, Painter& painter, const Shot& shot);
[[nodiscard]] PendingPicture start_painted_picture(Painter& painter, const Shot& shot, Frame frame);

} // namespace chromalife
