#include "system/gl/device.hpp"

#include "system/gl/drivers.hpp"
#include "system/gl/handle.hpp"
#include "system/platform/machine.hpp"

#include <chromalife/error.hpp>

#include <array>

namespace chromalife::gl {
namespace {

/// Both extensions that tell of memory count in these.
constexpr std::int64_t kibibyte = 1024;

/// Has room for four values, since GL_ATI_meminfo answers with that many.
std::array<GLint, 4> integers(GLenum name, PFNGLGETINTEGERVPROC get = glGetIntegerv) {
    std::array<GLint, 4> values{};
    get(name, values.data());
    return values;
}

std::string text(const GLubyte* value) {
    return value == nullptr ? "unknown" : reinterpret_cast<const char*>(value);
}

} // namespace

std::int64_t Device::free_bytes() const {
    MemoryAnswers answers{
        .is_software = is_software, .dedicated = dedicated_bytes, .host_free = platform::free_memory()};
    if (has_ati_meminfo) {
        const std::array<GLint, 4> pools = integers(GL_TEXTURE_FREE_MEMORY_ATI);
        answers.dedicated_free = pools[0] * kibibyte;
        answers.shared_free = pools[2] * kibibyte;
    } else if (dedicated_bytes) {
        answers.dedicated_free = integers(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX)[0] * kibibyte;
    }
    return usable_memory(answers);
}

Device current_device(GLADloadfunc find_function) {
    const auto get_text = reinterpret_cast<PFNGLGETSTRINGPROC>(find_function("glGetString"));
    const auto get_item = reinterpret_cast<PFNGLGETSTRINGIPROC>(find_function("glGetStringi"));
    const auto integer = [get = reinterpret_cast<PFNGLGETINTEGERVPROC>(find_function("glGetIntegerv"))](GLenum name) {
        return integers(name, get)[0];
    };
    const std::string name = text(get_text(GL_RENDERER));
    Device device{.name = name,
                  .version = text(get_text(GL_VERSION)),
                  .has_compute = std::pair(integer(GL_MAJOR_VERSION), integer(GL_MINOR_VERSION)) >= std::pair(4, 3),
                  .is_software = is_software_renderer(name),
                  .max_texture_side = integer(GL_MAX_TEXTURE_SIZE),
                  .max_volume_side = integer(GL_MAX_3D_TEXTURE_SIZE)};
    for (GLint left = integer(GL_NUM_EXTENSIONS); left > 0; --left) {
        const std::string extension = text(get_item(GL_EXTENSIONS, left - 1));
        device.has_ati_meminfo = device.has_ati_meminfo || extension == "GL_ATI_meminfo";
        if (extension == "GL_NVX_gpu_memory_info") {
            device.dedicated_bytes = integer(GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX) * kibibyte;
        }
    }
    return device;
}

void load_functions(GLADloadfunc find_function) {
    if (gladLoadGL(find_function) == 0 || GLAD_GL_VERSION_3_3 == 0) {
        throw Error("the driver offers less than OpenGL 3.3");
    }
}

std::vector<std::string> take_debug_messages() {
    std::vector<std::string> messages;
    std::vector<char> message(has_compute() ? integers(GL_MAX_DEBUG_MESSAGE_LENGTH)[0] : 0);
    GLenum type = 0;
    GLenum severity = 0;
    while (has_compute() && glGetDebugMessageLog(1, static_cast<GLsizei>(message.size()), nullptr, &type, nullptr,
                                                 &severity, nullptr, message.data()) > 0) {
        if (is_fault(type, severity)) {
            messages.emplace_back(message.data());
        }
    }
    return messages;
}

} // namespace chromalife::gl
