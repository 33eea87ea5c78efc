#pragma once

#include "core/settings/view.hpp"

#include <memory>

struct GLFWmonitor;
struct GLFWwindow;

/// GLFW helpers that the main window and the output window share.
namespace chromalife::viewer {

struct DestroyWindow {
    void operator()(GLFWwindow* window) const;
};
using NativeWindow = std::unique_ptr<GLFWwindow, DestroyWindow>;

/// Its pixels, and at least one.
[[nodiscard]] Frame frame_of(GLFWwindow* window);
void fill_monitor(GLFWwindow* window, GLFWmonitor* monitor);
/// For the window whose context is current.
void swap_on_refresh(bool waits);

} // namespace chromalife::viewer
