#include "simulation/scene/first_cells.hpp"

#include "core/world/levels.hpp"
#include "core/world/stencils.hpp"
#include "engine/unbounded.hpp"
#include "simulation/scene/soup_shaping.hpp"

#include <fmt/format.h>

namespace chromalife {
namespace {

/// The pattern's channels must be empty where it goes.
void write_pattern(Engine& engine, const PlacedPattern& placed) {
    const io::Pattern& pattern = placed.pattern;
    const std::vector<Box> pieces = chunks(pattern.occupied);
    auto piece = pieces.begin();
    std::vector<std::uint8_t> states;
    const auto flush = [&] {
        if (states.empty()) {
            return;
        }
        for (const int channel : placed.channels) {
            engine.place_cells(channel, moved(*piece, placed.corner), states);
        }
        states.clear();
    };
    pattern.for_each_run([&](const io::Run& run) {
        for (; !piece->contains(run.first); ++piece) {
            flush();
        }
        states.resize(piece->size.cells());
        std::fill_n(&states[piece->offset_of(run.first)], run.length, static_cast<std::uint8_t>(run.state));
    });
    flush();
}

Moment moment_of_patterns(const ResolvedScene& scene) {
    Moment moment;
    for (const PlacedPattern& placed : scene.patterns) {
        std::shared_ptr<const CellTree> tree = placed.lies_as_its_tree ? placed.pattern.tree : nullptr;
        if (!tree) {
            CellTreeBuilder builder;
            placed.pattern.for_each_run([&](const io::Run& run) {
                builder.add(moved({run.first, {}}, placed.corner).origin, run.length, run.state);
            });
            tree = std::make_shared<const CellTree>(builder.finish());
        }
        std::ranges::for_each(placed.channels, [&](int channel) { moment.cells[channel] = tree; });
    }
    return moment;
}

/// Fits a picture into an empty flat world, keeping its proportions. Its colors become the trails, and the chances
/// of life, or levels. Returns whether any pixel is other than black.
bool write_image(Engine& engine, const io::Image& image, bool inverts) {
    const World& world = engine.world();
    Bitmap picture{image.size, image.decode()};
    if (inverts) {
        picture.invert();
    }
    const Box area = picture.fitted_into(world.size);
    std::array<Chance, 256> chances{};
    for (std::size_t level = 0; level < chances.size(); ++level) {
        chances[level] = chance_of(world.soup.density * static_cast<double>(level) / 255);
    }
    for (const Box& box : chunks(area)) {
        PerChannel<std::vector<std::uint8_t>> states;
        PerChannel<std::vector<float>> trails;
        for_each_cell(box, [&](Point cell) {
            const Rgb color = picture.color_at(area, cell);
            const Point block{cell.x / world.scale, cell.y / world.scale};
            for (int channel = 0; channel < channel_count; ++channel) {
                const std::uint8_t alive = drawn_alive(world.seed, channel, block, chances[color[channel]]) ? 1 : 0;
                states[channel].push_back(world.has_levels() ? rescaled(color[channel], 255, world.full_level())
                                                             : alive);
                trails[channel].push_back(static_cast<float>(color[channel]) / 255);
            }
        });
        for (int channel = 0; channel < channel_count; ++channel) {
            engine.write_cells(channel, box, states[channel]);
            if (world.has_trails()) {
                engine.write_trails(channel, box, trails[channel]);
            }
        }
    }
    return std::ranges::any_of(picture.pixels, [](Rgb color) { return color != Rgb{}; });
}

/// Clears the cells and trails that the mask closes.
void apply_mask(Engine& engine, const Mask& mask) {
    for (const Box& box : chunks(whole(engine.world().size))) {
        const auto clear = [&](auto values, int channel, auto read, auto write) {
            (engine.*read)(channel, box, values);
            for_each_cell(box, [&](Point cell) {
                if (!mask.is_open(cell)) {
                    values[box.offset_of(cell)] = 0;
                }
            });
            (engine.*write)(channel, box, values);
        };
        for (int channel = 0; channel < channel_count; ++channel) {
            clear(std::vector<std::uint8_t>(box.size.cells()), channel, &Engine::read_cells, &Engine::write_cells);
            if (engine.world().has_trails()) {
                clear(std::vector<float>(box.size.cells()), channel, &Engine::read_trails, &Engine::write_trails);
            }
        }
    }
}

std::string why_image_is_empty(const io::Image& image, bool has_light, const World& world) {
    std::string_view cause = "is too dark for any cell to have come alive at this --size and --density";
    if (!has_light) {
        cause = "is all black or transparent, and cells live where a picture is bright";
    } else if (world.soup.density == 0) {
        cause = "is used at --density 0";
    }
    return fmt::format("the world starts empty: {} {}", image.name, cause);
}

} // namespace

World world_to_sow(const ResolvedScene& scene) {
    const World& world = scene.settings.world;
    return !scene.patterns.empty() || scene.image || scene.checkpoint ? without_soup(world) : world;
}

io::TrailGaps write_first_cells(const ResolvedScene& scene, Engine& engine, std::vector<std::string>& notices,
                                const ProgressSink& progress) {
    shape_soup(engine);
    engine.change(scene.settings.world);
    if (engine.unbounded() == nullptr) {
        std::ranges::for_each(scene.patterns, [&](const PlacedPattern& placed) { write_pattern(engine, placed); });
    } else if (!scene.patterns.empty()) {
        engine.unbounded()->go_to(moment_of_patterns(scene));
    }
    if (!scene.patterns.empty() && scene.start != io::Start::empty() &&
        std::ranges::all_of(scene.patterns, [](const PlacedPattern& one) { return one.pattern.population == 0; })) {
        notices.push_back(
            fmt::format("the world starts empty: no live cell was found in {}", scene.patterns.front().pattern.name));
    }
    if (scene.image) {
        const bool has_light = write_image(engine, *scene.image, scene.inverts_image);
        if (engine.population() == Population{}) {
            notices.push_back(why_image_is_empty(*scene.image, has_light, engine.world()));
        }
    }
    io::TrailGaps gaps;
    if (const std::optional<io::Checkpoint>& checkpoint = scene.checkpoint) {
        engine.set_generation(checkpoint->header.generation);
        gaps = io::read_checkpoint_state(*checkpoint->rest, checkpoint->world(), &engine, progress);
    }
    if (const Mask* const mask = engine.world().stencils.mask.get(); mask != nullptr && scene.has_new_mask) {
        apply_mask(engine, *mask);
    }
    return gaps;
}

} // namespace chromalife
