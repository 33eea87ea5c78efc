#pragma once

#include "engine/device_images.hpp"
#include "system/gl/shader_source.hpp"

namespace chromalife::gpu {

/// Moves a world between engines without taking it off the device, for any engine that can list its planes.
class PlaneImages : public DeviceImages {
public:
    [[nodiscard]] KeptPlanes keep_planes() final;
    void take_planes(std::span<const DevicePlane> others) final;
    [[nodiscard]] Merge make_merge(const PerChannel<std::vector<std::uint8_t>>& ranks, Size world) final;

protected:
    ~PlaneImages() = default;
};

[[nodiscard]] gl::Shader merge_shader(DevicePlane::Kind kind);

} // namespace chromalife::gpu
