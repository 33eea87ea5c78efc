#pragma once

#include "engine/engine.hpp"

/// The layers that the processes of a spread world send one another. Any bounded engine can take part, by way of its
/// bytes.
namespace chromalife {

/// What an engine offers if it has a better way.
class Halos {
public:
    [[nodiscard]] virtual std::string get_halo(Layers layers) = 0;
    /// It spares all work on the trails of these layers, which mean nothing from then on.
    virtual void put_halo(Layers layers, std::string_view bytes) = 0;
    virtual void take_layers(Halos& from, Layers layers) { put_halo({0, layers.count}, from.get_halo(layers)); }

protected:
    ~Halos() = default;
};

/// The cells of whole layers in all channels, as compactly as the engine stores them, for another of its kind.
[[nodiscard]] std::string read_halo(Engine& engine, Layers layers);
void write_halo(Engine& engine, Layers layers, std::string_view bytes);
/// All cells of a world without trails become those of as many layers of another engine of its kind.
void copy_layers(Engine& from, Layers layers, Engine& to);

} // namespace chromalife
