#include "bindings/cpp/checks.hpp"

#include "core/base/text.hpp"
#include "core/world/extent.hpp"
#include "engine/streaming.hpp"
#include "simulation/simulator/options.hpp"
#include "system/platform/machine.hpp"

#include <fmt/format.h>

namespace chromalife::library {

void check_key(std::string_view key) {
    std::vector<std::string_view> keys = option_keys();
    for (const Setting& setting : setting_table()) {
        if (setting.needs_window) {
            std::erase(keys, setting.key);
        }
    }
    if (std::ranges::count(keys, key) == 0) {
        throw InputError(fmt::format("{} is not an option{}", in_quotes(key), did_you_mean(key, keys)));
    }
}

int checked_index(Channel channel) {
    const auto index = static_cast<int>(channel);
    if (index < 0 || index >= channel_count) {
        throw InputError(fmt::format("{} is not a channel; they are numbered from 0 to 2", index));
    }
    return index;
}

Box checked_box(const Region& region, const World& world) {
    const Box box{{region.x, region.y, region.z}, {region.width, region.height, region.depth}};
    if (box.empty()) {
        throw InputError(
            fmt::format("a region of {} holds no cell; give its width and height", to_string(box.size, 3)));
    }
    if (world.is_unbounded()) {
        const Box extent = extent_of(world);
        if (!can_be_streamed(box.size) || box.size.depth != 1 || !extent.contains(box.origin) ||
            intersection(box, extent) != box) {
            throw InputError(fmt::format("a region of {} at {},{},{} is too large, or does not lie within the world",
                                         to_string(box.size, 3), region.x, region.y, region.z));
        }
        return box;
    }
    const auto within = [](Index first, Index length, Index side) { return first >= 0 && first <= side - length; };
    if (!within(region.x, region.width, world.size.width) || !within(region.y, region.height, world.size.height) ||
        !within(region.z, region.depth, world.size.depth)) {
        throw InputError(fmt::format("a region of {} at {},{},{} does not lie within a world of {}",
                                     to_string(box.size, 3), region.x, region.y, region.z,
                                     to_string(world.size, world.dimensions())));
    }
    return box;
}

void check_generations(std::int64_t generations, std::int64_t from) {
    if (const std::int64_t most = max_generation - from; generations < 0 || generations > most) {
        throw InputError(fmt::format("cannot advance {} generations; expected 0 to {}", generations, most));
    }
}

void check_room_for_picture(Frame frame) {
    constexpr Index surely_free = 1 << 26;
    if (const Index bytes = 3 * frame.width * frame.height; bytes > surely_free && bytes > platform::free_memory()) {
        throw InputError(fmt::format("a picture of {}x{} does not fit in memory; give a frame, or save it", frame.width,
                                     frame.height));
    }
}

void check_count(const Box& box, std::size_t count) {
    if (static_cast<Index>(count) != box.size.cells()) {
        throw InputError(fmt::format("the region holds {} cells, and {} were given", box.size.cells(), count));
    }
}

void check_cells(std::span<const std::uint8_t> cells, const Box& box, const Rule& rule) {
    check_count(box, cells.size());
    check_states(rule, std::ranges::max(cells), "the region");
}

} // namespace chromalife::library
