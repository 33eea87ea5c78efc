#pragma once

#include "engine/engine.hpp"

namespace chromalife {
namespace gl {
class Texture;
}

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
    /// Writes what Engine::read_colors() would give into an RGBA8 texture.
    virtual void gather(const Sampling& sampling, const gl::Texture& image) = 0;

protected:
    ~DeviceImages() = default;
};

} // namespace chromalife
