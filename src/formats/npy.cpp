#include "formats/npy.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::io {
namespace {

std::string header(Engine& engine, std::string_view type) {
    const Size size = box_to_stream(engine).size;
    constexpr std::string_view signature("\x93NUMPY\x01\x00", 8);
    constexpr Index before_fields = signature.size() + 2;
    std::string fields =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': (3, {}{}, {}), }}", type,
                    engine.world().dimensions() == 3 ? fmt::format("{}, ", size.depth) : "", size.height, size.width);
    // The format pads the header with spaces and a newline to a multiple of 64 bytes.
    fields.resize(round_up(before_fields + std::ssize(fields) + 1, 64) - before_fields, ' ');
    fields.back() = '\n';
    return std::string(signature) + static_cast<char>(fields.size()) + '\0' + fields;
}

} // namespace

void write_cells_npy(Engine& engine, const ByteSink& sink) {
    sink(header(engine, "|u1"));
    stream_cells(engine, sink);
}

void write_trails_npy(Engine& engine, const ByteSink& sink) {
    if (!engine.world().has_trails()) {
        throw Error(fmt::format("--save-trails: the scene has its trails off at generation {}", engine.generation()));
    }
    sink(header(engine, "<f4"));
    stream_trails(engine, sink);
}

} // namespace chromalife::io
