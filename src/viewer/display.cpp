#include "viewer/display.hpp"

#include <chromalife/error.hpp>

#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <span>

namespace chromalife::viewer {

namespace {

/// For a desktop that does not say.
constexpr Frame usual_screen{1920, 1080};

std::span<GLFWmonitor* const> monitors() {
    int count = 0;
    GLFWmonitor* const* const first = glfwGetMonitors(&count);
    return {first, static_cast<std::size_t>(count)};
}

Box work_area_of(GLFWmonitor* monitor) {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    if (monitor != nullptr) {
        glfwGetMonitorWorkarea(monitor, &x, &y, &width, &height);
    }
    return width > 0 && height > 0 ? Box{{x, y}, {width, height}} : whole({usual_screen.width, usual_screen.height});
}

} // namespace

std::string last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

Display::Display(std::optional<int> monitor) : monitor_(monitor.value_or(0)) {
    if (glfwInit() == GLFW_FALSE) {
        throw Error(fmt::format("found no display for the window ({}); without one, write a picture with "
                                "'chromalife run -n 300 -o life.png'",
                                last_glfw_error()));
    }
    if (const auto count = std::ssize(monitors()); monitor && *monitor >= count) {
        glfwTerminate();
        throw InputError(fmt::format("--monitor: there is no monitor {}; found {}, numbered from 0", *monitor, count));
    }
}

Display::~Display() {
    glfwTerminate();
}

GLFWmonitor* Display::monitor() const {
    return monitor_ < std::ssize(monitors()) ? monitors()[monitor_] : glfwGetPrimaryMonitor();
}

Frame Display::screen() const {
    const GLFWvidmode* const mode = monitor() != nullptr ? glfwGetVideoMode(monitor()) : nullptr;
    return mode != nullptr ? Frame{mode->width, mode->height} : usual_screen;
}

Box Display::work_area() const {
    return work_area_of(monitor());
}

GLFWmonitor* Display::monitor_at(Point place) {
    const auto all = monitors();
    const auto found = std::ranges::find_if(all, [&](GLFWmonitor* one) { return work_area_of(one).contains(place); });
    return found != all.end() ? *found : nullptr;
}

} // namespace chromalife::viewer
