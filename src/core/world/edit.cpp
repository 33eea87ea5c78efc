#include "core/world/edit.hpp"

#include "core/world/extent.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

constexpr Index most_patch_cells = Index{1} << 20;
constexpr unsigned all_channels = (1 << channel_count) - 1;

struct Patch {
    /// A bit for each.
    unsigned channels;
    /// From the middle of the world.
    Box box;
    std::vector<Edit::Run> runs;
};

/// As a signed LEB128 in zigzag order, since nearly all of an edit's numbers are small.
void put(std::string& bytes, Index number) {
    auto rest = static_cast<std::uint64_t>(number < 0 ? -2 * number - 1 : 2 * number);
    for (; rest >= 128; rest /= 128) {
        bytes += static_cast<char>(128 + rest % 128);
    }
    bytes += static_cast<char>(rest);
}

Index take(std::string_view& bytes, Index least, Index most) {
    std::uint64_t zigzag = 0;
    for (int shift = 0; !bytes.empty() && shift < 63; shift += 7) {
        const auto byte = static_cast<std::uint8_t>(bytes.front());
        bytes.remove_prefix(1);
        zigzag |= std::uint64_t{byte % 128U} << shift;
        const auto half = static_cast<Index>(zigzag / 2);
        if (const Index number = zigzag % 2 == 0 ? half : -half - 1; byte < 128) {
            if (number < least || number > most) {
                break;
            }
            return number;
        }
    }
    throw InputError("an edit is damaged");
}

/// All of a patch but its channels.
std::string bytes_of_patch(const Box& box, std::span<const Edit::Run> runs) {
    std::string bytes;
    const auto [x, y, z] = box.origin;
    for (const Index number : {x, y, z, box.size.width, box.size.height, box.size.depth, Index{std::ssize(runs)}}) {
        put(bytes, number);
    }
    for (Index end = 0; const Edit::Run& run : runs) {
        put(bytes, run.offset - end);
        put(bytes, run.length);
        put(bytes, run.state);
        end = run.offset + run.length;
    }
    return bytes;
}

Patch take_patch(std::string_view& bytes) {
    Patch patch{static_cast<unsigned>(take(bytes, 1, all_channels)), {}, {}};
    auto& [origin, size] = patch.box;
    for (Index* const coordinate : {&origin.x, &origin.y, &origin.z}) {
        *coordinate = take(bytes, -max_coordinate, max_coordinate);
    }
    size.width = take(bytes, 1, most_patch_cells);
    size.height = take(bytes, 1, most_patch_cells / size.width);
    size.depth = take(bytes, 1, most_patch_cells / size.width / size.height);
    for (Index left = take(bytes, 1, size.cells()), end = 0; left > 0; --left) {
        const Index offset = end + take(bytes, 0, size.cells());
        end = offset + take(bytes, 1, size.cells() - offset);
        patch.runs.push_back({offset, end - offset, static_cast<std::uint8_t>(take(bytes, 0, 255))});
    }
    return patch;
}

} // namespace

Edit::Edit(std::string_view bytes) : bytes_(bytes) {
    do {
        last_patch_ = bytes_.size() - bytes.size();
        take_patch(bytes);
    } while (!bytes.empty());
}

void Edit::add(const World& world, int channel, const Box& box, const Brush& brush) {
    const Point middle = middle_of(world);
    for (const Box& piece : chunks(intersection(box, extent_of(world)), most_patch_cells)) {
        std::vector<std::optional<std::uint8_t>> states;
        Box touched;
        for_each_cell(piece, [&](Point cell) {
            if (states.emplace_back(brush(cell)) && !touched.contains(cell)) {
                touched = box_around(touched, {cell, {1, 1}});
            }
        });
        std::vector<Run> runs;
        for_each_cell(touched, [&](Point cell) {
            const Index offset = touched.offset_of(cell);
            if (const std::optional<std::uint8_t> state = states[piece.offset_of(cell)]) {
                if (runs.empty() || runs.back().state != *state || runs.back().offset + runs.back().length != offset) {
                    runs.push_back({offset, 0, *state});
                }
                ++runs.back().length;
            }
        });
        if (runs.empty()) {
            continue;
        }
        const std::string patch = bytes_of_patch(moved(touched, {-middle.x, -middle.y, -middle.z}), runs);
        if (empty() || std::string_view(bytes_).substr(last_patch_ + 1) != patch) {
            last_patch_ = bytes_.size();
            bytes_ += '\0' + patch;
        }
        bytes_[last_patch_] = static_cast<char>(bytes_[last_patch_] | 2 << channel); // In zigzag order.
    }
}

bool Edit::is_alike_in_all_channels() const {
    for (std::string_view rest = bytes_; !rest.empty();) {
        if (take_patch(rest).channels != all_channels) {
            return false;
        }
    }
    return true;
}

void Edit::for_each_patch(const World& world, const PatchSink& visit) const {
    for (std::string_view rest = bytes_; !rest.empty();) {
        const Patch patch = take_patch(rest);
        for (int channel = 0; channel < channel_count; ++channel) {
            if ((patch.channels >> channel) % 2 == 1) {
                visit(channel, moved(patch.box, middle_of(world)), patch.runs);
            }
        }
    }
}

std::string Edit::why_not_in(const World& world) const {
    std::string reason;
    for_each_patch(world, [&](int channel, const Box& box, std::span<const Run> runs) {
        const Rule& rule = world.rules[channel];
        if (const int state = std::ranges::max(runs, {}, &Run::state).state; state >= rule.states) {
            reason = fmt::format("has state {}, which rule {} lacks", state, to_string(rule));
        } else if (intersection(box, extent_of(world)) != box) {
            reason = fmt::format("does not fit in a world of {}", to_string(world.size, world.dimensions()));
        }
    });
    return reason;
}

} // namespace chromalife
