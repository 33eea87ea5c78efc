#include "formats/sparse_state.hpp"

#include "core/world/extent.hpp"
#include "engine/unbounded.hpp"

namespace chromalife::io {
namespace {

enum class StoredTrails : std::uint8_t { in_boxes, from_earlier_cells, unknown, from_earlier_cells_and_rates };

constexpr int highest_level = 62;
constexpr Index most_box_cells = Index{1} << 22;
/// The most generations that a checkpoint's earlier cells may lie back. More could take any time to replay.
constexpr std::int64_t furthest_back = 1 << 14;
/// More changes of the rates than a valid checkpoint holds.
constexpr std::size_t most_rates = 1 << 20;

void write_tree(const CellTree& tree, Packer& frame) {
    frame.write_one(static_cast<std::uint32_t>(tree.squares.size() - 1));
    for (const auto& [level, parts] : std::span(tree.squares).subspan(1)) {
        frame.write_one(static_cast<std::uint8_t>(level));
        level == CellTree::leaf_level ? frame.write_one(tree.leaves[parts[0]]) : frame.write_one(parts);
    }
}

std::shared_ptr<const CellTree> read_tree(Unpacker& frame) {
    const auto tree = std::make_shared<CellTree>();
    for (auto left = frame.read_one<std::uint32_t>(); left > 0; --left) {
        CellTree::Square square{frame.read_one<std::uint8_t>()};
        const auto is_part = [&](std::uint32_t part) {
            return part == 0 || (part < tree->squares.size() && tree->squares[part].level == square.level - 1);
        };
        bool is_sound = false;
        if (square.level == CellTree::leaf_level) {
            square.parts[0] = static_cast<std::uint32_t>(tree->leaves.size());
            is_sound = std::ranges::max(tree->leaves.emplace_back(frame.read_one<CellTree::Leaf>())) > 0 && left > 1;
        } else {
            square.parts = frame.read_one<decltype(square.parts)>();
            is_sound = square.level <= highest_level && std::ranges::max(square.parts) > 0 &&
                       std::ranges::all_of(square.parts, is_part);
        }
        if (!is_sound) {
            frame.refuse_as_damaged("its squares make no tree");
        }
        tree->squares.push_back(square);
    }
    return tree->empty() ? nullptr : tree;
}

void write_cells(const Moment& moment, Packer& frame) {
    for (int channel = 0; channel < channel_count; ++channel) {
        const auto first = std::ranges::find(moment.cells, moment.cells[channel]) - moment.cells.begin();
        frame.write_one(static_cast<std::uint8_t>(first));
        if (first == channel) {
            moment.cells[channel] ? write_tree(*moment.cells[channel], frame) : write_tree({}, frame);
        }
    }
}

Moment read_cells(Unpacker& frame, const World& stored, std::int64_t generation) {
    Moment moment{generation, {}};
    for (int channel = 0; channel < channel_count; ++channel) {
        const int first = frame.read_one<std::uint8_t>();
        if (first > channel) {
            frame.refuse_as_damaged("a channel repeats a later one");
        }
        const auto& cells = moment.cells[channel] = first < channel ? moment.cells[first] : read_tree(frame);
        if (cells && cells->highest_state() >= stored.rules[channel].states) {
            frame.refuse_as_damaged("a cell has a state that its rule lacks");
        }
    }
    return moment;
}

void read_trail_boxes(Unpacker& frame, Engine* engine) {
    std::vector<float> trails;
    for (int channel = frame.read_one<std::uint8_t>(); channel != channel_count;
         channel = frame.read_one<std::uint8_t>()) {
        const auto [x, y, width, height] = frame.read_one<std::array<Index, 4>>();
        const auto is_within = [](Index value, Index low, Index high) { return value >= low && value <= high; };
        if (channel > channel_count || !is_within(x, -max_coordinate, max_coordinate) ||
            !is_within(y, -max_coordinate, max_coordinate) || !is_within(width, 1, most_box_cells) ||
            !is_within(height, 1, most_box_cells / width)) {
            frame.refuse_as_damaged("a box of trails is out of range");
        }
        trails.resize(width * height);
        frame.read_trails(trails, engine);
        if (engine != nullptr) {
            write_trails_within(*engine, channel, {{x, y}, {width, height}}, trails);
        }
    }
}

void write_earlier_moment(const EarlierMoment& earlier, std::int64_t generation, Packer& frame) {
    frame.write_one(generation - earlier.generation);
    frame.write_one(static_cast<std::uint8_t>(earlier.has_placed_trails));
    write_cells(earlier, frame);
    frame.write_one(static_cast<std::uint32_t>(earlier.rates.size()));
    for (const Rates& rates : earlier.rates) {
        frame.write_one(rates.generation - earlier.generation);
        frame.write_one(static_cast<std::uint8_t>(rates.trail == TrailMode::transition));
        frame.write_one(std::array{rates.v1, rates.v0});
    }
}

std::vector<Rates> read_rates(Unpacker& frame, std::int64_t first, std::int64_t last) {
    std::vector<Rates> all;
    for (auto left = std::max(frame.read_one<std::uint32_t>(), 1U); left > 0; --left) {
        const std::int64_t generation =
            first + std::clamp<std::int64_t>(frame.read_one<std::int64_t>(), -1, furthest_back + 1);
        const auto trail = frame.read_one<std::uint8_t>() == 1 ? TrailMode::transition : TrailMode::state;
        const auto [v1, v0] = frame.read_one<std::array<float, 2>>();
        const bool is_in_order = all.empty() ? generation == first : generation >= all.back().generation;
        const auto is_rate = [](float rate) { return rate >= 0 && rate <= 1; };
        if (!is_in_order || generation > last || !is_rate(v1) || !is_rate(v0) || all.size() >= most_rates) {
            frame.refuse_as_damaged("its earlier rates are out of range");
        }
        all.push_back({generation, trail, v1, v0});
    }
    return all;
}

EarlierMoment read_earlier_moment(Unpacker& frame, const World& stored, std::int64_t generation, bool has_rates) {
    const auto back = frame.read_one<std::int64_t>();
    const bool has_placed_trails = frame.read_one<std::uint8_t>() == 1;
    if (back < 0 || back > std::min(generation, furthest_back)) {
        frame.refuse_as_damaged("its earlier cells are out of range");
    }
    EarlierMoment earlier{read_cells(frame, stored, generation - back), {Rates::of(stored, generation - back)}};
    earlier.has_placed_trails = has_placed_trails;
    if (has_rates) {
        earlier.rates = read_rates(frame, earlier.generation, generation);
    }
    return earlier;
}

void check_suits(const Engine& engine, const Moment& moment, const World& stored, const std::string& name) {
    const World& world = engine.world();
    if (extent_of(world) != extent_of(stored)) {
        throw InputError(name + " holds a world with an infinite side, which cannot be bounded; leave out --edges");
    }
    for (int channel = 0; channel < channel_count; ++channel) {
        if (moment.cells[channel] && !stored.rules[channel].has_marks()) {
            check_states(world.rules[channel], moment.cells[channel]->highest_state(), name);
        }
    }
}

} // namespace

bool write_sparse_state(Engine& engine, Packer& frame) {
    write_cells(moment_of(engine), frame);
    if (!engine.world().has_trails()) {
        return true;
    }
    if (const std::optional<TrailBoxes> boxes = trail_boxes_of(engine)) {
        frame.write_one(StoredTrails::in_boxes);
        for_each_box_of_trails(engine, *boxes, [&](int channel, const Box& box, std::span<const float> trails) {
            frame.write_one(static_cast<std::uint8_t>(channel));
            frame.write_one(std::array{box.origin.x, box.origin.y, box.size.width, box.size.height});
            frame.write(bytes_of(trails));
        });
        frame.write_one(std::uint8_t{channel_count});
        return true;
    }
    const std::optional<EarlierMoment> earlier = engine.unbounded()->earlier_moment();
    frame.write_one(earlier ? StoredTrails::from_earlier_cells_and_rates : StoredTrails::unknown);
    if (earlier) {
        write_earlier_moment(*earlier, engine.generation(), frame);
    }
    return earlier && earlier->tells_of_trails_in(engine.generation());
}

bool read_sparse_state(Unpacker& frame, const World& stored, Engine* engine) {
    Moment present = read_cells(frame, stored, engine != nullptr ? engine->generation() : max_generation);
    if (engine != nullptr) {
        check_suits(*engine, present, stored, frame.input().name());
        convert_states(present, stored, engine->world());
    }
    const bool wants_trails = engine != nullptr && engine->world().has_trails();
    const auto kind = stored.has_trails() ? frame.read_one<StoredTrails>() : StoredTrails::in_boxes;
    if (kind > StoredTrails::from_earlier_cells_and_rates) {
        frame.refuse_as_damaged("its trails are of no known kind");
    }
    if (engine != nullptr && (kind == StoredTrails::in_boxes || !wants_trails)) {
        engine->unbounded()->go_to(present);
    }
    if (kind == StoredTrails::in_boxes) {
        if (stored.has_trails()) {
            read_trail_boxes(frame, wants_trails ? engine : nullptr);
        }
        return true;
    }
    std::optional<EarlierMoment> earlier;
    if (kind != StoredTrails::unknown) {
        earlier = read_earlier_moment(frame, stored, present.generation, kind != StoredTrails::from_earlier_cells);
    }
    if (wants_trails) {
        go_without_trails(*engine, present, earlier, stored);
    }
    return earlier && earlier->tells_of_trails_in(present.generation);
}

} // namespace chromalife::io
