#pragma once

#include <glad/gl.h>

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <variant>

namespace chromalife::gl {

/// The uniforms of a program, which must be in use while they are set. It remembers where each is and what it holds,
/// so setting one to the value that it has costs no OpenGL call.
class Uniforms {
public:
    using Value = std::variant<int, unsigned, float, glm::ivec2, glm::ivec3, glm::uvec2, glm::uvec3, glm::uvec4,
                               glm::vec2, glm::vec3, glm::vec4, glm::mat3>;

    Uniforms(GLuint program, std::string source) : program_(program), source_(std::move(source)) {}
    Uniforms(Uniforms&&) = default;
    Uniforms& operator=(Uniforms&&) = default;

    /// One that this variant has no use for is ignored. One that the source never declares is a logic_error.
    Uniforms& set(std::string_view name, const Value& value);
    /// A plan keeps coordinates small enough for a shader.
    Uniforms& set(std::string_view name, std::same_as<std::int64_t> auto value) {
        return set(name, static_cast<int>(value));
    }

private:
    struct Slot {
        GLint location;
        Value value;
    };

    [[nodiscard]] GLint locate(const std::string& name) const;

    GLuint program_;
    std::string source_;
    std::map<std::string, Slot, std::less<>> slots_;
};

} // namespace chromalife::gl
