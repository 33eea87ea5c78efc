#include "system/gl/native_context.hpp"

#include <chromalife/error.hpp>

#include <glad/egl.h>

#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <set>
#include <string>
#include <utility>

namespace chromalife::gl {
namespace {

/// The few EGL functions that we call. The library is opened here, so that the program starts without it.
struct Egl {
    template <typename Function>
    [[nodiscard]] Function find(const char* name) const {
        void* const symbol = dlsym(library, name);
        return symbol != nullptr ? reinterpret_cast<Function>(symbol) : reinterpret_cast<Function>(find_function(name));
    }

    // Never closed: drivers leave threads and exit handlers behind.
    void* library = open_library();
    PFNEGLGETPROCADDRESSPROC find_function =
        reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"));
    PFNEGLQUERYSTRINGPROC query = find<PFNEGLQUERYSTRINGPROC>("eglQueryString");
    PFNEGLQUERYDEVICESEXTPROC list_devices = find<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC query_device = find<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_display = find<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
    PFNEGLINITIALIZEPROC initialize = find<PFNEGLINITIALIZEPROC>("eglInitialize");
    PFNEGLBINDAPIPROC bind_api = find<PFNEGLBINDAPIPROC>("eglBindAPI");
    PFNEGLCHOOSECONFIGPROC choose_config = find<PFNEGLCHOOSECONFIGPROC>("eglChooseConfig");
    PFNEGLCREATECONTEXTPROC create_context = find<PFNEGLCREATECONTEXTPROC>("eglCreateContext");
    PFNEGLDESTROYCONTEXTPROC destroy_context = find<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext");
    PFNEGLMAKECURRENTPROC make_current = find<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
    PFNEGLRELEASETHREADPROC release_thread = find<PFNEGLRELEASETHREADPROC>("eglReleaseThread");

    static void* open_library() {
        void* const opened = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
        if (opened == nullptr) {
            throw Error("found no OpenGL: libEGL.so.1 is missing; install it (on Debian, libegl1) and a driver");
        }
        return opened;
    }
};

bool lists(const char* extensions, const std::string& name) {
    return extensions != nullptr && (' ' + std::string(extensions) + ' ').find(' ' + name + ' ') != std::string::npos;
}

struct Candidate {
    EGLDisplay display;
    /// The kernel's file for the card, as /dev/dri/card1 is. Empty if the driver does not say.
    std::string card;
};

/// The displays of the devices that say they are hardware. The default display is no use, since it fails where there is
/// no screen.
std::vector<Candidate> hardware_displays(const Egl& egl) {
    std::array<EGLDeviceEXT, 32> devices{};
    EGLint count = 0;
    if (lists(egl.query(nullptr, EGL_EXTENSIONS), "EGL_EXT_platform_device")) {
        egl.list_devices(devices.size(), devices.data(), &count);
    }
    std::vector<Candidate> displays;
    for (EGLint i = 0; i < count; ++i) {
        const char* const extensions = egl.query_device(devices[i], EGL_EXTENSIONS);
        if (!lists(extensions, "EGL_MESA_device_software")) {
            const char* const card = lists(extensions, "EGL_EXT_device_drm")
                                         ? egl.query_device(devices[i], EGL_DRM_DEVICE_FILE_EXT)
                                         : nullptr;
            displays.push_back(
                {egl.get_display(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr), card != nullptr ? card : ""});
        }
    }
    return displays;
}

/// The display of whatever device Mesa picks, which may be its software renderer.
std::vector<Candidate> mesa_display(const Egl& egl) {
    if (!lists(egl.query(nullptr, EGL_EXTENSIONS), "EGL_MESA_platform_surfaceless")) {
        return {};
    }
    return {{egl.get_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr), ""}};
}

class EglContext final : public NativeContext {
public:
    EglContext(const Egl& egl, EGLDisplay display, bool debug) : egl_(egl), display_(display) {
        constexpr std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                               EGL_NONE};
        EGLConfig config = nullptr;
        EGLint configs = 0;
        if (display == nullptr || egl_.initialize(display, nullptr, nullptr) == EGL_FALSE ||
            egl_.bind_api(EGL_OPENGL_API) == EGL_FALSE ||
            egl_.choose_config(display, wanted.data(), &config, 1, &configs) == EGL_FALSE || configs == 0) {
            return;
        }
        for (const EGLint major : {4, 3}) {
            // A driver that cannot report resets refuses the whole context.
            if (create(config, major, debug, true) || create(config, major, debug, false)) {
                major_version_ = major;
                break;
            }
        }
    }

