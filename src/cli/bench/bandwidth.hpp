#pragma once

#include "system/gl/device.hpp"

/// Bytes read and written in a second, by a plain copy that is too large for any cache.
namespace chromalife::bench {

[[nodiscard]] double host_copy_bandwidth(int threads);
/// The better of a compute shader and the driver's own copy.
[[nodiscard]] double device_copy_bandwidth(const gl::Device& device);

} // namespace chromalife::bench
