#include "app/window/x11_failure.hpp"

#ifdef __unix__
#include <dlfcn.h>
#endif

#include <initializer_list>
#include <utility>

namespace chromalife::viewer {

void on_x11_failure([[maybe_unused]] X11Handlers handlers) {
#ifdef __unix__
    // GLFW has loaded it, or else it is not needed: linking it would make Wayland desktops need it too.
    void* const xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
    if (xlib == nullptr) {
        return;
    }
    for (const auto& [name, handler] :
         {std::pair{"XSetIOErrorHandler", handlers.lost_server}, {"XSetErrorHandler", handlers.refused_request}}) {
        reinterpret_cast<void* (*)(int (*)())>(dlsym(xlib, name))(handler);
    }
    dlclose(xlib);
#endif
}

} // namespace chromalife::viewer
