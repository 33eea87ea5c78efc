#pragma once

#include "base/bytes.hpp"
#include "settings/view.hpp"

#include <map>
#include <memory>

namespace chromalife::io {

/// Writes an 8-bit RGB picture row by row.
class PngWriter {
public:
    /// `notes` become text chunks.
    PngWriter(Frame frame, const std::map<std::string, std::string>& notes, ByteSink sink);
    ~PngWriter();

    void write_row(std::span<const Rgb> pixels);
    void finish();

private:
    struct Encoder;
    std::unique_ptr<Encoder> encoder_;
};

} // namespace chromalife::io
