#include "app/window/display.hpp"

#include <chromalife/error.hpp>

#include <GLFW/glfw3.h>
#include <fmt/format.h>

namespace chromalife::viewer {

namespace {

/// For a desktop that does not say.
constexpr Frame usual_screen{1920, 1080};

/// Empty for a monitor that has just been switched off.
Box area_of(GLFWmonitor* monitor) {
    const GLFWvidmode* const mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    if (mode == nullptr) {
        return {};
    }
    int x = 0;
    int y = 0;
    glfwGetMonitorPos(monitor, &x, &y);
    return {{x, y}, {mode->width, mode->height}};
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
    try {
        if (monitor) {
            static_cast<void>(numbered_monitor(*monitor, "--monitor"));
        }
    } catch (const InputError&) {
        glfwTerminate();
        throw;
    }
}

std::span<GLFWmonitor* const> Display::monitors() {
    int count = 0;
    GLFWmonitor* const* const first = glfwGetMonitors(&count);
    return {first, static_cast<std::size_t>(count)};
}

GLFWmonitor* Display::numbered_monitor(int number, std::string_view flag) {
    if (const auto count = std::ssize(monitors()); number >= count) {
        throw InputError(fmt::format("{}: there is no monitor {}; found {}, numbered from 0", flag, number, count));
    }
    return monitors()[number];
}

std::vector<std::string> Display::monitor_names() {
    std::vector<std::string> names;
    std::ranges::transform(monitors(), std::back_inserter(names), glfwGetMonitorName);
    return names;
}

Display::~Display() {
    glfwTerminate();
}

GLFWmonitor* Display::monitor() const {
    return monitor_ < std::ssize(monitors()) ? monitors()[monitor_] : glfwGetPrimaryMonitor();
}

bool Display::is_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    return std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
#endif
}

Frame Display::screen() const {
    const Box area = area_of(monitor());
    return area.empty() ? usual_screen : Frame{area.size.width, area.size.height};
}

Box Display::area() const {
    return area_of(monitor());
}

Box Display::work_area() const {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    // On X11, GLFW crashes if it is asked this of a monitor that has been switched off since it last took events.
    if (!area_of(monitor()).empty()) {
        glfwGetMonitorWorkarea(monitor(), &x, &y, &width, &height);
    }
    return width > 0 && height > 0 ? Box{{x, y}, {width, height}} : whole({usual_screen.width, usual_screen.height});
}

float Display::scale() const {
    float scale = 1;
    if (monitor() != nullptr) {
        glfwGetMonitorContentScale(monitor(), &scale, nullptr);
    }
    return std::max(scale, 1.0F);
}

GLFWmonitor* Display::monitor_at(Point place) {
    const auto all = monitors();
    const auto found = std::ranges::find_if(all, [&](GLFWmonitor* one) { return area_of(one).contains(place); });
    return found != all.end() ? *found : nullptr;
}

} // namespace chromalife::viewer
