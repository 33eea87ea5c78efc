#include "app/editor/stamp.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::editor {

Stamp::Stamp(const io::Pattern& pattern) : size_(pattern.occupied.size) {
    if (size_.longest_side() > max_side_2d || size_.cells() > Index{1} << 26) {
        throw InputError(fmt::format("a pattern of {} is too large to paste; drop its file on the window instead",
                                     to_string(size_, pattern.is_volume ? 3 : 2)));
    }
    states_.resize(size_.cells());
    pattern.for_each_run([&](const io::Run& run) {
        std::fill_n(&states_[pattern.occupied.offset_of(run.first)], run.length, static_cast<std::uint8_t>(run.state));
    });
}

Stamp::Stamp(Engine& engine, int channel, const Box& box) : size_(box.size), states_(box.size.cells()) {
    engine.read_cells(channel, box, states_);
}

Box Stamp::occupied() const {
    Box box;
    for_each_cell(whole(size_), [&](Point cell) {
        if (at(cell) != 0 && !box.contains(cell)) {
            box = box_around(box, {cell, {1, 1}});
        }
    });
    return box;
}

void Stamp::rotate() {
    const Stamp before = *this;
    std::swap(size_.width, size_.height);
    for_each_cell(whole(size_), [&](Point cell) {
        states_[whole(size_).offset_of(cell)] = before.at({cell.y, size_.width - 1 - cell.x, cell.z});
    });
}

void Stamp::flip() {
    for (auto row = states_.begin(); row != states_.end(); row += size_.width) {
        std::reverse(row, row + size_.width);
    }
}

std::span<const ClassicPattern> classic_patterns() {
    static constexpr auto patterns = std::to_array<ClassicPattern>({
        {"Glider", "bo$2bo$3o!"},
        {"Lightweight spaceship", "bo2bo$o$o3bo$4o!"},
        {"R-pentomino", "b2o$2o$bo!"},
        {"Acorn", "bo$3bo$2o2b3o!"},
        {"Pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!"},
        {"Gosper's glider gun",
         "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"},
    });
    return patterns;
}

} // namespace chromalife::editor
