#include "engine/streaming.hpp"

#include <fmt/format.h>

namespace chromalife {
namespace {

template <typename Value, typename Owner>
void stream(Engine& engine, void (Owner::*read)(int, const Box&, std::span<Value>), const ByteSink& sink) {
    std::vector<Value> values;
    for (int channel = 0; channel < channel_count; ++channel) {
        for (const Box& box : chunks(box_to_stream(engine))) {
            values.resize(box.size.cells());
            (engine.*read)(channel, box, values);
            sink(bytes_of<Value>(values));
        }
    }
}

} // namespace

Box box_to_stream(Engine& engine) {
    const Box bounds = engine.bounds();
    if (engine.unbounded() != nullptr && !can_be_streamed(bounds.size)) {
        throw InputError(fmt::format("the pattern is {}, too large for an array, a checksum or .cells; write it as .mc "
                                     "or .clife, or as a picture with --frame 1920x1080",
                                     to_string(bounds.size, 2)));
    }
    return bounds;
}

void stream_cells(Engine& engine, const ByteSink& sink) {
    stream(engine, &Engine::read_cells, sink);
}

void stream_trails(Engine& engine, const ByteSink& sink) {
    if (engine.world().has_trails()) {
        stream(engine, &Engine::read_trails, sink);
    }
}

} // namespace chromalife
