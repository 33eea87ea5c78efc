// A stand-in for libEGL on a machine with NVIDIA's driver and Mesa, which both list the first card. It says which
// devices are initialized, and it has no OpenGL behind it.

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

using Function = void (*)();

struct Device {
    const char* name;
    const char* card;
};

constexpr std::array<Device, 3> devices{
    {{"nvidia", "/dev/dri/card0"}, {"twin", "/dev/dri/card0"}, {"other", "/dev/dri/card1"}}};
constexpr int extensions = 0x3055;

} // namespace

// NOLINTBEGIN(readability-identifier-naming): EGL's names
#pragma GCC visibility push(default)
extern "C" {

Function eglGetProcAddress(const char* /*name*/) {
    return nullptr;
}
const char* eglQueryString(void* /*display*/, int /*name*/) {
    return "EGL_EXT_platform_device";
}
unsigned eglQueryDevicesEXT(int /*most*/, void** found, int* count) {
    for (*count = 0; const Device& device : devices) {
        found[(*count)++] = const_cast<Device*>(&device); // NOLINT(cppcoreguidelines-pro-type-const-cast): a handle
    }
    return 1;
}
const char* eglQueryDeviceStringEXT(void* device, int name) {
    return name == extensions ? "EGL_EXT_device_drm" : static_cast<const Device*>(device)->card;
}
void* eglGetPlatformDisplayEXT(unsigned /*platform*/, void* device, const int* /*attributes*/) {
    return device;
}
unsigned eglInitialize(void* display, int* /*major*/, int* /*minor*/) {
    const char* const name = static_cast<const Device*>(display)->name;
    std::fprintf(stderr, "initialized %s\n", name);
    const char* const broken = std::getenv("BROKEN_DEVICE");
    return broken == nullptr || std::strcmp(broken, name) != 0 ? 1 : 0;
}
unsigned eglChooseConfig(void* /*display*/, const int* /*wanted*/, void** /*configs*/, int /*most*/, int* count) {
    *count = 1;
    return 1;
}
void* eglCreateContext(void* display, void* /*config*/, void* /*shared*/, const int* /*attributes*/) {
    return display;
}
unsigned eglBindAPI(unsigned /*api*/) {
    return 1;
}
unsigned eglMakeCurrent(void* /*display*/, void* /*draw*/, void* /*read*/, void* /*context*/) {
    return 1;
}
unsigned eglDestroyContext(void* /*display*/, void* /*context*/) {
    return 1;
}
unsigned eglReleaseThread() {
    return 1;
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)
