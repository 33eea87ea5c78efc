#include "app/window/output_window.hpp"

#include <chromalife/error.hpp>

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <utility>

namespace chromalife::viewer {
namespace {

void in_context_of(GLFWwindow* window, auto action) {
    GLFWwindow* const before = glfwGetCurrentContext();
    glfwMakeContextCurrent(window);
    action();
    glfwMakeContextCurrent(before);
}

} // namespace

OutputWindow::OutputWindow(Window& main, int monitor)
    : main_(main), monitor_name_(glfwGetMonitorName(Display::numbered_monitor(monitor, "--output-monitor"))),
      fills_monitor_(Display::monitors()[monitor] != main.current_monitor()) {
    // The other hints are still those that the first window was made with.
    glfwWindowHint(GLFW_FOCUSED, GLFW_FALSE);
    glfwWindowHint(GLFW_FOCUS_ON_SHOW, GLFW_FALSE);
    const GLFWvidmode* const mode = glfwGetVideoMode(Display::monitors()[monitor]);
    const int height = std::min(720, mode != nullptr ? mode->height / 2 : 720);
    window_.reset(glfwCreateWindow(height * 16 / 9, height, "chromalife output", nullptr, main.native()));
    if (!window_) {
        throw Error(fmt::format("cannot open a second window ({})", last_glfw_error()));
    }
    main.hear_keys_of(window_.get());
    glfwSetInputMode(window_.get(), GLFW_CURSOR, GLFW_CURSOR_HIDDEN);
    show_on(Display::monitors()[monitor]);
}

OutputWindow::~OutputWindow() {
    in_context_of(window_.get(), [this] { source_ = {}; });
    main_.set_waits_for_refresh(true);
}

void OutputWindow::show_on(GLFWmonitor* monitor) {
    glfwShowWindow(window_.get());
    if (fills_monitor_) {
        fill_monitor(window_.get(), monitor);
    }
    // Two windows that each waited for their refresh would halve the frame rate. The audience's is the one not to tear.
    in_context_of(window_.get(), [] { swap_on_refresh(true); });
    main_.set_waits_for_refresh(false);
    is_shown_ = true;
}

std::string OutputWindow::follow_monitor() {
    const std::span<GLFWmonitor* const> all = Display::monitors();
    const auto found = std::ranges::find(all, monitor_name_, glfwGetMonitorName);
    if (!fills_monitor_ || is_shown_ == (found != all.end())) {
        return "";
    }
    if (is_shown_) {
        glfwSetWindowMonitor(window_.get(), nullptr, 0, 0, 640, 360, GLFW_DONT_CARE);
        glfwHideWindow(window_.get());
        main_.set_waits_for_refresh(true);
        is_shown_ = false;
        return fmt::format("the monitor {} is gone; waiting for it", monitor_name_);
    }
    show_on(*found);
    return fmt::format("the monitor {} is back", monitor_name_);
}

Frame OutputWindow::frame() const {
    return frame_of(window_.get());
}

bool OutputWindow::is_closed() const {
    return glfwWindowShouldClose(window_.get()) == GLFW_TRUE;
}

void OutputWindow::release_picture() {
    if (const std::optional<gl::Fence> blitted = std::exchange(blitted_, std::nullopt)) {
        blitted->wait_on_device();
    }
}

void OutputWindow::present(const gl::Texture& picture) {
    const gl::Fence painted;
    in_context_of(window_.get(), [&] {
        painted.wait_on_device();
        if (source_.get() == 0) {
            source_ = decltype(source_)(gl::generate(glGenFramebuffers));
        }
        // A context sees what another has drawn only once it attaches the texture anew.
        glBindFramebuffer(GL_READ_FRAMEBUFFER, source_.get());
        glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, picture.name(), 0, 0);
        const glm::ivec3 size = picture.size();
        glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        blitted_.emplace();
        glfwSwapBuffers(window_.get());
    });
}

} // namespace chromalife::viewer
