// The few calls in which WebGL2 differs from OpenGL 3.3, as we use that.
#include "bindings/web/host/webgl.hpp"

#include "system/gl/shader_source.hpp"

#include <emscripten/html5.h>

#include <array>
#include <map>

// WebGL2 has this and OpenGL ES does not, so Emscripten gives no address for it. Its header would clash with glad's.
extern "C" void emscripten_glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void* data);

namespace chromalife::web {
namespace {

template <typename Function>
Function webgls_own(const char* name) {
    return reinterpret_cast<Function>(emscripten_webgl_get_proc_address(name));
}

const GLubyte* get_string(GLenum name) {
    constexpr GLenum unmasked_renderer = 0x9246;
    const bool can_unmask =
        name == GL_RENDERER &&
        emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), "WEBGL_debug_renderer_info");
    return webgls_own<PFNGLGETSTRINGPROC>("glGetString")(can_unmask ? unmasked_renderer : name);
}

/// glad loads only the functions of the version that it is told.
const GLubyte* get_string_for_glad(GLenum name) {
    return name == GL_VERSION ? reinterpret_cast<const GLubyte*>("3.3") : get_string(name);
}

GLenum get_error() {
    static const auto own = webgls_own<PFNGLGETERRORPROC>("glGetError");
    return emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context()) ? GL_CONTEXT_LOST : own();
}

void shader_source(GLuint shader, GLsizei /*count*/, const GLchar* const* texts, const GLint* /*lengths*/) {
    const std::string text = gl::as_es(*texts);
    const char* const start = text.c_str();
    webgls_own<PFNGLSHADERSOURCEPROC>("glShaderSource")(shader, 1, &start, nullptr);
}

/// Textures have no border here. The one shader that reads it makes up for that.
void set_texture_parameter(GLenum target, GLenum name, GLint value) {
    static const auto own = webgls_own<PFNGLTEXPARAMETERIPROC>("glTexParameteri");
    own(target, name, value == GL_CLAMP_TO_BORDER ? GL_CLAMP_TO_EDGE : value);
}

/// A fence never passes until the worker returns to its event loop. Reading a pixel waits for all commands before it.
GLenum wait_for_fence(GLsync /*fence*/, GLbitfield /*flags*/, GLuint64 /*timeout*/) {
    GLint previous = 0;
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &previous);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    std::array<GLubyte, 4> pixel{};
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(previous));
    return GL_CONDITION_SATISFIED;
}

template <auto get_text>
GLADapiproc find_function(const char* name) {
    const std::map<std::string_view, GLADapiproc> ours{
        {"glGetString", reinterpret_cast<GLADapiproc>(get_text)},
        {"glGetError", reinterpret_cast<GLADapiproc>(get_error)},
        {"glGetBufferSubData", reinterpret_cast<GLADapiproc>(emscripten_glGetBufferSubData)},
        {"glShaderSource", reinterpret_cast<GLADapiproc>(shader_source)},
        {"glTexParameteri", reinterpret_cast<GLADapiproc>(set_texture_parameter)},
        {"glClientWaitSync", reinterpret_cast<GLADapiproc>(wait_for_fence)}};
    return ours.contains(name) ? ours.at(name) : webgls_own<GLADapiproc>(name);
}

} // namespace

std::optional<gl::Device> open_webgl() {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.depth = attributes.antialias = false;
    const auto context = emscripten_webgl_create_context("!canvas", &attributes);
    if (context == 0 || emscripten_webgl_make_context_current(context) != EMSCRIPTEN_RESULT_SUCCESS) {
        return std::nullopt;
    }
    gl::load_functions(find_function<get_string_for_glad>);
    gl::Device device = gl::current_device(find_function<get_string>);
    if (!emscripten_webgl_enable_extension(context, "EXT_color_buffer_float")) {
        device.unfitness = "this device cannot draw into textures of floats";
    }
    return device;
}

} // namespace chromalife::web
