#include "simulation/analysis/recording.hpp"

#include "engine/cells/packed/packed_engine.hpp"
#include "engine/packed_cells.hpp"
#include "simulation/analysis/tree_digest.hpp"

#include <xxhash.h>

namespace chromalife::analysis {
namespace {

/// Few enough to stay in cache, and enough to be worth a trip to the device.
constexpr Index cells_per_piece = Index{1} << 22;

/// Where a run of whole rows lies on the sheet.
Box rows_on_sheet(const Box& box, Size world) {
    return {{0, box.origin.z * world.height + box.origin.y}, {world.width, box.size.rows()}};
}

/// Calls `visit(channel, box, cells)` for each piece of a bounded world, with empty cells of that size.
template <typename Visit>
void for_each_piece(const World& world, const Channels& channels, Visit visit) {
    for (const int channel : channels) {
        for (const Box& box : chunks(whole(world.size), cells_per_piece)) {
            PackedCells cells(rows_on_sheet(box, world.size), StateCode(world.rules[channel]));
            visit(channel, box, cells);
        }
    }
}

/// Calls `take(groups)` for each plane of each piece. They are the same from any engine.
template <typename Take>
void read_bits(Engine& engine, const Channels& channels, Take take) {
    const bool has_planes = dynamic_cast<PackedEngine*>(&engine) != nullptr; // Far faster than by way of bytes.
    std::vector<std::uint8_t> states;
    for_each_piece(engine.world(), channels, [&](int channel, const Box& box, PackedCells& cells) {
        if (!has_planes) {
            states.resize(box.size.cells());
            engine.read_cells(channel, box, states);
            cells.pack(states);
        }
        for (int plane = 0; plane < cells.planes(); ++plane) {
            if (has_planes) {
                engine.load_plane(channel, plane, cells.groups(), cells.plane(plane));
            }
            take(std::span<const CellGroup>(cells.plane(plane)));
        }
    });
}

/// The same cells always give the same tree here, however the engine had built its own.
CellTree seen_from(Point origin, const CellTree& tree) {
    constexpr Index side = Index{1} << CellTree::leaf_level;
    CellTreeBuilder builder;
    for_each_leaf(tree, [&](Point corner, const CellTree::Leaf& leaf) {
        builder.add({{corner.x - origin.x, corner.y - origin.y}, {side, side}}, leaf);
    });
    return builder.finish();
}

} // namespace

Recording::Recording(Engine& engine, Channels channels) : channels_(std::move(channels)), bounds_(engine.bounds()) {
    if (engine.world().is_unbounded()) {
        trees_ = moment_of(0, [&](int channel) {
            return std::ranges::count(channels_, channel) > 0 ? engine.read_tree(channel) : CellTree{};
        });
        return;
    }
    bits_.reserve(static_cast<std::size_t>(bytes_needed(engine.world(), channels_)) / sizeof(CellGroup));
    read_bits(engine, channels_,
              [&](std::span<const CellGroup> groups) { bits_.insert(bits_.end(), groups.begin(), groups.end()); });
}

double Recording::bytes_needed(const World& world, const Channels& channels) {
    int planes = 0;
    for (const int channel : channels) {
        planes += StateCode(world.rules[channel]).planes();
    }
    return static_cast<double>(round_up(world.size.width, group_cells) * world.size.rows()) * planes / 8;
}

void Recording::put_back(Engine& engine) const {
    if (engine.world().is_unbounded()) {
        engine.unbounded()->go_to(trees_);
        return;
    }
    auto next = bits_.begin();
    std::vector<std::uint8_t> states;
    for_each_piece(engine.world(), channels_, [&](int channel, const Box& box, PackedCells& cells) {
        for (int plane = 0; plane < cells.planes(); ++plane) {
            next = std::ranges::copy_n(next, cells.groups().size.cells(), cells.plane(plane).begin()).in;
        }
        states.resize(box.size.cells());
        cells.unpack(states);
        engine.write_cells(channel, box, states);
    });
}

bool Recording::has_shape_of(const Recording& other) const {
    const auto are_alike = [&](const auto& mine, const auto& theirs) {
        return mine && theirs ? seen_from(bounds_.origin, *mine) == seen_from(other.bounds_.origin, *theirs)
                              : mine == theirs;
    };
    return bits_ == other.bits_ && std::ranges::equal(trees_.cells, other.trees_.cells, are_alike);
}

std::uint64_t shape_digest(Engine& engine, const Channels& channels, std::uint64_t seed) {
    std::uint64_t digest = seed;
    const auto add = [&](auto values) { digest = XXH3_64bits_withSeed(values.data(), values.size_bytes(), digest); };
    if (!engine.world().is_unbounded()) {
        read_bits(engine, channels, add);
        return digest;
    }
    const Point origin = engine.bounds().origin;
    for (const int channel : channels) {
        const std::uint64_t of_channel = tree_digest(engine.read_tree(channel), origin, seed);
        add(std::span(&of_channel, 1));
    }
    return digest;
}

} // namespace chromalife::analysis
