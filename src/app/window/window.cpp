#include "app/window/window.hpp"

#include "app/window/key_names.hpp"
#include "app/window/x11_failure.hpp"
#include "core/base/text.hpp"
#include "core/world/world.hpp"

#include <chromalife/error.hpp>

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <utility>

namespace chromalife::viewer {
namespace {

GLFWwindow* create_window(const Display& display, Frame frame) {
    // Wayland sizes a window in units, and does not tell it how large they are until it is shown.
    const float pixels_per_unit = Display::is_wayland() ? display.scale() : 1;
    const auto units = [&](Index pixels) {
        return std::max(1, static_cast<int>(std::lround(static_cast<float>(pixels) / pixels_per_unit)));
    };
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "chromalife"); // Leads to the desktop entry and its icon.
#endif
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE); // Or a projector goes blank when another screen is clicked.
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    for (const int major : {4, 3}) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
        // A driver that cannot report resets may refuse the whole context.
        for (const int robustness : {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) {
            glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, robustness);
            if (GLFWwindow* const window =
                    glfwCreateWindow(units(frame.width), units(frame.height), "chromalife", nullptr, nullptr)) {
                return window;
            }
        }
    }
    throw Error(fmt::format("the window needs OpenGL 3.3 ({}); update the graphics driver, or write a picture with "
                            "'chromalife run -n 300 -o life.png'",
                            last_glfw_error()));
}

/// The default world beside the panel, as large as leaves a little of the desktop free. A whole multiple of the world
/// is crisper, so it takes one that is near.
Frame usual_frame(Size desktop, double panel_width) {
    constexpr double panel_proportions = 720.0 / 320;
    const auto width = static_cast<double>(World{}.size.width);
    const auto height = static_cast<double>(World{}.size.height);
    const Position room{0.95 * static_cast<double>(desktop.width), 0.9 * static_cast<double>(desktop.height)};
    double times = std::max(0.25, std::min((room.x - panel_width) / width, room.y / height));
    times = std::floor(times) > 0.8 * times ? std::floor(times) : times;
    return {std::llround(times * width + panel_width),
            std::llround(std::max(times * height, std::min(panel_proportions * panel_width, room.y)))};
}

Window& window_of(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

std::optional<editor::Event> press_of(const std::string& chord, bool repeated) {
    return chord.empty() ? std::nullopt : std::optional<editor::Event>(editor::KeyPress{chord, repeated});
}

} // namespace

Window::Window(const Display& display, std::optional<Frame> frame, float panel_width, const Placing& placing)
    : display_(display), window_(create_window(display, frame.value_or(Frame{640, 360}))) {
    glfwMakeContextCurrent(native());
    gl::load_functions(glfwGetProcAddress);
    device_ = gl::current_device(glfwGetProcAddress);
    swap_on_refresh(true);

    measure();
    // Not both, since the window manager could carry out the usual move after the window has gone into its host.
    if (placing.is_wallpaper || placing.host) {
        reading_at(placing.host ? "--screensaver" : "--wallpaper",
                   [&] { backdrop_.emplace(native(), placing.host).fill(display.area()); });
    } else {
        take_usual_place(frame, panel_width);
    }
    install_callbacks();
}

void Window::take_usual_place(std::optional<Frame> frame, float panel_width) {
    auto& [x, y, width, height] = windowed_;
    glfwGetWindowSize(native(), &width, &height);
    if (const float scale = pixels_per_unit();
        frame && scale != 1 && !Display::is_wayland()) { // A frame counts pixels.
        width = static_cast<int>(std::lround(static_cast<float>(width) / scale));
        height = static_cast<int>(std::lround(static_cast<float>(height) / scale));
    }
    const Box area = display_.work_area();
    if (!frame) {
        const Frame usual = usual_frame(area.size, panel_width * interface_scale());
        width = static_cast<int>(usual.width);
        height = static_cast<int>(usual.height);
    }
    glfwSetWindowSize(native(), width, height);
    x = static_cast<int>(area.origin.x + std::max<Index>(0, area.size.width - width) / 2);
    y = static_cast<int>(area.origin.y + std::max<Index>(0, area.size.height - height) / 2);
    glfwSetWindowPos(native(), x, y);
}

