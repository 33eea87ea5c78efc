#pragma once

#include "formats/streams/text_file.hpp"

#include <memory>

namespace chromalife::io {

struct Excerpt {
    std::shared_ptr<const TextFile> file;
    /// Says that another pattern was left out, if one was.
    std::string warning;
};

/// The pattern in a forum post, a mail or a chat message, without the markup. The words around it become empty lines,
/// but for those that name a rule. A clean file comes back as it is.
[[nodiscard]] Excerpt pattern_in_message(const std::shared_ptr<const TextFile>& file);

} // namespace chromalife::io
