#pragma once

#include "engine/device_images.hpp"
#include "system/gl/queue.hpp"
#include "system/gl/texture.hpp"

/// Moving a world between engines without taking it off the device.
namespace chromalife::gpu {

/// Whether two lists hold the same things for the same cells, so that each plane can be copied to its counterpart.
[[nodiscard]] bool are_laid_out_alike(std::span<const DevicePlane> some, std::span<const DevicePlane> others);
/// They are laid out alike.
void copy_planes(std::span<const DevicePlane> from, std::span<const DevicePlane> to);

/// A copy of some planes that needs no engine.
class KeptPlanes {
public:
    explicit KeptPlanes(std::vector<DevicePlane> originals);

    [[nodiscard]] std::span<const DevicePlane> planes() const { return planes_; }
    [[nodiscard]] std::int64_t bytes() const;

private:
    std::vector<DevicePlane> planes_;
    std::vector<gl::Texture> textures_;
};

/// Copies only those cells of some planes whose rank is below a threshold.
class PlaneMerger {
public:
    /// `ranks` has a byte for each cell of a world of that size, which no side of a texture need exceed.
    PlaneMerger(const PerChannel<std::vector<std::uint8_t>>& ranks, Size world);

    /// The planes are laid out alike.
    void merge(std::span<const DevicePlane> from, std::span<const DevicePlane> to, int cells_threshold,
               int trails_threshold);

private:
    gl::Texture ranks_;
    gl::ProgramCache programs_;
    gl::Queue queue_;
};

[[nodiscard]] gl::Shader merge_shader(DevicePlane::Kind kind);

} // namespace chromalife::gpu
