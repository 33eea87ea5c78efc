#include "engine/plane/tile_cells.hpp"

#include "core/base/text.hpp"
#include "core/world/extent.hpp"
#include "engine/cells/cpu/kernels.hpp"
#include "engine/cells/packed/plan.hpp"
#include "engine/packed_cells.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <mutex>

namespace chromalife::plane {
namespace {

using cpu::Word;

/// How far cells may spread between two choices of the tiles. Further means wider halos, and nearer more copying.
constexpr Index usual_reach = 32;
/// Levels take longer to copy, since they are turned into bytes and back.
constexpr Index reach_of_levels = 64;

/// The cells of a tile's row that are not dead.
Word cells_in_row(std::span<const Word> tile, Index row) {
    Word cells = 0;
    for (; row < std::ssize(tile); row += tile_side) {
        cells |= tile[row];
    }
    return cells;
}

/// Around the cells of a tile that is not empty.
Box box_around_cells(Point corner, std::span<const Word> tile) {
    Word columns = 0;
    Word rows = 0;
    for (Index row = 0; row < tile_side; ++row) {
        const Word cells = cells_in_row(tile, row);
        columns |= cells;
        rows |= Word{cells != 0} << row;
    }
    const Point first{std::countr_zero(columns), std::countr_zero(rows)};
    return moved(
        {first, {tile_side - std::countl_zero(columns) - first.x, tile_side - std::countl_zero(rows) - first.y}},
        corner);
}

/// The part of a tile that lies in a box, counted from the tile's corner.
Box part_within(Point corner, const Box& box) {
    return moved(intersection(box, {corner, {tile_side, tile_side}}), {-corner.x, -corner.y});
}

Word columns_of(const Box& part) {
    return ~Word{0} >> (tile_side - part.size.width) << part.origin.x;
}

bool is_blank(std::span<const Word> tile) {
    return std::ranges::all_of(tile, [](Word word) { return word == 0; });
}

} // namespace

TileCells::TileCells(const World& world, const Rule& rule, std::unique_ptr<PageStepper> stepper, MakePool make_pool,
                     std::int64_t most_bytes)
    : setting_(std::make_shared<Setting>(
          Setting{world, rule, 1 + age_planes(rule), std::move(stepper), std::move(make_pool), most_bytes})) {}

template <typename Visit>
void TileCells::for_each_tile(const Box& box, Visit visit) const {
    const Box places = squares_touching(box, tile_side);
    for (auto next = tiles_.lower_bound(places.origin); next != tiles_.end() && next->first.y < places.end().y;) {
        const auto& [place, tile] = *next;
        if (!places.contains(place)) {
            next = tiles_.lower_bound({places.origin.x, place.y + (place.x < places.origin.x ? 0 : 1)});
        } else if (visit(Point{place.x * tile_side, place.y * tile_side}, tile)) {
            ++next;
        } else {
            return;
        }
    }
}

void TileCells::check_room(double tiles) const {
    // The generation before and after a step, the snapshots for trails, and the map's own nodes.
    const double bytes = 4 * tiles * static_cast<double>(setting_->planes * tile_side * sizeof(Word) + 96);
    if (bytes > static_cast<double>(setting_->most_bytes)) {
        throw Outgrown(fmt::format("the pattern has outgrown the memory: a channel needs {}, and has {}; --engine "
                                   "hashlife needs less for one that repeats itself",
                                   format_bytes(bytes), format_bytes(static_cast<double>(setting_->most_bytes))));
    }
}

// Stepping

void TileCells::add_tiles_within(Index reach, std::vector<Point>& places) const {
    const Box extent = extent_of(setting_->world);
    const Topology topology = setting_->world.topology();
    for (const auto& [place, tile] : tiles_) {
        const Box reached = widened(box_around_cells({place.x * tile_side, place.y * tile_side}, tile), {reach, reach});
        Box inside = intersection(reached, extent);
        if ((topology.x.is_infinite && inside.size.width < reached.size.width) ||
            (topology.y.is_infinite && inside.size.height < reached.size.height)) {
            throw Outgrown(fmt::format("the pattern has outgrown its coordinates, which end at {}", max_coordinate));
        }
        if (inside != reached) { // They may go round a loop.
            inside = surroundings(setting_->world, inside, 0);
        }
        for_each_cell(squares_touching(inside, tile_side), [&](Point one) { places.push_back(one); });
    }
}

void TileCells::fill(const Piece& piece, Page& page) const {
    const Point first = piece.cells.origin;
    for_each_tile(piece.cells, [&](Point corner, const Tile& tile) {
        const Box part = part_within(corner, piece.cells);
        const Index column = piece.first_word + (corner.x - first.x) / tile_side;
        for (int plane = 0; plane < page.planes(); ++plane) {
            Word* word = page.row(plane, corner.y + part.origin.y - first.y) + column;
            for (Index row = part.origin.y; row < part.end().y; ++row, word += page.layout().layer_words) {
                *word = tile[plane * tile_side + row];
            }
        }
        return true;
    });
}

std::vector<TileCells> TileCells::stepped(std::span<const TileCells* const> group, int generations, Index reach) {
    std::vector<Point> places;
    std::vector<TileCells> next;
    for (const TileCells* const channel : group) {
        channel->add_tiles_within(reach, places);
        next.push_back(TileCells(channel->setting_));
    }
    std::ranges::sort(places, ByRows());
    places.erase(std::ranges::unique(places).begin(), places.end());
    group.front()->check_room(static_cast<double>(places.size()));
    std::mutex next_mutex;
    const auto fill_all = [&](const PagePlan& plan, int channel, Page& page) {
        std::ranges::for_each(plan.pieces, [&](const Piece& piece) { group[channel]->fill(piece, page); });
    };
    const auto collect = [&](const PagePlan& plan, int channel, Page& page) {
        Tiles found;
        Tile tile(page.planes() * tile_side);
        for (const Piece& piece : plan.pieces) {
            for_each_cell(piece.tiles, [&](Point place) {
                const Point at{place.x * tile_side - piece.cells.origin.x, place.y * tile_side - piece.cells.origin.y};
                const Index rows = std::min(tile_side, piece.cells.size.height - at.y);
                for (int plane = 0; plane < page.planes(); ++plane) {
                    const Word* const words = page.row(plane, at.y) + piece.first_word + at.x / tile_side;
                    for (Index row = 0; row < tile_side; ++row) {
                        tile[plane * tile_side + row] = row < rows ? words[row * page.layout().layer_words] : 0;
                    }
                }
                if (!is_blank(tile)) {
                    found.emplace(place, tile);
                }
            });
        }
        const std::scoped_lock lock(next_mutex);
        next[channel].tiles_.merge(found);
    };
    const Setting& setting = *group.front()->setting_;
    const std::vector<PagePlan> pages = plan_pages(std::move(places), setting.world, reach);
    setting.stepper->run(pages, generations, fill_all, collect);
    for (const PagePlan& page : pages) {
        for (TileCells& channel : next) {
            channel.updates_made_ += static_cast<double>(page.size.cells()) * generations;
        }
    }
    return next;
}

std::vector<TileCells> TileCells::group_after(std::vector<const TileCells*> group, std::int64_t generations,
                                              const std::function<void()>& heartbeat) {
    const Setting& setting = *group.front()->setting_;
    const Index radius = group.size() > 1 ? setting.world.radius() : setting.rule.radius();
    const Index most_reach = setting.rule.has_levels() ? reach_of_levels : usual_reach;
    std::vector<TileCells> later;
    double updates = 0;
    while (generations > 0 && std::ranges::any_of(group, [](const TileCells* one) { return !one->tiles_.empty(); })) {
        heartbeat();
        const Index run = std::clamp<Index>(most_reach / radius, 1, generations);
        later = stepped(group, static_cast<int>(run), run * radius);
        std::ranges::transform(later, group.begin(), [](const TileCells& one) { return &one; });
        generations -= run;
        updates += later.front().updates_made_;
    }
    if (later.empty()) {
        std::ranges::transform(group, std::back_inserter(later), [](const TileCells* one) { return *one; });
    }
    std::ranges::for_each(later, [=](TileCells& one) { one.updates_made_ = updates; });
    return later;
}

std::unique_ptr<SparseCells> TileCells::after(std::int64_t generations, const std::function<void()>& heartbeat) const {
    if (!setting_->make_pool || generations == 0 || tiles_.empty()) {
        return std::make_unique<TileCells>(std::move(group_after({this}, generations, heartbeat).front()));
    }
    std::unique_ptr<BlockPool> pool = pool_ ? std::unique_ptr<BlockPool>(std::move(pool_)) : setting_->make_pool();
    TileCells later(setting_);
    double updates = 0;
    for (const TileCells* present = this; generations > 0 && !present->tiles_.empty(); present = &later) {
        Tiles tiles;
        BlockPool::Progress made = pool->advance(present->tiles_, generations, tiles, heartbeat);
        if (made.generations > 0) {
            later.tiles_ = std::move(tiles);
            check_room(static_cast<double>(later.tiles_.size()));
        } else {
            made.generations = std::min<std::int64_t>(generations, usual_reach);
            later = std::move(group_after({present}, made.generations, heartbeat).front());
            made.updates = later.updates_made_;
            pool->note_pages(made);
        }
        generations -= made.generations;
        updates += made.updates;
    }
    later.updates_made_ = updates;
    later.pool_.swap(pool);
    return std::make_unique<TileCells>(std::move(later));
}

void TileCells::forget_blocks() {
    if (pool_) {
        pool_->let_go();
    }
}

PerChannel<std::shared_ptr<SparseCells>>
TileCells::after_together(const PerChannel<std::shared_ptr<SparseCells>>& channels, const World& world,
                          std::int64_t first_generation, std::int64_t generations,
                          const std::function<void()>& heartbeat) {
    std::vector<const TileCells*> group(channel_count);
    std::ranges::transform(channels, group.begin(),
                           [](const auto& one) { return &dynamic_cast<const TileCells&>(*one); });
    group.front()->setting_->stepper->resume(world, first_generation);
    PerChannel<std::shared_ptr<SparseCells>> later;
    std::ranges::transform(group_after(group, generations, heartbeat), later.begin(),
                           [](TileCells& one) { return std::make_shared<TileCells>(std::move(one)); });
    return later;
}

// Reading and writing

void TileCells::load_plane(int plane, const Box& area, std::span<CellGroup> groups) const {
    std::ranges::fill(groups, CellGroup{});
    const Box box{{area.origin.x * group_cells, area.origin.y}, {area.size.width * group_cells, area.size.height}};
    for_each_tile(box, [&](Point corner, const Tile& tile) {
        const Box part = part_within(corner, box);
        for (Index row = part.origin.y; row < part.end().y; ++row) {
            CellGroup& group = groups[area.offset_of({floor_div(corner.x, group_cells), corner.y + row})];
            std::memcpy(&group[wrapped(corner.x, group_cells) / 32], &tile[plane * tile_side + row], sizeof(Word));
        }
        return true;
    });
}

void TileCells::write(const Box& box, std::span<const std::uint8_t> states) {
    forget_blocks();
    PackedCells packed(box, StateCode(setting_->rule));
    packed.pack(states);
    for_each_cell(squares_touching(box, tile_side), [&](Point place) {
        const Point corner{place.x * tile_side, place.y * tile_side};
        const Box part = part_within(corner, box);
        const auto stored = tiles_.try_emplace(place, setting_->planes * tile_side).first;
        for (int plane = 0; plane < setting_->planes; ++plane) {
            for (Index row = part.origin.y; row < part.end().y; ++row) {
                const CellGroup& group =
                    packed.plane(plane)[packed.groups().offset_of({floor_div(corner.x, group_cells), corner.y + row})];
                Word cells = 0;
                std::memcpy(&cells, &group[wrapped(corner.x, group_cells) / 32], sizeof(Word));
                Word& word = stored->second[plane * tile_side + row];
                word = (word & ~columns_of(part)) | cells;
            }
        }
        if (is_blank(stored->second)) {
            tiles_.erase(stored);
        }
    });
    check_room(static_cast<double>(tiles_.size()));
}

CellTree TileCells::tree() const {
    CellTreeBuilder builder;
    std::vector<std::uint8_t> states;
    for (const auto& [place, tile] : tiles_) {
        const Box box = box_around_cells({place.x * tile_side, place.y * tile_side}, tile);
        states.resize(box.size.cells());
        read_states(*this, setting_->rule, box, states);
        builder.add(box, states);
    }
    return builder.finish();
}

void TileCells::assign(const CellTree& tree) {
    const StateCode code(setting_->rule);
    constexpr Index leaf_side = 1 << CellTree::leaf_level;
    check_room(tree.placed_leaves() * leaf_side * leaf_side / (tile_side * tile_side));
    Tiles tiles;
    for_each_leaf(tree, [&](Point corner, const CellTree::Leaf& leaf) {
        Tile* tile = nullptr;
        for (Index offset = 0; offset < std::ssize(leaf); ++offset) {
            const Point cell{corner.x + offset % leaf_side, corner.y + offset / leaf_side};
            if (offset % leaf_side == 0 && wrapped(cell.y, tile_side) == 0) { // Leaves lie a row lower than tiles.
                tile = nullptr;
            }
            const unsigned state = leaf[offset];
            if (state != 0 && tile == nullptr) {
                const Point place = squares_touching({cell, {1, 1}}, tile_side).origin;
                tile = &tiles.try_emplace(place, setting_->planes * tile_side).first->second;
            }
            for (unsigned bits = code.bits_of(state); bits != 0; bits &= bits - 1) {
                (*tile)[std::countr_zero(bits) * tile_side + wrapped(cell.y, tile_side)] |=
                    Word{1} << wrapped(cell.x, tile_side);
            }
        }
        check_room(static_cast<double>(tiles.size()));
    });
    forget_blocks();
    tiles_ = std::move(tiles);
}

// Asking

std::int64_t TileCells::population() const {
    std::int64_t count = 0;
    for (const auto& [place, tile] : tiles_) {
        count += cpu::count_cells(tile.data(), tile.data() + tile_side, setting_->planes - 1, tile_side, tile_side);
    }
    return count;
}

Box TileCells::bounds() const {
    Box box;
    for (const auto& [place, tile] : tiles_) {
        const Box all = cells_of_squares({place, {1, 1}}, tile_side);
        if (intersection(box, all) != all) {
            box = box_around(box, box_around_cells(all.origin, tile));
        }
    }
    return box;
}

bool TileCells::has_cells_in(const Box& box) const {
    bool has_any = false;
    for_each_tile(box, [&](Point corner, const Tile& tile) {
        const Box part = part_within(corner, box);
        for (Index row = part.origin.y; row < part.end().y && !has_any; ++row) {
            has_any = (cells_in_row(tile, row) & columns_of(part)) != 0;
        }
        return !has_any;
    });
    return has_any;
}

void TileCells::mark_blocks(int level, const Box& blocks, std::span<std::uint8_t> marks) const {
    const Index side = Index{1} << level;
    const Box box = moved(cells_of_squares(blocks, side), {0, 1});
    const Word one_block = side >= tile_side ? ~Word{0} : (Word{1} << side) - 1;
    for_each_tile(box, [&](Point corner, const Tile& tile) {
        const Box part = part_within(corner, box);
        Word cells = 0;
        for (Index row = part.origin.y; row < part.end().y; ++row) {
            cells |= cells_in_row(tile, row) & columns_of(part);
            const Index y = corner.y + row;
            const bool ends_blocks = (y & (side - 1)) == 0 || row + 1 == part.end().y;
            while (ends_blocks && cells != 0) {
                const Index column = std::countr_zero(cells) & -side;
                marks[blocks.offset_of({(corner.x + column) >> level, (y - 1) >> level})] = 1;
                cells &= ~(one_block << column);
            }
        }
        return true;
    });
}

} // namespace chromalife::plane
