#include "formats/cell_array.hpp"

#include "formats/patterns/pattern_writers.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace chromalife::io {

CellArray cell_array(const std::string& name, std::span<const Index> shape, std::vector<std::uint8_t> states) {
    const std::string shape_text = fmt::format("({})", fmt::join(shape, ", "));
    const auto refuse = [&](std::string_view reason) {
        throw InputError(fmt::format("{} has the shape {}; {}", name, shape_text, reason));
    };
    const bool has_channels = shape.size() > 2 && shape[0] == channel_count;
    const std::span<const Index> sides = shape.subspan(has_channels ? 1 : 0);
    if (sides.size() != 2 && sides.size() != 3) {
        refuse("expected (H, W) or (3, H, W), or for a volume (D, H, W) or (3, D, H, W)");
    }
    const bool is_volume = sides.size() == 3;
    const Size size{sides.back(), sides[sides.size() - 2], is_volume ? sides[0] : 1};
    if (const Index longest = is_volume ? max_side_3d : max_side_2d;
        whole(size).empty() || size.longest_side() > longest) {
        refuse(fmt::format("a side has from 1 to {} cells", longest));
    }
    const Index count = has_channels ? channel_count : 1;
    if (std::ssize(states) != count * size.cells()) {
        refuse(fmt::format("that takes {} cells, and it has {}", count * size.cells(), states.size()));
    }

    const auto kept = std::make_shared<const std::vector<std::uint8_t>>(std::move(states));
    CellArray array;
    for (Index channel = 0; channel < count; ++channel) {
        Pattern pattern{.name = name, .format = "NumPy array", .is_volume = is_volume, .size = size};
        pattern.array_shape = shape_text;
        pattern.grid = {size, Edges::wrap};
        pattern.for_each_run = [=](const RunSink& sink) {
            for_each_run(std::span(*kept).subspan(channel * size.cells(), size.cells()), whole(size), sink);
        };
        pattern.for_each_run([&](const Run& run) {
            pattern.population += run.length;
            pattern.highest_state = std::max(pattern.highest_state, run.state);
            pattern.occupied = box_around(pattern.occupied, {run.first, {run.length, 1}});
        });
        array.channels.push_back(std::move(pattern));
    }
    return array;
}

} // namespace chromalife::io
