#include "engine/cells/lenia_gpu/tile_engine.hpp"

#include "core/world/levels.hpp"
#include "engine/cells/gpu/trail_tiles.hpp"
#include "engine/cells/lenia_gpu/shaders.hpp"
#include "engine/cells/packed/plan.hpp"

#include <map>

namespace chromalife::lenia_gpu {
namespace {

Index tile_side(const EngineOptions& options) {
    // With its margins it is within any device's limits, and its trails take under a gigabyte.
    constexpr Index longest = 8192;
    return std::min(options.tile.value_or(4096), longest);
}

} // namespace

double TileEngine::bytes_needed(const World& world, const EngineOptions& options) {
    // With room for compiled shaders, a frame and its image, and the driver's own needs.
    return Tiling(world.size, tile_side(options)).bytes_needed(world.has_trails()) + (192 << 20);
}

TileEngine::TileEngine(const World& world, const EngineOptions& options, const gl::Device& device)
    : Engine(world), device_(device), tiling_(world.size, tile_side(options)), sleeps_(options.sleeps()),
      queue_(device, options.progress) {
    offers_ = {.trails = this, .device_images = this, .device_planes = this};
    require_memory(
        world, [&](const World& one) { return bytes_needed(one, options); }, options.share_of(device.free_bytes()));
    for (Index tile = 0; tile < tiling_.count(); ++tile) {
        tiles_.emplace_back(tiling_.box(tile), world.has_trails());
    }
    std::vector<float> table(max_states);
    for (int level = 0; level < max_states; ++level) {
        table[level] = brightness(level, world.full_level());
    }
    brightness_.assign(table, GL_STATIC_DRAW);
    adopt_rules();
    adopt_rates();
    sow();
}

void TileEngine::adopt_rules() {
    step_.reset();
    program_step_.reset();
    if (world().has_programs()) {
        program_step_.emplace(world(), tiling_, device_, queue_);
    } else {
        step_.emplace(world(), tiling_, programs_, queue_);
    }
}

void TileEngine::adopt_rates() {
    for (Tile& tile : tiles_) {
        tile.is_disturbed = true; // A trail that had come to rest may move again.
        if (world().stencils.mask && world().stencils.mask != uploaded_mask_) {
            tile.upload_mask(*world().stencils.mask);
        }
    }
    uploaded_mask_ = world().stencils.mask;
}

void TileEngine::sow() {
    std::vector<std::uint8_t> levels;
    for (const Tile& tile : tiles_) {
        for (const Box& box : chunks(tile.box)) {
            levels.resize(box.size.cells());
            for (int channel = 0; channel < channel_count; ++channel) {
                fill_with_soup(world(), channel, box, levels);
                place_cells(channel, box, levels);
            }
        }
    }
    census_.cancel();
}

void TileEngine::advance(std::int64_t generations) {
    brightness_.bind_storage(1);
    for (std::int64_t i = 0; i < generations; ++i) {
        for (Tile& tile : tiles_) {
            tile.is_disturbed = tile.is_disturbed || !sleeps_;
            blocks_due_ += step_ ? static_cast<double>(channel_count * tile.blocks().cells()) : 0;
        }
        step_ ? step_->run(world(), tiles_, tick_++, blocks_stepped_)
              : program_step_->run(tiles_, tick_++, generation());
        count_generations(1);
        rain();
    }
}

void TileEngine::rain() {
    // By tile, and merged by texel so that no two invocations write the same one.
    std::map<Index, std::map<std::array<Index, 3>, std::uint32_t>> wet;
    for_each_sown_splash(world(), generation(), [&](const Splash& splash, std::uint32_t level) {
        auto& texels = wet[tiling_.touching({splash.first, {1, 1}}).front()];
        for_each_wet_cell(splash, [&](Point cell) {
            texels[{round_down(cell.x, texel_cells), cell.y, splash.channel}] |= level << 8 * (cell.x % texel_cells);
        });
    });
    // OpenGL 4.3 promises storage blocks of 16 MiB.
    constexpr std::size_t most_entries = 1 << 20;
    for (const auto& [index, texels] : wet) {
        const Tile& tile = tiles_[index];
        tile.levels.bind_image(0, GL_READ_WRITE);
        if (world().has_trails()) {
            tile.trails.bind_image(1, GL_READ_WRITE);
        }
        for (auto next = texels.begin(); next != texels.end();) {
            std::vector<glm::ivec4> entries;
            for (; next != texels.end() && entries.size() < most_entries; ++next) {
                const auto [x, y, channel] = next->first;
                entries.emplace_back(gl::ivec(x - tile.box.origin.x, y - tile.box.origin.y, channel), next->second);
            }
            splashes_.assign(entries, GL_STREAM_DRAW);
            splashes_.bind_storage(2);
            queue_.dispatch(tile.bind(programs_.use(shader_for("lenia_rain.comp", world().trail)), tick_),
                            gl::ivec(std::ssize(entries), 1, 1), 4);
        }
    }
}

void TileEngine::read_cells(int channel, const Box& box, std::span<std::uint8_t> states) {
    std::ranges::for_each(tiling_.touching(box), [&](Index tile) { tiles_[tile].load(channel, box, states); });
}

void TileEngine::get_trails(int channel, const Box& box, std::span<float> trails) {
    std::ranges::for_each(tiling_.touching(box), [&](Index tile) { tiles_[tile].load(channel, box, trails); });
}

void TileEngine::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    std::ranges::for_each(tiling_.touching(box), [&](Index tile) { tiles_[tile].store(channel, box, states); });
}

