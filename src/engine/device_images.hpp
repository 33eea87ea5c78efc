#pragma once

#include "engine/engine.hpp"

namespace chromalife {
namespace gl {
class Texture;
}

/// The colors of the states. A cell shows the mean of those of its three inks that are averaged, or else the
/// background. The others can only lighten that.
struct StateInks {
    struct Ink {
        std::array<std::uint8_t, 3> color;
        std::uint8_t is_averaged;
        bool operator==(const Ink&) const = default;
    };

    PerChannel<std::array<Ink, max_states>> of_states{};
    std::array<std::uint8_t, 3> background{};
    bool operator==(const StateInks&) const = default;
};

/// A layer of one of an engine's textures, which holds something of one channel for some of the cells.
struct DevicePlane {
    /// A texel holds 128 bits, or four levels or trails.
    enum class Kind { bits, levels, trails };

    Kind kind;
    int channel;
    /// The layers of a volume count as further rows.
    Box area;
    const gl::Texture* texture;
    /// Its z is the layer.
    Point first_texel;
};

/// Whether two lists hold the same things for the same cells, so that each plane can be copied to its counterpart.
[[nodiscard]] inline bool are_laid_out_alike(std::span<const DevicePlane> some, std::span<const DevicePlane> others) {
    return std::ranges::equal(some, others, [](const DevicePlane& one, const DevicePlane& other) {
        return one.kind == other.kind && one.channel == other.channel && one.area == other.area;
    });
}

/// A copy of an engine's planes that needs no engine.
struct KeptPlanes {
    std::vector<DevicePlane> planes;
    std::int64_t bytes = 0;
    std::shared_ptr<const std::vector<gl::Texture>> textures;
};

/// What an engine that lives on the graphics device offers a view, so that nothing need be read back.
class DeviceImages {
public:
    /// The engine's own texture for part of a flat world: its trails, or its cells where it has none.
    struct Exposed {
        const gl::Texture* texture;
        int first_layer;
        /// The cell at the texture's first texel.
        Point origin;
    };

    /// Brings a box of one layer up to date, if one texture holds all of it. Valid until the engine is next used.
    [[nodiscard]] virtual std::optional<Exposed> expose(const Box& box) = 0;
    /// Writes what Engine::read_colors() would give into an RGBA8 texture. Where a block is one cell, `highlight`
    /// changes that as highlight_live_cells() does.
    virtual void gather(const Sampling& sampling, const gl::Texture& image, int highlight) = 0;
    /// Writes the trails of a box of one layer into an RGBA32F texture.
    virtual void gather_trails(const Box& box, const gl::Texture& image) = 0;
    /// Writes the mean color of each block's states into an RGBA8 texture. The sampling is flat.
    virtual void gather_states(const Sampling& sampling, const StateInks& inks, const gl::Texture& image) = 0;

protected:
    ~DeviceImages() = default;
};

/// What such an engine offers for copying its world without taking it off the device.
class DevicePlanes {
public:
    /// All of the cells and trails, brought up to date. Valid until the engine is next used.
    [[nodiscard]] virtual std::vector<DevicePlane> planes() = 0;
    [[nodiscard]] virtual KeptPlanes keep_planes() = 0;
    /// Replaces its planes with some that are laid out alike.
    virtual void take_planes(std::span<const DevicePlane> others) = 0;

    /// Copies between two engines whose planes are laid out alike, but only the cells and trails whose rank is below
    /// their threshold.
    using Merge = std::function<void(DevicePlanes& from, DevicePlanes& to, int cells_threshold, int trails_threshold)>;
    /// `ranks` has a byte for each cell of a world of that size, which no side of a texture need exceed.
    [[nodiscard]] virtual Merge make_merge(const PerChannel<std::vector<std::uint8_t>>& ranks, Size world) = 0;
    /// For whoever has written to its planes.
    virtual void note_planes_written() = 0;

protected:
    ~DevicePlanes() = default;
};

} // namespace chromalife