    /// The display is shared by the whole process, so it is not terminated.
    ~EglContext() override {
        if (context_ != nullptr) {
            egl_.make_current(display_, nullptr, nullptr, nullptr);
            egl_.destroy_context(display_, context_);
            egl_.release_thread();
        }
    }

    /// 0 if there is no context.
    [[nodiscard]] EGLint major_version() const { return major_version_; }

    void make_current() const override {
        egl_.bind_api(EGL_OPENGL_API); // Destroying another context has undone this.
        if (egl_.make_current(display_, nullptr, nullptr, context_) == EGL_FALSE) {
            throw Error("EGL made an OpenGL context and then refused to use it; update the graphics driver");
        }
    }
    [[nodiscard]] GLADloadfunc loader() const override { return egl_.find_function; }

private:
    bool create(EGLConfig config, EGLint major, bool debug, bool reports_resets) {
        std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, 3};
        attributes.insert(attributes.end(), {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT});
        if (debug) {
            attributes.insert(attributes.end(), {EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE});
        }
        if (reports_resets) {
            attributes.insert(attributes.end(),
                              {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET});
        }
        attributes.push_back(EGL_NONE);
        context_ = egl_.create_context(display_, config, nullptr, attributes.data());
        if (context_ != nullptr && egl_.make_current(display_, nullptr, nullptr, context_) == EGL_FALSE) {
            egl_.destroy_context(display_, std::exchange(context_, nullptr));
        }
        egl_.make_current(display_, nullptr, nullptr, nullptr);
        return context_ != nullptr;
    }

    Egl egl_;
    EGLDisplay display_;
    EGLContext context_ = nullptr;
    EGLint major_version_ = 0;
};

} // namespace

std::vector<std::unique_ptr<NativeContext>> open_native_contexts(bool debug, std::size_t most) {
    const Egl egl;
    std::array sources{hardware_displays, mesa_display};
    // Mesa heeds the user's choice of a device only where we name none.
    if (std::getenv("DRI_PRIME") != nullptr || std::getenv("LIBGL_ALWAYS_SOFTWARE") != nullptr) {
        std::swap(sources[0], sources[1]);
    }
    std::vector<std::unique_ptr<NativeContext>> contexts;
    std::set<std::string> open_cards;
    bool has_compute_shaders = false;
    for (const auto source : sources) {
        for (const auto& [display, card] : has_compute_shaders ? std::vector<Candidate>{} : source(egl)) {
            if (contexts.size() == most) {
                return contexts;
            }
            // Beside NVIDIA's driver, Mesa lists the same card again, and some releases crash if that is initialized.
            if (!card.empty() && open_cards.contains(card)) {
                continue;
            }
            if (auto context = std::make_unique<EglContext>(egl, display, debug); context->major_version() > 0) {
                has_compute_shaders = has_compute_shaders || context->major_version() == 4;
                contexts.push_back(std::move(context));
                open_cards.insert(card);
            }
        }
    }
    if (contexts.empty()) {
        throw Error("found no OpenGL 3.3 or later through EGL; install a graphics driver (on Debian, libegl-mesa0 and "
                    "libgl1-mesa-dri)");
    }
    return contexts;
}

} // namespace chromalife::gl
