#pragma once

#include "system/platform/embedded_file.hpp"

#include <map>
#include <string>
#include <tuple>

namespace chromalife::gl {

/// All of shaders/, which the build compiles in.
[[nodiscard]] std::span<const EmbeddedFile> shader_files();

/// A file in shaders/, specialized by macros.
struct Shader {
    std::string file;
    std::map<std::string, std::string> defines;

    [[nodiscard]] Shader with(const std::string& name, const std::string& value) const;
    [[nodiscard]] Shader with(const std::string& name, int value) const { return with(name, std::to_string(value)); }
    bool operator==(const Shader&) const = default;
    bool operator<(const Shader& other) const { return std::tie(file, defines) < std::tie(other.file, other.defines); }
};

/// The text to compile: the defines after the #version line, and each #include expanded.
/// #line directives keep the compiler's line numbers true, with a number for each file.
[[nodiscard]] std::string assemble(const Shader& shader);

/// An assembled shader of GLSL 3.30, as GLSL ES 3.00 with the same precision.
[[nodiscard]] std::string as_es(std::string_view text);

/// "0: step.comp, 1: ..." for the file numbers in a compiler's log.
[[nodiscard]] std::string file_legend(const Shader& shader);

} // namespace chromalife::gl
