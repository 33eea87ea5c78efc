#include "engine/trails/patch_cache.hpp"

#include "core/world/extent.hpp"

#include <utility>

namespace chromalife::in_view {

Tiling::Tiling(const World& world, const EngineOptions& options, Index kept_cells) : extent(extent_of(world)) {
    // Smaller tiles fit closer around the cells of a world that is mostly empty.
    const Index side = std::min<Index>(options.tile.value_or(512), world.is_unbounded() ? 256 : 512);
    if (world.is_unbounded()) {
        tile = {side, side};
        most_tiles = std::max<Index>(1, kept_cells / tile.cells());
        return;
    }
    // Outputs stream row by row, so a very wide world needs lower tiles.
    tile = {side, std::clamp(kept_cells / world.size.width / group_cells * group_cells, group_cells, side)};
    const Size all = places_of(extent).size;
    most_tiles = std::clamp(kept_cells / tile.cells(), all.width, all.cells());
}

Box Tiling::places_of(const Box& box) const {
    const Box columns = squares_touching(box, tile.width);
    const Box rows = squares_touching(box, tile.height);
    return {{columns.origin.x, rows.origin.y}, {columns.size.width, rows.size.height}};
}

std::vector<Box> Tiling::tiles_touching(const Box& box) const {
    std::vector<Box> tiles;
    for_each_cell(places_of(box), [&](Point place) {
        tiles.push_back(intersection({{place.x * tile.width, place.y * tile.height}, tile}, extent));
    });
    return tiles;
}

bool Tiling::holds(Size view) const {
    const Size all = places_of(extent).size;
    const Index columns = std::min(ceil_div(view.width, tile.width) + 1, all.width);
    return std::min(ceil_div(view.height, tile.height) + 1, all.height) <= most_tiles / columns;
}

std::vector<Box> Tiling::bands_of(const Box& box) const {
    std::vector<Box> bands;
    const Box places = places_of(box);
    const Index columns = std::clamp<Index>(places.size.width, 1, most_tiles);
    const Index rows = most_tiles / columns;
    for (Index y = places.origin.y; y < places.end().y; y += rows) {
        for (Index x = places.origin.x; x < places.end().x; x += columns) {
            bands.push_back(
                intersection(box, {{x * tile.width, y * tile.height}, {columns * tile.width, rows * tile.height}}));
        }
    }
    return bands;
}

Patch* PatchCache::look_at(int channel, const Box& tile, std::int64_t generation) {
    const auto found = entries_.find(key_of(channel, tile));
    if (found == entries_.end()) {
        return nullptr;
    }
    found->second.seen_in_generation = generation;
    found->second.look_number = ++looks_;
    return &found->second.patch;
}

void PatchCache::make_room(std::size_t count) {
    while (!entries_.empty() && !has_room_for(count)) {
        entries_.erase(std::ranges::min_element(entries_, {}, [](const auto& one) { return one.second.look_number; }));
    }
}

void PatchCache::add(Patch patch, std::int64_t generation) {
    const Key key = key_of(patch.channel(), patch.box());
    if (!entries_.contains(key)) {
        make_room(1);
        entries_.emplace(key, Entry{std::move(patch), generation, ++looks_});
    }
}

void PatchCache::drop_if(const std::function<bool(const Patch&, std::int64_t)>& is_unwanted) {
    std::erase_if(entries_,
                  [&](const auto& one) { return is_unwanted(one.second.patch, one.second.seen_in_generation); });
}

void PatchCache::for_each(const std::function<void(Patch&)>& visit) {
    for (auto& [key, entry] : entries_) {
        visit(entry.patch);
    }
}

void PatchCache::lend(const std::function<std::vector<Patch>(std::vector<Patch>)>& update) {
    std::map<Key, Entry> lent = std::exchange(entries_, {});
    std::vector<Patch> patches;
    patches.reserve(lent.size());
    for (auto& [key, entry] : lent) {
        patches.push_back(std::move(entry.patch));
    }
    for (Patch& patch : update(std::move(patches))) {
        const Key key = key_of(patch.channel(), patch.box());
        lent.at(key).patch = std::move(patch);
    }
    entries_ = std::move(lent);
}

void InexactCount::add(int channel, const Patch& patch, const Box& box) {
    if (patch.is_exact()) {
        return;
    }
    const Box common = intersection(box, patch.box());
    const std::array<Index, 3> key{channel, patch.box().origin.y, patch.box().origin.x};
    auto& [given, count] = given_.try_emplace(key, common, 0).first->second;
    given = box_around(given, common);
    const Index now = std::max(count, patch.count_inexact(given));
    total_ += now - count;
    count = now;
}

} // namespace chromalife::in_view
