#include "system/gl/uniforms.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <stdexcept>

namespace chromalife::gl {
namespace {

struct Upload {
    void operator()(int value) const { glUniform1i(at, value); }
    void operator()(unsigned value) const { glUniform1ui(at, value); }
    void operator()(float value) const { glUniform1f(at, value); }
    void operator()(glm::ivec2 value) const { glUniform2iv(at, 1, &value.x); }
    void operator()(glm::ivec3 value) const { glUniform3iv(at, 1, &value.x); }
    void operator()(glm::uvec2 value) const { glUniform2uiv(at, 1, &value.x); }
    void operator()(glm::uvec3 value) const { glUniform3uiv(at, 1, &value.x); }
    void operator()(glm::uvec4 value) const { glUniform4uiv(at, 1, &value.x); }
    void operator()(glm::vec2 value) const { glUniform2fv(at, 1, &value.x); }
    void operator()(glm::vec3 value) const { glUniform3fv(at, 1, &value.x); }
    void operator()(glm::vec4 value) const { glUniform4fv(at, 1, &value.x); }
    void operator()(const glm::mat3& value) const { glUniformMatrix3fv(at, 1, GL_FALSE, &value[0].x); }

    GLint at;
};

} // namespace

Uniforms& Uniforms::set(std::string_view name, const Value& value) {
    auto slot = slots_.find(name);
    if (slot == slots_.end()) {
        slot = slots_.emplace(name, Slot{locate(std::string(name)), value}).first;
    } else if (slot->second.value == value) {
        return *this;
    }
    slot->second.value = value;
    if (slot->second.location >= 0) {
        std::visit(Upload{slot->second.location}, value);
    }
    return *this;
}

GLint Uniforms::locate(const std::string& name) const {
    const GLint location = glGetUniformLocation(program_, name.c_str());
    // The driver answers alike for a misspelled name and for one that it has optimized away.
    const auto declares_it = [&](std::string_view line) {
        return line.starts_with("uniform ") && line.ends_with(' ' + name + ';');
    };
    if (location < 0 && std::ranges::none_of(split(source_, '\n'), declares_it)) {
        throw std::logic_error("the shader has no uniform named " + name);
    }
    return location;
}

} // namespace chromalife::gl