Window::~Window() {
    on_x11_failure({});
}

void Window::before_display_is_lost(std::function<void()> last_words) {
    last_words_ = std::move(last_words);
    // On a driver's own thread no context is current, and the world is out of reach.
    on_x11_failure({.lost_server =
                        [] {
                            if (GLFWwindow* const window = glfwGetCurrentContext()) {
                                window_of(window).say_last_words();
                            }
                            return 0;
                        },
                    .refused_request =
                        [] {
                            if (GLFWwindow* const window = glfwGetCurrentContext()) {
                                window_of(window).is_destroyed_ = true;
                            }
                            return 0;
                        }});
}

void Window::say_last_words() const {
    // Reading the world back may meet more errors, which must not start this again.
    if (const auto say = std::exchange(last_words_, nullptr)) {
        say();
        std::_Exit(1); // Whatever tidies up would call on the display again.
    }
}

void Window::report(const raw::Event& raw, std::optional<editor::Event> event) {
    input_events.push_back({raw, std::move(event)});
}

void Window::report_cursor(double x, double y) {
    report(raw::Cursor{x, y}, editor::CursorMove{{x * pixels_per_unit(), y * pixels_per_unit()}});
    cursor_still_.lap();
}

Window& Window::note_activity(GLFWwindow* window) {
    Window& self = window_of(window);
    self.has_had_event_ = true;
    return self;
}

void Window::hear_keys_of(GLFWwindow* source) {
    glfwSetWindowUserPointer(source, this);
    glfwSetKeyCallback(source, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        const std::string chord = action == GLFW_RELEASE ? "" : chord_of_key(key, scancode, modifiers);
        note_activity(window).report(raw::Key{key, scancode, action, modifiers},
                                     press_of(chord, action == GLFW_REPEAT));
    });
    glfwSetCharCallback(source, [](GLFWwindow* window, unsigned character) {
        note_activity(window).report(raw::Character{character}, press_of(chord_of_character(character), false));
    });
    glfwSetWindowRefreshCallback(source, [](GLFWwindow* window) { note_activity(window); });
    glfwSetFramebufferSizeCallback(
        source, [](GLFWwindow* window, int, int) { note_activity(window).refresh_seconds_.reset(); });
}

void Window::install_callbacks() {
    static_assert(raw::pressed == GLFW_PRESS);
    hear_keys_of(native());
    // No event tells of a monitor's new mode, but whoever sets one comes back to the window.
    glfwSetWindowFocusCallback(native(), [](GLFWwindow* window, int) { window_of(window).refresh_seconds_.reset(); });
    glfwSetWindowPosCallback(native(),
                             [](GLFWwindow* window, int, int) { window_of(window).refresh_seconds_.reset(); });
    glfwSetCursorPosCallback(native(),
                             [](GLFWwindow* window, double x, double y) { note_activity(window).report_cursor(x, y); });
    glfwSetMouseButtonCallback(native(), [](GLFWwindow* window, int button, int action, int modifiers) {
        const bool is_left = button == GLFW_MOUSE_BUTTON_LEFT;
        const editor::ButtonPress press{is_left, (modifiers & GLFW_MOD_SHIFT) != 0,
                                        (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0};
        note_activity(window).report(raw::Button{button, action, modifiers},
                                     action == GLFW_PRESS ? editor::Event(press) : editor::ButtonRelease{is_left});
    });
    glfwSetScrollCallback(native(), [](GLFWwindow* window, double x, double y) {
        note_activity(window).report(raw::Scroll{x, y}, editor::WheelTurn{y});
    });
    glfwSetDropCallback(native(), [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) {
            note_activity(window).report(
                {}, editor::FileDrop{std::u8string(paths[0], paths[0] + std::string_view(paths[0]).size())});
        }
    });
    glfwSetWindowCloseCallback(native(),
                               [](GLFWwindow* window) { note_activity(window).report({}, editor::CloseRequest{}); });
    glfwSetCursorEnterCallback(native(), [](GLFWwindow* window, int entered) {
        double x = 0;
        double y = 0;
        glfwGetCursorPos(window, &x, &y);
        if (Window& self = note_activity(window);
            entered == GLFW_TRUE) { // It may appear under a cursor that never moves.
            self.report_cursor(x, y);
        }
    });
}

