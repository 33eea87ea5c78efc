#include "app/window/backdrop.hpp"

#include <chromalife/error.hpp>

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#if __has_include(<X11/extensions/shape.h>) && defined(__unix__)

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/extensions/shape.h>
#include <dlfcn.h>

namespace chromalife::viewer {

/// These are looked up as the program runs. Linking them would make a Wayland desktop need X11, and the GLFW that
/// Debian builds for Wayland lacks its two.
struct Backdrop::Xlib {
    struct Close {
        void operator()(void* library) const { dlclose(library); }
    };

    template <typename Function>
    Function* find(const char* name) const {
        return reinterpret_cast<Function*>(dlsym(xext.get(), name));
    }

    /// Xlib's own functions are found through it too.
    std::unique_ptr<void, Close> xext{dlopen("libXext.so.6", RTLD_LAZY)};
    ::Display* display = nullptr;

    [[nodiscard]] Box area_of(::Window window) const {
        XWindowAttributes attributes{};
        find<decltype(XGetWindowAttributes)>("XGetWindowAttributes")(display, window, &attributes);
        return whole({attributes.width, attributes.height});
    }

    void set_atoms(::Window window, const char* property, std::initializer_list<const char*> names) const {
        const auto atom = [&](const char* name) {
            return find<decltype(XInternAtom)>("XInternAtom")(display, name, 0);
        };
        std::vector<Atom> atoms;
        std::ranges::transform(names, std::back_inserter(atoms), atom);
        find<decltype(XChangeProperty)>("XChangeProperty")(
            display, window, atom(property), XA_ATOM, 32, PropModeReplace,
            reinterpret_cast<const unsigned char*>(atoms.data()), static_cast<int>(atoms.size()));
    }
};

Backdrop::Backdrop(GLFWwindow* window, std::optional<unsigned long> host)
    : window_(window), host_(host), xlib_(std::make_unique<Xlib>()) {
    const auto get_display = reinterpret_cast<::Display* (*)()>(dlsym(RTLD_DEFAULT, "glfwGetX11Display"));
    const auto get_window = reinterpret_cast<::Window (*)(GLFWwindow*)>(dlsym(RTLD_DEFAULT, "glfwGetX11Window"));
    Xlib& x = *xlib_;
    x.display = get_display != nullptr && x.xext ? get_display() : nullptr;
    if (x.display == nullptr) {
        throw InputError("this needs X11, and the window is on Wayland");
    }
    const ::Window own = get_window(window);
    glfwSetWindowAttrib(window, GLFW_DECORATED, GLFW_FALSE);
    glfwSetWindowAttrib(window, GLFW_FOCUS_ON_SHOW, GLFW_FALSE);
    x.find<decltype(XShapeCombineRectangles)>("XShapeCombineRectangles")(x.display, own, ShapeInput, 0, 0, nullptr, 0,
                                                                         ShapeSet, Unsorted);
    if (!host) {
        x.set_atoms(own, "_NET_WM_WINDOW_TYPE", {"_NET_WM_WINDOW_TYPE_DESKTOP"});
        x.set_atoms(
            own, "_NET_WM_STATE",
            {"_NET_WM_STATE_BELOW", "_NET_WM_STATE_STICKY", "_NET_WM_STATE_SKIP_TASKBAR", "_NET_WM_STATE_SKIP_PAGER"});
        return;
    }
    // By default, Xlib ends the process when it is asked about a window that is not there.
    const auto set_handler = x.find<decltype(XSetErrorHandler)>("XSetErrorHandler");
    const XErrorHandler before = set_handler([](::Display*, XErrorEvent*) { return 0; });
    const bool is_there = !x.area_of(*host).empty();
    set_handler(before);
    if (!is_there) {
        throw InputError(fmt::format("the display has no window {:#x}", *host));
    }
    x.find<decltype(XReparentWindow)>("XReparentWindow")(x.display, own, *host, 0, 0);
}

void Backdrop::fill(const Box& monitor) {
    if (const Box area = host_ ? xlib_->area_of(*host_) : monitor;
        !area.empty() && std::exchange(area_, area) != area) {
        glfwSetWindowPos(window_, static_cast<int>(area.origin.x), static_cast<int>(area.origin.y));
        glfwSetWindowSize(window_, static_cast<int>(area.size.width), static_cast<int>(area.size.height));
    }
}

} // namespace chromalife::viewer

#else

namespace chromalife::viewer {

struct Backdrop::Xlib {};

Backdrop::Backdrop(GLFWwindow* window, std::optional<unsigned long> host) : window_(window), host_(host) {
    throw InputError("this needs X11; on Windows and macOS, give a wallpaper program the file of 'run -o piece.html'");
}

void Backdrop::fill(const Box& /*monitor*/) {}

} // namespace chromalife::viewer

#endif

chromalife::viewer::Backdrop::~Backdrop() = default;
