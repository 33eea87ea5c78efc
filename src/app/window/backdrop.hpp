#pragma once

#include "core/base/geometry.hpp"

#include <memory>
#include <optional>

struct GLFWwindow;

namespace chromalife::viewer {

/// Makes a window that has yet to be shown a part of an X11 desktop: its wallpaper, or the inside of a window that
/// another program owns. The mouse passes through it.
class Backdrop {
public:
    /// Without a host, it is the wallpaper. Throws an InputError if the display is not X11, or has no such window.
    Backdrop(GLFWwindow* window, std::optional<unsigned long> host);
    Backdrop(const Backdrop&) = delete;
    Backdrop& operator=(const Backdrop&) = delete;
    ~Backdrop();

    /// Gives the window the size of its host, or as wallpaper that of the monitor.
    void fill(const Box& monitor);

private:
    struct Xlib;

    [[maybe_unused]] GLFWwindow* window_; // Only X11 has a use for it.
    std::optional<unsigned long> host_;
    std::unique_ptr<Xlib> xlib_;
    Box area_;
};

} // namespace chromalife::viewer
