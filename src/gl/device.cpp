#include "gl/device.hpp"

#include "gl/handle.hpp"
#include "platform/machine.hpp"

#include <chromalife/error.hpp>

#include <algorithm>
#include <array>

namespace chromalife::gl {
namespace {

std::int64_t integer(GLenum name) {
    std::array<GLint, 4> values{}; // GL_ATI_meminfo answers with four.
    glGetIntegerv(name, values.data());
    return values[0];
}

std::string text(GLenum name) {
    const GLubyte* const value = glGetString(name);
    return value == nullptr ? "unknown" : reinterpret_cast<const char*>(value);
}

} // namespace

std::int64_t Device::free_bytes() const {
    const std::int64_t host = platform::free_memory();
    std::int64_t kibibytes = 0;
    if (!is_software && GLAD_GL_NVX_gpu_memory_info != 0) {
        kibibytes = integer(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX);
    } else if (!is_software && GLAD_GL_ATI_meminfo != 0) {
        kibibytes = integer(GL_TEXTURE_FREE_MEMORY_ATI);
    }
    // An integrated chip reports only the little memory set aside for it, and then borrows the host's.
    constexpr std::int64_t set_aside = std::int64_t{1} << 30;
    return is_software ? host : std::max(kibibytes * 1024, std::min(host / 2, kibibytes > 0 ? set_aside : host));
}

void work_around_drivers() {
    // On lavapipe, Mesa 22.3's zink compiles uniforms into a shader, and the fold then gives wrong trails once it has
    // been run with many different generation counts.
    platform::default_environment("ZINK_INLINE_UNIFORMS", "false");
}

bool is_software_renderer(std::string_view name) {
    constexpr std::array parts{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render", "GDI Generic"};
    return std::ranges::any_of(parts, [&](const char* part) { return name.find(part) != std::string_view::npos; });
}

void load_functions(GLADloadfunc find_function) {
    if (gladLoadGL(find_function) == 0 || GLAD_GL_VERSION_3_3 == 0) {
        throw Error("the driver offers less than OpenGL 3.3");
    }
}

Device current_device() {
    const std::string name = text(GL_RENDERER);
    return {name,
            text(GL_VERSION),
            has_compute(),
            is_software_renderer(name),
            integer(GL_MAX_TEXTURE_SIZE),
            integer(GL_MAX_3D_TEXTURE_SIZE)};
}

std::vector<std::string> take_debug_messages() {
    std::vector<std::string> messages;
    std::vector<char> message(has_compute() ? integer(GL_MAX_DEBUG_MESSAGE_LENGTH) : 0);
    GLenum severity = 0;
    while (has_compute() && glGetDebugMessageLog(1, static_cast<GLsizei>(message.size()), nullptr, nullptr, nullptr,
                                                 &severity, nullptr, message.data()) > 0) {
        if (severity != GL_DEBUG_SEVERITY_NOTIFICATION) {
            messages.emplace_back(message.data());
        }
    }
    return messages;
}

} // namespace chromalife::gl
