#pragma once

#include "engine/cells/packed/likeness.hpp"
#include "engine/device_images.hpp"
#include "system/gl/queue.hpp"
#include "system/gl/shader_source.hpp"

namespace chromalife::gpu {

/// Moves a world between engines without taking it off the device, for any engine that can list its planes.
class PlaneImages : public DeviceImages, public DevicePlanes {
public:
    [[nodiscard]] KeptPlanes keep_planes() final;
    void take_planes(std::span<const DevicePlane> others) final;
    [[nodiscard]] Merge make_merge(const PerChannel<std::vector<std::uint8_t>>& ranks, Size world) final;

protected:
    ~PlaneImages() = default;
};

[[nodiscard]] gl::Shader merge_shader(DevicePlane::Kind kind);

[[nodiscard]] gl::Shader compare_shader(DevicePlane::Kind kind);
/// Of planes of bits and trails, each of which starts at its texture's corner. It waits for the device.
[[nodiscard]] ChannelComparison compare_planes(std::span<const DevicePlane> planes, gl::Queue& queue,
                                               gl::ProgramCache& programs);

} // namespace chromalife::gpu
