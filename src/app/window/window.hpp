#pragma once

#include "app/window/backdrop.hpp"
#include "app/window/display.hpp"
#include "app/window/input.hpp"
#include "app/window/native_window.hpp"
#include "core/base/stopwatch.hpp"
#include "system/gl/device.hpp"

#include <deque>
#include <functional>

namespace chromalife::viewer {

/// How a window lies on the desktop, if not as any other does.
struct Placing {
    bool is_wallpaper = false;
    /// The X11 window of another program, to fill.
    std::optional<unsigned long> host;
};

/// A window with a current OpenGL context: 4.3 if there is one, and otherwise 3.3. It stays hidden until show().
class Window final : public editor::Desktop {
public:
    /// Without a frame, it takes a size that suits the monitor, with room for a panel that is so wide at the usual
    /// scale.
    Window(const Display& display, std::optional<Frame> frame, float panel_width, const Placing& placing = {});
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() override;

    [[nodiscard]] GLFWwindow* native() const { return window_.get(); }
    [[nodiscard]] const gl::Device& device() const { return device_; }

    [[nodiscard]] Frame frame() const override { return frame_; }
    /// A backdrop counts as that, for good.
    [[nodiscard]] bool is_fullscreen() const override;
    void set_fullscreen(bool fullscreen) override;
    [[nodiscard]] std::string clipboard() const override;
    void set_clipboard(const std::string& text) override;

    /// Only the first call does anything.
    void show(bool fullscreen);
    void set_title(const std::string& title);
    /// How much larger than usual the interface should be, in the window's own units.
    [[nodiscard]] float interface_scale() const;
    /// More than 1 where the system scales the window's units.
    [[nodiscard]] float pixels_per_unit() const { return pixels_per_unit_; }
    [[nodiscard]] GLFWmonitor* current_monitor() const;
    [[nodiscard]] double refresh_seconds();
    void set_waits_for_refresh(bool waits);
    /// Takes another window's keys as its own, and draws anew when that needs it.
    void hear_keys_of(GLFWwindow* source);
    [[nodiscard]] bool shows_cursor() const { return shows_cursor_; }
    /// Hides the cursor always, and not only while it is still.
    bool hides_cursor = false;

    /// What has happened and has yet to be dealt with, in order.
    std::deque<InputEvent> input_events;

    /// Returns as soon as something happens, or after `seconds`. True if that calls for a new frame.
    [[nodiscard]] bool wait(double seconds);
    /// The same without waiting, for the middle of other work. The next wait() is true too, if this was.
    [[nodiscard]] bool poll();
    void present();
    /// If the display goes away, the process ends from within that call or the next wait(). `last_words` comes first,
    /// while OpenGL still holds the world.
    void before_display_is_lost(std::function<void()> last_words);

private:
    static Window& note_activity(GLFWwindow* window);
    void take_usual_place(std::optional<Frame> frame, float panel_width);
    void install_callbacks();
    /// Asking for the size is a round trip to an X server, so it is not done for each use.
    void measure();
    void say_last_words() const;
    void follow_cursor();
    void report(const raw::Event& raw, std::optional<editor::Event> event);
    void report_cursor(double x, double y);

    const Display& display_;
    NativeWindow window_;
    std::optional<Backdrop> backdrop_;
    Stopwatch since_backdrop_fitted_;
    gl::Device device_;
    Frame frame_;
    float pixels_per_unit_ = 1;
    bool has_had_event_ = false;
    mutable std::function<void()> last_words_;
    bool is_destroyed_ = false;
    std::string title_;
    /// Asking is several round trips to an X server, so it is done only when the window or a monitor may have changed.
    std::optional<double> refresh_seconds_;
    bool is_shown_ = false;
    /// Where it goes back to from fullscreen.
    std::array<int, 4> windowed_{};
    Stopwatch cursor_still_;
    bool shows_cursor_ = true;
    bool waits_for_refresh_ = true;
};

} // namespace chromalife::viewer
