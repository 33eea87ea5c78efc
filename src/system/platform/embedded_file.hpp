#pragma once

#include <span>
#include <string_view>

namespace chromalife {

/// A text file that cmake/embed.cmake compiled into the program.
struct EmbeddedFile {
    std::string_view name;
    std::string_view text;
};

} // namespace chromalife
