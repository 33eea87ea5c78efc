#pragma once

namespace chromalife::viewer {

/// What Xlib calls, on the thread that met the failure. With null it ends the process.
struct X11Handlers {
    /// The process ends when this returns.
    int (*lost_server)() = nullptr;
    /// It must make no request, not even through OpenGL: that would wait forever for the refused one's reply.
    int (*refused_request)() = nullptr;
};

/// Does nothing where Xlib is not in use.
void on_x11_failure(X11Handlers handlers);

} // namespace chromalife::viewer
