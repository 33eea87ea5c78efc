#pragma once

#include "system/platform/child_process.hpp"

#include <string_view>

namespace chromalife::io {

struct CameraName {
    std::string name;
    /// What ffmpeg opens.
    std::string device;
};

/// Without opening any. Only Linux tells of them so.
[[nodiscard]] std::vector<CameraName> list_cameras();

/// An ffmpeg that writes a camera's frames, mirrored, for read_frame(). The name is a device, its number, or a part of
/// what list_cameras() calls it, and without one it is the first. Throws an InputError if there is no such camera.
[[nodiscard]] std::unique_ptr<platform::ChildProcess> start_camera(std::string_view name);

} // namespace chromalife::io
