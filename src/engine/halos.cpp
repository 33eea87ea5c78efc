#include "engine/halos.hpp"

#include "core/base/bytes.hpp"

namespace chromalife {
namespace {

Box box_of_layers(const World& world, Layers layers) {
    return in_layers(whole(world.size), layers, world.dimensions());
}

} // namespace

std::string read_halo(Engine& engine, Layers layers) {
    if (Halos* const halos = engine.halos()) {
        return halos->get_halo(layers);
    }
    const Box box = box_of_layers(engine.world(), layers);
    std::vector<std::uint8_t> states(box.size.cells());
    std::string bytes;
    for (int channel = 0; channel < channel_count; ++channel) {
        engine.read_cells(channel, box, states);
        bytes += bytes_of<std::uint8_t>(states);
    }
    return bytes;
}

void write_halo(Engine& engine, Layers layers, std::string_view bytes) {
    if (Halos* const halos = engine.halos()) {
        halos->put_halo(layers, bytes);
        return;
    }
    const Box box = box_of_layers(engine.world(), layers);
    std::vector<std::uint8_t> states(box.size.cells());
    for (int channel = 0; channel < channel_count; ++channel) {
        take_bytes(bytes, std::span(states));
        engine.write_cells(channel, box, states);
    }
}

void copy_layers(Engine& from, Layers layers, Engine& to) {
    if (Halos* const halos = to.halos()) {
        halos->take_layers(*from.halos(), layers);
    } else {
        write_halo(to, {0, layers.count}, read_halo(from, layers));
    }
}

} // namespace chromalife