void Window::measure() {
    int width = 0;
    int width_after = 0;
    glfwGetWindowSize(native(), &width, nullptr);
    frame_ = frame_of(native());
    glfwGetWindowSize(native(), &width_after, nullptr);
    if (width > 0 && width == width_after) { // A resize between the questions would pass for another scale.
        pixels_per_unit_ = static_cast<float>(frame_.width) / static_cast<float>(width);
    }
}

float Window::interface_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(native(), &scale, nullptr);
    return std::max(1.0F, scale / pixels_per_unit());
}

GLFWmonitor* Window::current_monitor() const {
    if (is_fullscreen()) {
        return backdrop_ ? display_.monitor() : glfwGetWindowMonitor(native());
    }
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    glfwGetWindowPos(native(), &x, &y); // On Wayland there is no position, and this leaves zeros.
    glfwGetWindowSize(native(), &width, &height);
    GLFWmonitor* const found = Display::monitor_at({x + width / 2, y + height / 2});
    return found != nullptr && (x != 0 || y != 0) ? found : display_.monitor();
}

double Window::refresh_seconds() {
    if (!refresh_seconds_) {
        GLFWmonitor* const monitor = current_monitor();
        const GLFWvidmode* const mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
        refresh_seconds_ = 1.0 / (mode != nullptr && mode->refreshRate > 0 ? mode->refreshRate : 60);
    }
    return *refresh_seconds_;
}

bool Window::is_fullscreen() const {
    return backdrop_ || glfwGetWindowMonitor(native()) != nullptr;
}

void Window::set_waits_for_refresh(bool waits) {
    waits_for_refresh_ = waits;
    swap_on_refresh(waits);
}

void Window::set_fullscreen(bool fullscreen) {
    auto& [x, y, width, height] = windowed_;
    if (fullscreen && !is_fullscreen()) {
        glfwGetWindowPos(native(), &x, &y);
        glfwGetWindowSize(native(), &width, &height);
        fill_monitor(native(), current_monitor());
    } else if (!fullscreen && is_fullscreen() && !backdrop_) {
        glfwSetWindowMonitor(native(), nullptr, x, y, width, height, GLFW_DONT_CARE);
    }
    swap_on_refresh(waits_for_refresh_); // Some drivers forget the swap interval here.
}

void Window::show(bool fullscreen) {
    if (std::exchange(is_shown_, true)) {
        return;
    }
    glfwShowWindow(native());
    if (fullscreen && !backdrop_) {
        fill_monitor(native(), display_.monitor());
    }
    measure();
}

std::string Window::clipboard() const {
    const char* const text = glfwGetClipboardString(native());
    return text != nullptr ? text : "";
}

void Window::set_clipboard(const std::string& text) {
    glfwSetClipboardString(native(), text.c_str());
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) {
        glfwSetWindowTitle(native(), title.c_str());
    }
}

bool Window::wait(double seconds) {
    seconds > 0 && !has_had_event_ ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
    if (backdrop_ && since_backdrop_fitted_.seconds() > 1) {
        since_backdrop_fitted_.lap();
        backdrop_->fill(display_.area());
    }
    measure();
    if (is_destroyed_) { // GLFW has no event for a window that another program has destroyed, but asking fails.
        say_last_words();
    }
    follow_cursor();
    return std::exchange(has_had_event_, false);
}

bool Window::poll() {
    const bool had_event = std::exchange(has_had_event_, false);
    glfwPollEvents();
    measure();
    follow_cursor();
    return std::exchange(has_had_event_, has_had_event_ || had_event) && !is_destroyed_;
}

void Window::follow_cursor() {
    if (const bool in_use = !hides_cursor && cursor_still_.seconds() < 2;
        std::exchange(shows_cursor_, in_use) != in_use) {
        glfwSetInputMode(native(), GLFW_CURSOR, in_use ? GLFW_CURSOR_NORMAL : GLFW_CURSOR_HIDDEN);
        has_had_event_ = true;
    }
}

void Window::present() {
    glfwSwapBuffers(native());
    measure();
}

} // namespace chromalife::viewer
