#include "viewer/window/native_window.hpp"

#include "viewer/window/display.hpp"

#include <GLFW/glfw3.h>

namespace chromalife::viewer {

void DestroyWindow::operator()(GLFWwindow* window) const {
    glfwDestroyWindow(window);
}

Frame frame_of(GLFWwindow* window) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    return {std::max(width, 1), std::max(height, 1)}; // A minimized window has no size.
}

void fill_monitor(GLFWwindow* window, GLFWmonitor* monitor) {
    if (const GLFWvidmode* const mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr) {
        // With any other refresh rate, the monitor would go dark to change its mode.
        glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
}

void swap_on_refresh(bool waits) {
    // Wayland does not tear, and there a swap that waits for a hidden window's turn never returns.
    glfwSwapInterval(waits && !Display::is_wayland() ? 1 : 0);
}

} // namespace chromalife::viewer
