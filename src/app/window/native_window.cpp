#include "app/window/native_window.hpp"

#include "app/window/display.hpp"

#include <GLFW/glfw3.h>

#include <utility>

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
    // On Wayland, vsync never comes for a hidden window. GLFW gives up waiting for it only from 3.5 on.
    int major = 0;
    int minor = 0;
    glfwGetVersion(&major, &minor, nullptr);
    glfwSwapInterval(waits && (!Display::is_wayland() || std::pair(major, minor) >= std::pair(3, 5)) ? 1 : 0);
}

} // namespace chromalife::viewer
