#include "gl/device.hpp"
#include "gl/native_context.hpp"

#include <chromalife/error.hpp>

#include <glad/egl.h>

#include <dlfcn.h>

#include <array>
#include <cstdlib>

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

/// Hardware first. The default display is no use, since it fails where there is no screen.
std::vector<std::pair<EGLenum, void*>> platforms(const Egl& egl) {
    const char* const extensions = egl.query(nullptr, EGL_EXTENSIONS);
    std::vector<std::pair<EGLenum, void*>> found;
    std::array<EGLDeviceEXT, 32> devices{};
    EGLint count = 0;
    if (lists(extensions, "EGL_EXT_platform_device")) {
        egl.list_devices(devices.size(), devices.data(), &count);
    }
    for (EGLint i = 0; i < count; ++i) {
        if (!lists(egl.query_device(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software")) {
            found.emplace_back(EGL_PLATFORM_DEVICE_EXT, devices[i]);
        }
    }
    if (lists(extensions, "EGL_MESA_platform_surfaceless")) {
        // Mesa heeds the user's choice of a device only where we name none.
        const bool has_chosen = std::getenv("DRI_PRIME") != nullptr || std::getenv("LIBGL_ALWAYS_SOFTWARE") != nullptr;
        found.emplace(has_chosen ? found.begin() : found.end(), EGL_PLATFORM_SURFACELESS_MESA, nullptr);
    }
    return found;
}

class EglContext final : public NativeContext {
public:
    explicit EglContext(bool debug) {
        const auto candidates = platforms(egl_);
        for (const EGLint major : {4, 3}) {
            for (const auto& candidate : candidates) {
                if (!open(egl_.get_display(candidate.first, candidate.second, nullptr), major, debug)) {
                    continue;
                }
                // A virtual machine's display adapter is listed as hardware, and may hide a real GPU after it.
                if (candidate.first != EGL_PLATFORM_DEVICE_EXT || candidate == candidates.back() || !is_software()) {
                    return;
                }
                close();
            }
        }
        throw Error("found no OpenGL 3.3 or later through EGL; install a graphics driver (on Debian, libegl-mesa0 and "
                    "libgl1-mesa-dri)");
    }

    ~EglContext() override { close(); }

    [[nodiscard]] GLADloadfunc loader() const override { return egl_.find_function; }

private:
    [[nodiscard]] bool is_software() const {
        const GLubyte* const name = reinterpret_cast<PFNGLGETSTRINGPROC>(loader()("glGetString"))(GL_RENDERER);
        return name != nullptr && is_software_renderer(reinterpret_cast<const char*>(name));
    }

    /// The display is shared by the whole process, so it is not terminated.
    void close() const {
        egl_.make_current(display_, nullptr, nullptr, nullptr);
        egl_.destroy_context(display_, context_);
        egl_.release_thread();
    }

    bool open(EGLDisplay display, EGLint major, bool debug) {
        constexpr std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                               EGL_NONE};
        EGLConfig config = nullptr;
        EGLint configs = 0;
        if (display == nullptr || egl_.initialize(display, nullptr, nullptr) == EGL_FALSE ||
            egl_.bind_api(EGL_OPENGL_API) == EGL_FALSE ||
            egl_.choose_config(display, wanted.data(), &config, 1, &configs) == EGL_FALSE || configs == 0) {
            return false;
        }
        std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, 3};
        attributes.insert(attributes.end(), {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT});
        if (debug) {
            attributes.insert(attributes.end(), {EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE});
        }
        attributes.push_back(EGL_NONE);
        display_ = display;
        context_ = egl_.create_context(display, config, nullptr, attributes.data());
        if (context_ != nullptr && egl_.make_current(display, nullptr, nullptr, context_) == EGL_FALSE) {
            egl_.destroy_context(display, context_);
            return false;
        }
        return context_ != nullptr;
    }

    Egl egl_;
    EGLDisplay display_ = nullptr;
    EGLContext context_ = nullptr;
};

} // namespace

std::unique_ptr<NativeContext> open_native_context(bool debug) {
    return std::make_unique<EglContext>(debug);
}

} // namespace chromalife::gl
