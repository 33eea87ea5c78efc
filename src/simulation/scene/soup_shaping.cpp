#include "simulation/scene/soup_shaping.hpp"

#include "core/world/soup.hpp"
#include "core/world/symmetry.hpp"

namespace chromalife {
namespace {

/// The cells of a box in one channel.
struct BoxOfCells {
    BoxOfCells(Engine& engine, int channel, const Box& where) : box(where), states(where.size.cells()) {
        engine.read_cells(channel, box, states);
    }

    [[nodiscard]] std::uint8_t at(Point cell) const { return states[box.offset_of(cell)]; }

    Box box;
    std::vector<std::uint8_t> states;
};

/// The pieces are squares and not rows, since a quarter turn would make a row a column.
template <typename Visit>
void for_each_piece(const Box& area, Index side, Visit visit) {
    const Index layers = std::max<Index>(1, side * side / (area.size.width * area.size.height));
    const Size counts{ceil_div(area.size.width, side), ceil_div(area.size.height, side),
                      ceil_div(area.size.depth, layers)};
    for_each_cell(whole(counts), [&](Point piece) {
        visit(intersection(
            area, moved({{piece.x * side, piece.y * side, piece.z * layers}, {side, side, layers}}, area.origin)));
    });
}

constexpr Index piece_side = 1024;

void scatter_states(Engine& engine, int channel, const Box& area) {
    const World& world = engine.world();
    for (const Box& piece : chunks(area)) {
        BoxOfCells cells(engine, channel, piece);
        for_each_cell(piece, [&](Point cell) {
            std::uint8_t& state = cells.states[piece.offset_of(cell)];
            state = state == 0 ? 0 : drawn_state(world.seed, channel, cell, world.rules[channel].states);
        });
        engine.place_cells(channel, piece, cells.states);
    }
}

/// Each block takes the state of its first cell.
void coarsen(Engine& engine, const Box& area, Index scale) {
    for_each_piece(area, round_up(piece_side, scale), [&](const Box& piece) {
        for (int channel = 0; channel < channel_count; ++channel) {
            BoxOfCells cells(engine, channel, piece);
            const Index width = piece.size.width;
            for (Index y = 0; y < piece.size.height; ++y) {
                std::uint8_t* const row = &cells.states[y * width];
                for (Index x = 0; x < width; x += scale) {
                    std::fill_n(row + x, std::min(scale, width - x), row[x - y % scale * width]);
                }
            }
            engine.place_cells(channel, piece, cells.states);
        }
    });
}

/// Each cell takes the state of its last image under the symmetry, which never changes, so any order of pieces works.
void repeat_last_images(Engine& engine, const Box& piece, std::span<const Isometry> isometries) {
    const Box world = whole(engine.world().size);
    std::vector<Point> lasts;
    lasts.reserve(piece.size.cells());
    for_each_cell(piece, [&](Point cell) { lasts.push_back(last_image(isometries, cell, world)); });

    for (int channel = 0; channel < channel_count; ++channel) {
        const BoxOfCells before(engine, channel, piece);
        std::vector<std::uint8_t> states = before.states;
        for (const Isometry& isometry : isometries.subspan(1)) {
            const Box image = intersection(isometry(piece), world);
            if (image.empty() || image.end().y <= piece.origin.y) {
                continue;
            }
            const BoxOfCells source(engine, channel, image);
            for (std::size_t i = 0; i < lasts.size(); ++i) {
                states[i] = image.contains(lasts[i]) ? source.at(lasts[i]) : states[i];
            }
        }
        if (states != before.states) {
            engine.place_cells(channel, piece, states);
        }
    }
}

} // namespace

void shape_soup(Engine& engine) {
    const World& world = engine.world();
    if (world.soup.density == 0) {
        return;
    }
    const Box sown = SoupRecipe(world, 0).box;
    for (int channel = 0; channel < channel_count; ++channel) {
        if (const Rule& rule = world.rules[channel];
            (rule.is_table() || rule.is_program()) && rule.states > 2 && !rule.has_marks()) {
            scatter_states(engine, channel, sown);
        }
    }
    if (world.scale > 1) {
        coarsen(engine, sown, world.scale);
    }
    if (world.symmetry != Symmetry::none) {
        const std::vector<Isometry> isometries = isometries_of(world);
        Box area = sown;
        for (const Isometry& isometry : isometries) {
            area = box_around(area, intersection(isometry(sown), whole(world.size)));
        }
        for_each_piece(area, piece_side, [&](const Box& piece) { repeat_last_images(engine, piece, isometries); });
    }
}

} // namespace chromalife
