#include "system/gl/native_context.hpp"

#include <chromalife/error.hpp>

#include <dlfcn.h>

#include <array>

// macOS stops at OpenGL 4.1, which is enough to draw. Its framework is opened at run time, as EGL is, so that the
// program outlives Apple's support for it.
namespace chromalife::gl {

namespace {

// From CGLTypes.h.
constexpr int no_error = 0;
constexpr int allow_offline_renderers = 96;
constexpr int opengl_profile = 99;
constexpr int newest_core_profile = 0x3200;

template <typename Function>
Function* find_in_framework(const char* name) {
    void* const framework = dlopen("/System/Library/Frameworks/OpenGL.framework/OpenGL", RTLD_LAZY | RTLD_LOCAL);
    if (framework == nullptr) {
        throw Error("found no OpenGL: this macOS has no OpenGL framework");
    }
    return reinterpret_cast<Function*>(dlsym(framework, name));
}

class CglContext final : public NativeContext {
public:
    CglContext() {
        const auto choose_format = find_in_framework<int(const int*, void**, int*)>("CGLChoosePixelFormat");
        const auto destroy_format = find_in_framework<int(void*)>("CGLDestroyPixelFormat");
        const auto create = find_in_framework<int(void*, void*, void**)>("CGLCreateContext");

        constexpr std::array attributes{opengl_profile, newest_core_profile, allow_offline_renderers, 0};
        void* format = nullptr;
        int screens = 0;
        void* context = nullptr;
        if (choose_format(attributes.data(), &format, &screens) == no_error && format != nullptr) {
            create(format, nullptr, &context);
            destroy_format(format);
        }
        context_.reset(context);
        if (!context_ || make_current_(context) != no_error) {
            throw Error("found no OpenGL 3.3 or later through CGL; log in to the desktop, which it needs");
        }
    }

    ~CglContext() override { make_current_(nullptr); }

    void make_current() const override { make_current_(context_.get()); }
    [[nodiscard]] GLADloadfunc loader() const override { return find_in_framework<void()>; }

private:
    using ContextFunction = int(void*);

    ContextFunction* make_current_ = find_in_framework<ContextFunction>("CGLSetCurrentContext");
    std::unique_ptr<void, ContextFunction*> context_{nullptr, find_in_framework<ContextFunction>("CGLDestroyContext")};
};

} // namespace

// macOS picks the device.
std::vector<std::unique_ptr<NativeContext>> open_native_contexts(bool /*debug*/, std::size_t /*most*/) {
    std::vector<std::unique_ptr<NativeContext>> contexts;
    contexts.push_back(std::make_unique<CglContext>());
    return contexts;
}

} // namespace chromalife::gl
