#pragma once

#include "core/world/stencils.hpp"
#include "formats/streams/output_file.hpp"

namespace chromalife::io {

[[nodiscard]] inline bool is_video_name(const std::filesystem::path& file) {
    constexpr std::array<std::string_view, 17> extensions{".mp4", ".m4v", ".mov",  ".mkv", ".webm", ".avi",
                                                          ".gif", ".mpg", ".mpeg", ".ts",  ".mts",  ".ogv",
                                                          ".y4m", ".wmv", ".flv",  ".mxf", ".nut"};
    return std::ranges::count(extensions, extension_of(file)) > 0;
}

/// Has ffmpeg decode a file, with its frames fitted into a world. Throws an InputError if it holds no video.
[[nodiscard]] std::shared_ptr<StencilVideo> open_video(const std::filesystem::path& file, StencilKind kind,
                                                       bool inverts, Size world);

} // namespace chromalife::io
