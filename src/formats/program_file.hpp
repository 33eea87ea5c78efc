#pragma once

#include "core/programs/program.hpp"
#include "formats/streams/input.hpp"
#include "formats/streams/text_file.hpp"

namespace chromalife::io {

/// Throws an InputError that names the file, and shows any mistake in it.
[[nodiscard]] inline RuleProgram read_program_file(const std::filesystem::path& path) {
    Input input(path);
    // In UTF-16 or 32 its text takes more.
    const TextFile file(input.name(), input.read_rest(4 * RuleProgram::max_bytes));
    return read_program(file.text(), file.name());
}

} // namespace chromalife::io
