#pragma once

#include "app/window/window.hpp"
#include "system/gl/fence.hpp"
#include "system/gl/texture.hpp"

namespace chromalife::viewer {

/// A second window, which shows pictures that were drawn in the first one's context. It fills its monitor, unless the
/// first is there too: then it is an ordinary window, for capturing. Keys act as they do in the first.
class OutputWindow {
public:
    /// Throws an InputError if there is no such monitor.
    OutputWindow(Window& main, int monitor);
    OutputWindow(const OutputWindow&) = delete;
    OutputWindow& operator=(const OutputWindow&) = delete;
    ~OutputWindow();

    [[nodiscard]] Frame frame() const;
    [[nodiscard]] bool is_closed() const;
    [[nodiscard]] bool is_shown() const { return is_shown_; }
    /// Hides it while its monitor is unplugged, and brings it back after. Returns a notice if it has done either.
    [[nodiscard]] std::string follow_monitor();

    [[nodiscard]] bool fills_monitor() const { return fills_monitor_; }

    /// Comes before the picture that was last presented is painted again. It holds back the device, and not the host.
    void release_picture();
    /// The picture has the size of frame().
    void present(const gl::Texture& picture);

private:
    void show_on(GLFWmonitor* monitor);

    Window& main_;
    std::string monitor_name_;
    bool fills_monitor_;
    bool is_shown_ = false;
    NativeWindow window_;
    /// Of this window's context.
    gl::Handle<GLuint, gl::delete_framebuffer> source_;
    std::optional<gl::Fence> blitted_;
};

} // namespace chromalife::viewer
