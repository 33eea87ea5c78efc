#include "system/gl/shader_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace chromalife::gl {

namespace {

struct Assembly {
    explicit Assembly(const Shader& shader) { append(shader.file, shader); }

    void append(const std::string& file, const Shader& shader) {
        const auto found = std::ranges::find(shader_files(), file, &EmbeddedFile::name);
        if (found == shader_files().end()) {
            throw std::logic_error("no shader is named " + file);
        }
        const std::size_t number = files.size();
        files.push_back(file);
        std::istringstream lines{std::string(found->text)};
        int next_line = 2;
        for (std::string line; std::getline(lines, line); ++next_line) {
            if (line.starts_with("#include \"")) {
                text += fmt::format("#line 1 {}\n", files.size());
                append(line.substr(line.find('"') + 1, line.rfind('"') - line.find('"') - 1), shader);
            } else {
                text += line + '\n';
            }
            if (line.starts_with("#version")) {
                for (const auto& [name, value] : shader.defines) {
                    text += fmt::format("#define {} {}\n", name, value);
                }
            }
            // A #line inside a skipped branch is skipped too, so every directive is followed by one.
            if (line.starts_with('#')) {
                text += fmt::format("#line {} {}\n", next_line, number);
            }
        }
    }

    std::string text;
    std::vector<std::string> files;
};

} // namespace

Shader Shader::with(const std::string& name, const std::string& value) const {
    Shader specialized = *this;
    specialized.defines[name] = value;
    return specialized;
}

std::string assemble(const Shader& shader) {
    return Assembly(shader).text;
}

std::string as_es(std::string_view text) {
    std::string start = "#version 300 es\n";
    for (const char* type : {"float", "int", "sampler2DArray", "usampler2DArray", "sampler3D"}) {
        start += fmt::format("precision highp {}; ", type);
    }
    return start.append(text.substr(text.find('\n')));
}

std::string file_legend(const Shader& shader) {
    const Assembly assembly(shader);
    std::string legend;
    for (std::size_t number = 0; number < assembly.files.size(); ++number) {
        legend += fmt::format("{}{}: {}", number == 0 ? "" : ", ", number, assembly.files[number]);
    }
    return legend;
}

} // namespace chromalife::gl