void TileEngine::put_trails(int channel, const Box& box, std::span<const float> trails) {
    std::ranges::for_each(tiling_.touching(box), [&](Index tile) { tiles_[tile].store(channel, box, trails); });
}

void TileEngine::count_cells() {
    for (Index index = 0; index < tiling_.count(); ++index) {
        constexpr Index rows_each = 32;
        const Tile& tile = tiles_[index];
        tile.levels.bind_sampler(0);
        queue_.dispatch(
            tile.bind(programs_.use({"lenia_census.comp", {}}), tick_).set("first_count", index * channel_count),
            gl::ivec(ceil_div(tile.box.size.width, texel_cells), ceil_div(tile.box.size.height, rows_each),
                     channel_count),
            rows_each);
    }
}

std::optional<TileEngine::Exposed> TileEngine::expose(const Box& box) {
    const std::vector<Index> touched = tiling_.touching(box);
    if (!world().has_trails() || touched.size() != 1) {
        return std::nullopt;
    }
    const Tile& tile = tiles_[touched.front()];
    queue_.publish();
    return Exposed{&tile.trails, 0, tile.box.origin};
}

void TileEngine::gather(const Sampling& sampling, const gl::Texture& image, int highlight) {
    gather_bytes(sampling, image, world().trail, highlight, glm::uvec3(1));
}

void TileEngine::gather_trails(const Box& box, const gl::Texture& image) {
    for (const Index index : tiling_.touching(box)) {
        gpu::gather_trails_of_tile(queue_, programs_, tiles_[index].trails, tiles_[index].box, box, image);
    }
    queue_.publish();
}

void TileEngine::gather_states(const Sampling& sampling, const StateInks& inks, const gl::Texture& image) {
    // The ink of a level is that level in its own channel, or nothing if the channel is hidden.
    const auto is_shown = [&](int channel) {
        return inks.of_states[channel][world().full_level()].color[channel] != 0;
    };
    gather_bytes(sampling, image, TrailMode::off, 0, {is_shown(0), is_shown(1), is_shown(2)});
}

std::vector<DevicePlane> TileEngine::planes() {
    using enum DevicePlane::Kind;
    std::vector<DevicePlane> all;
    for (const Tile& tile : tiles_) {
        for (int channel = 0; channel < channel_count; ++channel) {
            all.push_back({levels, channel, tile.box, &tile.levels, {margin / texel_cells, margin, channel}});
            if (world().has_trails()) {
                all.push_back({trails, channel, tile.box, &tile.trails, {0, 0, channel}});
            }
        }
    }
    return all;
}

void TileEngine::note_planes_written() {
    std::ranges::for_each(tiles_, [](Tile& tile) { tile.is_disturbed = true; });
    revise();
}

void TileEngine::gather_bytes(const Sampling& sampling, const gl::Texture& image, TrailMode mode, int highlight,
                              glm::uvec3 shown) {
    image.bind_image(0, GL_WRITE_ONLY);
    for (const Index index : tiling_.touching(sampling.box)) {
        const Tile& tile = tiles_[index];
        const Sampling part{intersection(tile.box, sampling.box), sampling.factor};
        tile.levels.bind_sampler(0);
        if (mode != TrailMode::off) {
            tile.trails.bind_sampler(1);
        }
        queue_.dispatch(programs_.use(shader_for("lenia_gather.comp", mode))
                            .set("highlight", highlight)
                            .set("shown", shown)
                            .set("full_level", world().full_level())
                            .set("factor", sampling.factor)
                            .set("first_cell", ivec(part.box.origin) - ivec(tile.box.origin))
                            .set("end_cell", ivec(part.box.end()) - ivec(tile.box.origin))
                            .set("first_block", (ivec(part.box.origin) - ivec(sampling.box.origin)) /
                                                    static_cast<int>(sampling.factor)),
                        {ivec(part.blocks()), 1}, 1 + sampling.factor * sampling.factor);
    }
    queue_.publish();
}

} // namespace chromalife::lenia_gpu
