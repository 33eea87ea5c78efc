#pragma once

#include "formats/streams/output_file.hpp"

#include <fstream>

namespace chromalife::io {

/// Keeps frames in a temporary file, to give them back in reverse.
class FrameSpool {
public:
    /// The file lies beside another, or if that is empty among the system's temporary files.
    explicit FrameSpool(const std::filesystem::path& beside);

    void push(std::string_view frame);
    /// Gives `sink` each frame, from the last.
    void pop_all(const ByteSink& sink);

private:
    void check() const;

    OutputFile scratch_;
    /// Each frame is packed with zstd, and followed by its length.
    std::fstream stream_;
};

} // namespace chromalife::io
