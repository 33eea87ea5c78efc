#pragma once

#include <glad/gl.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace chromalife::gl {

/// What lies behind a context.
struct Device {
    std::string name;
    /// OpenGL's version, followed by the driver's.
    std::string version;
    bool has_compute = false;
    /// Whether the "GPU" is really the CPU.
    bool is_software = false;
    std::int64_t max_texture_side = 0;
    std::int64_t max_volume_side = 0;
    /// The memory that is the device's own, if its driver has GL_NVX_gpu_memory_info.
    std::optional<std::int64_t> dedicated_bytes;
    bool has_ati_meminfo = false;
    /// Why it may draw but not run a world, if so.
    std::string unfitness{};

    /// As of now. Its context must be current.
    [[nodiscard]] std::int64_t free_bytes() const;
};

/// Describes the current context. It needs no load_functions(), so it can serve to choose among several.
[[nodiscard]] Device current_device(GLADloadfunc find_function);
/// Loads OpenGL's functions from the context that has just been made current. Throws an Error if it is too old.
void load_functions(GLADloadfunc find_function);

/// Empties the log of a debug context, and returns the faults in it.
[[nodiscard]] std::vector<std::string> take_debug_messages();

} // namespace chromalife::gl
