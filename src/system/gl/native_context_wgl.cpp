#include "system/gl/native_context.hpp"

#include <chromalife/error.hpp>

#include <windows.h>

#include <algorithm>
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
// From WGL_ARB_create_context_robustness.
constexpr int reset_notification = 0x8256;
constexpr int lose_context_on_reset = 0x8252;

GLADapiproc find_wgl_function(const char* name) {
    // The driver knows only what came after OpenGL 1.1, and some say so with a small number and not with null.
    const PROC from_driver = wglGetProcAddress(name);
    const auto address = std::bit_cast<std::intptr_t>(from_driver);
    // NOLINTNEXTLINE(bugprone-bitwise-pointer-cast): any other cast between functions gets the compiler's warning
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

    void make_current() const override { wglMakeCurrent(surface_, context_.get()); }
    [[nodiscard]] GLADloadfunc loader() const override { return find_wgl_function; }

private:
    /// Only an old-style context can tell how to make a newer one.
    bool upgrade(const Owned<HGLRC>& old, bool debug) {
        if (!old || wglMakeCurrent(surface_, old.get()) == FALSE) {
            return false;
        }
        // NOLINTNEXTLINE(bugprone-bitwise-pointer-cast): as in find_wgl_function()
        const auto create = std::bit_cast<CreateContextWithAttributes>(find_wgl_function("wglCreateContextAttribsARB"));
        for (int major = 4; major >= 3 && create != nullptr && !context_; --major) {
            std::vector attributes{major_version, major, minor_version, 3, profile_mask, core_profile};
            attributes.insert(attributes.end(), {context_flags, debug ? debug_flag : 0});
            attributes.insert(attributes.end(), {reset_notification, lose_context_on_reset, 0});
            context_.reset(create(surface_, nullptr, attributes.data()));
            if (!context_) { // A driver that cannot report resets refuses the whole context.
                *std::ranges::find(attributes, reset_notification) = 0;
                context_.reset(create(surface_, nullptr, attributes.data()));
            }
        }
        return context_ && wglMakeCurrent(surface_, context_.get()) != FALSE;
    }

    Owned<HWND> window_{CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr)};
    HDC surface_ = window_ ? GetDC(window_.get()) : nullptr;
    Owned<HGLRC> context_;
};

} // namespace

// Windows picks the device, by its graphics settings.
std::vector<std::unique_ptr<NativeContext>> open_native_contexts(bool debug, std::size_t /*most*/) {
    std::vector<std::unique_ptr<NativeContext>> contexts;
    contexts.push_back(std::make_unique<WglContext>(debug));
    return contexts;
}

} // namespace chromalife::gl
