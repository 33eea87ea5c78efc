#pragma once

#include "core/settings/view.hpp"

#include <span>
#include <string>

struct GLFWmonitor;

namespace chromalife::viewer {

/// The connection to the display. There is one at a time.
class Display {
public:
    /// Throws an Error that says what to do if there is no display, and an InputError if there is no such monitor.
    explicit Display(std::optional<int> monitor);
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    ~Display();

    /// The one that was asked for, or else the primary one.
    [[nodiscard]] GLFWmonitor* monitor() const;
    /// That monitor's pixels.
    [[nodiscard]] Frame screen() const;
    /// Where they lie on the desktop. Empty while it is switched off.
    [[nodiscard]] Box area() const;
    /// The part of it that windows may take.
    [[nodiscard]] Box work_area() const;
    /// How much it magnifies what is shown.
    [[nodiscard]] float scale() const;

    [[nodiscard]] static bool is_wayland();
    [[nodiscard]] static std::span<GLFWmonitor* const> monitors();
    /// Throws an InputError about `flag` if there is no such one.
    [[nodiscard]] static GLFWmonitor* numbered_monitor(int number, std::string_view flag);
    [[nodiscard]] static std::vector<std::string> monitor_names();
    /// Null if there is none there.
    [[nodiscard]] static GLFWmonitor* monitor_at(Point place);

private:
    int monitor_;
};

/// Why GLFW's last call failed.
[[nodiscard]] std::string last_glfw_error();

} // namespace chromalife::viewer
