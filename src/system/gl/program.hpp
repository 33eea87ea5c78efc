#pragma once

#include "system/gl/handle.hpp"
#include "system/gl/shader_source.hpp"
#include "system/gl/uniforms.hpp"

namespace chromalife::gl {

inline void delete_program(GLuint name) {
    glDeleteProgram(name);
}
inline void delete_vertex_array(GLuint name) {
    glDeleteVertexArrays(1, &name);
}

class Program {
public:
    /// A compute shader, or a fragment shader with fullscreen.vert. Throws an Error with the compiler's log.
    explicit Program(const Shader& shader);

    Uniforms& use() {
        glUseProgram(handle_.get());
        return uniforms_;
    }

private:
    Handle<GLuint, delete_program> handle_;
    Uniforms uniforms_;
};

/// Compiles each variant when it is first used.
class ProgramCache {
public:
    Uniforms& use(const Shader& shader) { return programs_.try_emplace(shader, shader).first->second.use(); }

private:
    std::map<Shader, Program> programs_;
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
