#include "engine/cells/gpu/rain_and_mask.hpp"

#include "core/world/stencils.hpp"

#include <tuple>

namespace chromalife::gpu {

void RainAndMask::upload(const std::vector<Entry>& entries, const Plan& plan, GLenum usage, std::vector<List>& lists) {
    // OpenGL 4.3 promises storage blocks of 16 MiB.
    constexpr std::size_t most_entries = 1 << 19;
    const auto band_rows = static_cast<int>(plan.band_rows);
    if (lists.empty()) {
        lists.emplace_back().entries.reserve(sizeof(Entry), usage);
    }
    std::size_t used = 0;
    for (auto next = entries.begin(); next != entries.end(); ++used) {
        const int band = next->place.y / band_rows;
        std::vector<Entry> some;
        for (; next != entries.end() && next->place.y / band_rows == band && some.size() < most_entries; ++next) {
            some.push_back(*next);
            some.back().place.y %= band_rows;
        }
        List& list = used < lists.size() ? lists[used] : lists.emplace_back();
        list.band = band;
        list.length = std::ssize(some);
        list.entries.assign(some, usage);
    }
    // Their buffers are kept for the next generation that needs as many.
    std::for_each(lists.begin() + static_cast<std::ptrdiff_t>(used), lists.end(), [](List& list) { list.length = 0; });
}

void RainAndMask::run(gl::Queue& queue, const CellStore& cells, int slot, std::span<const List> lists, bool closes) {
    // Before the lists are looked at, so that it is compiled in the first generation and not at the first drop.
    const gl::Shader shader{"rain.comp", {}};
    gl::Uniforms& uniforms =
        programs_.use(closes ? shader.with("CLOSES", "") : shader).set("present_layer", CellStore::layer(slot));
    for (const List& list : lists) {
        if (list.length == 0) {
            break;
        }
        cells.bind_ages(list.band, uniforms);
        cells.ring(list.band).bind_image(0, GL_READ_WRITE);
        list.entries.bind_storage(0);
        queue.dispatch(uniforms, gl::ivec(list.length, 1, closes ? channel_count : 1), 4);
    }
}

void RainAndMask::apply_mask(gl::Queue& queue, const CellStore& cells, int slot,
                             const std::shared_ptr<const Mask>& mask) {
    if (mask != listed_mask_) {
        std::vector<Entry> entries;
        for_each_cell(whole({cells.plan().groups(), cells.plan().sheet.height}), [&](Point group) {
            if (const CellGroup& open = mask->row(group.y)[group.x]; std::ranges::min(open) != ~0U) {
                entries.push_back({{gl::ivec(group.x, group.y), 0, 0}, {~open[0], ~open[1], ~open[2], ~open[3]}});
            }
        });
        upload(entries, cells.plan(), GL_STATIC_DRAW, closed_);
        listed_mask_ = mask;
    }
    run(queue, cells, slot, closed_, true);
}

void RainAndMask::land_rain(gl::Queue& queue, const CellStore& cells, int slot, const World& world,
                            std::int64_t generation) {
    std::vector<Entry> words;
    for_each_splash(world, generation, [&](const Splash& splash) {
        const Index row = splash.first.z * world.size.height + splash.first.y;
        words.push_back({{gl::ivec(splash.first.x / group_cells, row), splash.channel, 0}, {}});
        words.back().cells[splash.first.x / 32 % 4] = splash.cells;
    });
    // Merged by group, so that no two invocations write the same texel.
    std::ranges::sort(words, {},
                      [](const Entry& entry) { return std::tuple(entry.place.y, entry.place.x, entry.place.z); });
    std::vector<Entry> groups;
    for (const Entry& word : words) {
        if (groups.empty() || groups.back().place != word.place) {
            groups.push_back(word);
        }
        std::ranges::transform(groups.back().cells, word.cells, groups.back().cells.begin(), std::bit_or{});
    }
    upload(groups, cells.plan(), GL_STREAM_DRAW, splashes_);
    run(queue, cells, slot, splashes_, false);
}

} // namespace chromalife::gpu
