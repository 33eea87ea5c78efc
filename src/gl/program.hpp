#pragma once

#include "gl/handle.hpp"
#include "gl/shader_source.hpp"

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>

namespace chromalife::gl {

inline void delete_program(GLuint name) {
    glDeleteProgram(name);
}
inline void delete_vertex_array(GLuint name) {
    glDeleteVertexArrays(1, &name);
}

/// The uniforms of the program in use. Setting one that a variant has no use for does nothing.
class Uniforms {
public:
    explicit Uniforms(GLuint program) : program_(program) {}

    template <typename Value>
    Uniforms& set(const char* name, const Value& value) {
        upload(glGetUniformLocation(program_, name), value);
        return *this;
    }

private:
    static void upload(GLint at, int value) { glUniform1i(at, value); }
    static void upload(GLint at, std::int64_t value) { glUniform1i(at, static_cast<int>(value)); }
    static void upload(GLint at, unsigned value) { glUniform1ui(at, value); }
    static void upload(GLint at, float value) { glUniform1f(at, value); }
    static void upload(GLint at, glm::ivec2 value) { glUniform2iv(at, 1, &value.x); }
    static void upload(GLint at, glm::ivec3 value) { glUniform3iv(at, 1, &value.x); }
    static void upload(GLint at, glm::uvec2 value) { glUniform2uiv(at, 1, &value.x); }
    static void upload(GLint at, glm::uvec3 value) { glUniform3uiv(at, 1, &value.x); }
    static void upload(GLint at, glm::uvec4 value) { glUniform4uiv(at, 1, &value.x); }
    static void upload(GLint at, glm::vec2 value) { glUniform2fv(at, 1, &value.x); }
    static void upload(GLint at, glm::vec3 value) { glUniform3fv(at, 1, &value.x); }
    static void upload(GLint at, glm::vec4 value) { glUniform4fv(at, 1, &value.x); }
    static void upload(GLint at, const glm::mat3& value) { glUniformMatrix3fv(at, 1, GL_FALSE, &value[0].x); }

    GLuint program_;
};

class Program {
public:
    /// A compute shader, or a fragment shader with fullscreen.vert. Throws an Error with the compiler's log.
    explicit Program(const Shader& shader);

    Uniforms use() const {
        glUseProgram(handle_.get());
        return Uniforms(handle_.get());
    }

private:
    Handle<GLuint, delete_program> handle_;
};

/// Compiles each variant when it is first used.
class ProgramCache {
public:
    Uniforms use(const Shader& shader) {
        return programs_.try_emplace({shader.file, shader.defines}, shader).first->second.use();
    }

private:
    std::map<std::pair<std::string, std::map<std::string, std::string>>, Program> programs_;
};

/// Runs the fragment shader in use once for each pixel.
class FullscreenPass {
public:
    void draw(glm::ivec2 pixels) const;
    /// Only within a rectangle.
    void draw(glm::ivec2 pixels, glm::ivec2 bottom_left, glm::ivec2 size) const;

private:
    Handle<GLuint, delete_vertex_array> no_vertices_{generate(glGenVertexArrays)};
};

} // namespace chromalife::gl
