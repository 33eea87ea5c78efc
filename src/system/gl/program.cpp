#include "system/gl/program.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <array>

namespace chromalife::gl {
namespace {

void delete_shader(GLuint name) {
    glDeleteShader(name);
}

void require(GLuint name, GLenum status, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC get_log,
             const Shader& shader) {
    GLint succeeded = GL_FALSE;
    get(name, status, &succeeded);
    if (succeeded == GL_FALSE) {
        std::array<char, 4096> log{};
        get_log(name, log.size(), nullptr, log.data());
        throw Error(fmt::format("the driver rejected {} (files {}): {}", shader.file, file_legend(shader), log.data()));
    }
}

void attach(GLuint program, GLenum stage, const Shader& shader) {
    const Handle<GLuint, delete_shader> compiled(glCreateShader(stage));
    const std::string text = assemble(shader);
    const char* const start = text.c_str();
    glShaderSource(compiled.get(), 1, &start, nullptr);
    glCompileShader(compiled.get());
    require(compiled.get(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, shader);
    glAttachShader(program, compiled.get());
}

} // namespace

Program::Program(const Shader& shader) : handle_(glCreateProgram()), uniforms_(handle_.get(), assemble(shader)) {
    if (shader.file.ends_with(".comp")) {
        attach(handle_.get(), GL_COMPUTE_SHADER, shader);
    } else {
        attach(handle_.get(), GL_VERTEX_SHADER, {"fullscreen.vert", {}});
        attach(handle_.get(), GL_FRAGMENT_SHADER, shader);
    }
    glLinkProgram(handle_.get());
    require(handle_.get(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, shader);
    label(GL_PROGRAM, handle_.get(), shader.file);
}

void FullscreenPass::draw(glm::ivec2 pixels) const {
    glViewport(0, 0, pixels.x, pixels.y);
    glBindVertexArray(no_vertices_.get());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void FullscreenPass::draw(glm::ivec2 pixels, glm::ivec2 bottom_left, glm::ivec2 size) const {
    glEnable(GL_SCISSOR_TEST);
    glScissor(bottom_left.x, bottom_left.y, size.x, size.y);
    draw(pixels);
    glDisable(GL_SCISSOR_TEST);
}

} // namespace chromalife::gl
