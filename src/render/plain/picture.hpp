#pragma once

#include "core/base/bytes.hpp"
#include "core/settings/view.hpp"
#include "engine/engine.hpp"

#include <functional>

namespace chromalife {

class Renderer;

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
    Renderer* earlier = nullptr;
    double earlier_share = 0;
};

/// What a view fits into its frame: the engine's bounds, or where a soup would fall if those are empty.
[[nodiscard]] Box subject_of(Engine& engine);

/// False for a small pattern so far out that a view cannot name its middle.
[[nodiscard]] bool can_be_centered(const Box& subject);

/// Throws an InputError if a picture would have more pixels than its world has cells, and more than 2^33 too. For an
/// unbounded world, the limit is that of its arrays.
void check_picture_size(const View& view, const World& world, const Box& subject);

/// Whether it is just a flat world with each cell repeated, which takes no OpenGL.
[[nodiscard]] bool is_plain_picture(const Shot& shot, const World& world);
[[nodiscard]] Box cells_in_plain_picture(Engine& engine, const View& view);
/// Gives `sink` a row at a time, from the top.
void take_plain_picture(Engine& engine, const Shot& shot, const ByteSink& sink);

/// Draws one engine's world on a device. A front that has one supplies it.
class Renderer {
public:
    virtual ~Renderer() = default;

    /// Draws a frame into the current framebuffer.
    virtual void draw(const View& view, Frame frame, TrailWait trail_wait) = 0;
    /// Draws one offscreen with the same passes, and gives `sink` its rows.
    virtual void take_picture(const Shot& shot, Frame frame, const ByteSink& sink) = 0;
    /// Starts the same picture, or a plain one of an engine on the device, and returns at once. It gives nothing if the
    /// picture is too large for one texture.
    [[nodiscard]] virtual PendingPicture start_picture(const Shot& shot, Frame frame) = 0;
};

} // namespace chromalife
