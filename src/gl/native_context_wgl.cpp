#include "gl/native_context.hpp"

#include <chromalife/error.hpp>

#include <windows.h>

#include <array>
#include <bit>
#include <type_traits>

namespace chromalife::gl {

namespace {

// From WGL_ARB_create_context and WGL_ARB_create_context_profile.
using CreateContextWithAttributes = HGLRC(WINAPI*)(HDC, HGLRC, const int*);
constexpr int major_version = 0x2091;
constexpr int minor_version = 0x2092;
constexpr int context_flags = 0x2094;
constexpr int profile_mask = 0x9126;
constexpr int debug_flag = 1;
constexpr int core_profile = 1;

GLADapiproc find_wgl_function(const char* name) {
    // The driver knows only what came after OpenGL 1.1, and some say so with a small number and not with null.
    const PROC from_driver = wglGetProcAddress(name);
    const auto address = std::bit_cast<std::intptr_t>(from_driver);
    return std::bit_cast<GLADapiproc>(
        address >= -1 && address <= 3 ? GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name) : from_driver);
}

struct Release {
    void operator()(HWND window) const { DestroyWindow(window); }
    void operator()(HGLRC context) const { wglDeleteContext(context); }
};

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

/// WGL has no context without a window, so there is one that is never shown.
class WglContext final : public NativeContext {
public:
    explicit WglContext(bool debug) {
        PIXELFORMATDESCRIPTOR format{};
        format.nSize = sizeof(format);
        format.nVersion = 1;
        format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL;
        format.cColorBits = 32;
        if (!window_ || SetPixelFormat(surface_, ChoosePixelFormat(surface_, &format), &format) == FALSE ||
            !upgrade(Owned<HGLRC>(wglCreateContext(surface_)), debug)) {
            throw Error("found no OpenGL 3.3 or later through WGL; install the graphics driver from the GPU's maker");
        }
    }

    ~WglContext() override {
        wglMakeCurrent(nullptr, nullptr);
        ReleaseDC(window_.get(), surface_);
    }

    [[nodiscard]] GLADloadfunc loader() const override { return find_wgl_function; }

private:
    /// Only an old-style context can tell how to make a newer one.
    bool upgrade(const Owned<HGLRC>& old, bool debug) {
        if (!old || wglMakeCurrent(surface_, old.get()) == FALSE) {
            return false;
        }
        const auto create = std::bit_cast<CreateContextWithAttributes>(find_wgl_function("wglCreateContextAttribsARB"));
        for (int major = 4; major >= 3 && create != nullptr && !context_; --major) {
            const std::array attributes{major_version, major,         minor_version,          3, profile_mask,
                                        core_profile,  context_flags, debug ? debug_flag : 0, 0};
            context_.reset(create(surface_, nullptr, attributes.data()));
        }
        return context_ && wglMakeCurrent(surface_, context_.get()) != FALSE;
    }

    Owned<HWND> window_{CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr)};
    HDC surface_ = window_ ? GetDC(window_.get()) : nullptr;
    Owned<HGLRC> context_;
};

} // namespace

std::unique_ptr<NativeContext> open_native_context(bool debug) {
    return std::make_unique<WglContext>(debug);
}

} // namespace chromalife::gl
