#pragma once

#include <glad/gl.h>

#include <cstdint>
#include <string>
#include <vector>

namespace chromalife::gl {

/// What lies behind the current context.
struct Device {
    std::string name;
    std::string version;
    bool has_compute = false;
    /// Whether the "GPU" is really the CPU.
    bool is_software = false;
    std::int64_t max_texture_side = 0;
    std::int64_t max_volume_side = 0;

    /// As of now. Where the driver does not say, the device shares the host's memory.
    [[nodiscard]] std::int64_t free_bytes() const;
};

/// The one list of driver workarounds. It changes the environment, so a program calls it first thing and the library
/// never does.
void work_around_drivers();

[[nodiscard]] bool is_software_renderer(std::string_view name);

/// Loads OpenGL's functions from the context that has just been made current. Throws an Error if it is too old.
void load_functions(GLADloadfunc find_function);
[[nodiscard]] Device current_device();

/// Empties the log of a debug context, and returns its errors and warnings.
[[nodiscard]] std::vector<std::string> take_debug_messages();

} // namespace chromalife::gl
