#include "engine/streaming.hpp"

namespace chromalife {
namespace {

template <typename Value>
void stream(Engine& engine, void (Engine::*read)(int, const Box&, std::span<Value>), const ByteSink& sink) {
    std::vector<Value> values;
    for (int channel = 0; channel < channel_count; ++channel) {
        for (const Box& box : chunks(whole(engine.world().size))) {
            values.resize(box.size.cells());
            (engine.*read)(channel, box, values);
            sink(bytes_of<Value>(values));
        }
    }
}

} // namespace

void stream_cells(Engine& engine, const ByteSink& sink) {
    stream(engine, &Engine::read_cells, sink);
}

void stream_trails(Engine& engine, const ByteSink& sink) {
    if (engine.world().has_trails()) {
        stream(engine, &Engine::read_trails, sink);
    }
}

} // namespace chromalife
