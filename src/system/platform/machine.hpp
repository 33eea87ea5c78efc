#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace chromalife::platform {

/// The bytes that this process can still take without being refused, throttled or killed.
[[nodiscard]] std::int64_t free_memory();

/// The cores' worth of time that a container or service grants this process, if it has a quota.
[[nodiscard]] std::optional<double> cpu_quota();

[[nodiscard]] std::string processor_name();

/// The file that this program runs from.
[[nodiscard]] std::filesystem::path program_file();

/// Whether NVIDIA's kernel driver is within reach, which in a container it may be without its OpenGL.
[[nodiscard]] bool has_nvidia_card();

/// Asks for large pages behind a big buffer that has not been touched yet. It is only a hint.
void prefer_large_pages(void* memory, std::size_t bytes);

} // namespace chromalife::platform
