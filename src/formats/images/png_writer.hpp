#pragma once

#include "core/base/bytes.hpp"
#include "core/settings/view.hpp"

#include <map>
#include <memory>

namespace chromalife::io {

/// Writes a picture row by row.
class PngWriter {
public:
    /// `notes` become text chunks. One that `is_smooth` is packed in a way that suits that.
    PngWriter(Frame frame, const std::map<std::string, std::string>& notes, ByteSink sink, PixelFormat format = {},
              bool is_smooth = false);
    ~PngWriter();

    void write_row(std::string_view pixels);
    void finish();

private:
    struct Encoder;
    std::unique_ptr<Encoder> encoder_;
};

} // namespace chromalife::io
