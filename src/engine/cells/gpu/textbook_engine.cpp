#include "engine/cells/gpu/textbook_engine.hpp"

#include "core/world/stencils.hpp"
#include "core/world/support.hpp"
#include "engine/cells/gpu/shaders.hpp"
#include "engine/cells/packed/plan.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::gpu {
namespace {

template <typename Value>
using Texels = std::vector<std::array<Value, 4>>;

template <typename Value>
Texels<Value> read_texels(const gl::Texture& texture, const Box& box) {
    Texels<Value> texels(box.size.cells());
    texture.read(gl::ivec(box.origin.x, box.origin.y, 0), gl::ivec(box.size.width, box.size.height), texels.data());
    return texels;
}

template <typename Value>
void write_texels(gl::Texture& texture, const Box& box, const Texels<Value>& texels) {
    texture.write(gl::ivec(box.origin.x, box.origin.y, 0), gl::ivec(box.size.width, box.size.height, 1), texels.data());
}

template <typename Value>
void read_channel(const gl::Texture& texture, int channel, const Box& box, std::span<Value> values) {
    std::ranges::transform(read_texels<Value>(texture, box), values.begin(),
                           [=](const auto& texel) { return texel[channel]; });
}

template <typename Value>
void write_channel(gl::Texture& texture, int channel, const Box& box, std::span<const Value> values) {
    Texels<Value> texels = read_texels<Value>(texture, box);
    for (std::size_t i = 0; i < texels.size(); ++i) {
        texels[i][channel] = values[i];
    }
    write_texels(texture, box, texels);
}

glm::uvec3 count_bits(const World& world, Counts Totalistic::* counts) {
    glm::uvec3 bits(0);
    for (int channel = 0; channel < channel_count; ++channel) {
        for (int count = 0; count <= 8; ++count) {
            bits[channel] |= (world.rules[channel].counts().*counts).contains(count) ? 1U << count : 0;
        }
    }
    return bits;
}

} // namespace

double TextbookEngine::bytes_needed(const World& world) {
    return static_cast<double>(world.size.cells()) * (world.has_trails() ? 44 : 12) + (192 << 20);
}

TextbookEngine::TextbookEngine(const World& world, const gl::Device& device, ProgressSink progress)
    : Engine(world), queue_(device, std::move(progress)) {
    offers_.trails = this;
    // Drivers refuse a texture of 2 GiB.
    const Index most_cells = (Index{1} << 31) / (world.has_trails() ? 16 : 4) - 1;
    if (world.size.longest_side() > device.max_texture_side || world.size.cells() > most_cells) {
        throw InputError(fmt::format("the textbook engine keeps a world in one texture, of at most {} cells a side and "
                                     "{} in all; use --engine gpu",
                                     device.max_texture_side, most_cells));
    }
    require_memory(world, bytes_needed, device.free_bytes());
    adopt_rules();
    adopt_rates();
    const glm::ivec3 size = gl::ivec(world.size.width, world.size.height, 1);
    cells_ = gl::Texture("cells", gl::rgba8ui, size);
    next_cells_ = gl::Texture("cells", gl::rgba8ui, size);
    if (world.has_trails()) {
        trails_ = gl::Texture("trails", gl::rgba32f, size);
        next_trails_ = gl::Texture("trails", gl::rgba32f, size);
    }
    sow();
}

void TextbookEngine::adopt_rules() {
    check_suits(world(), Way::textbook);
}

void TextbookEngine::adopt_rates() {
    if (gl::Shader shader = textbook_shader(world()); shader != shader_) {
        program_.emplace(shader);
        shader_ = std::move(shader);
    }
    program_->use()
        .set("size", gl::ivec(world().size.width, world().size.height))
        .set("birth", count_bits(world(), &Totalistic::birth))
        .set("survival", count_bits(world(), &Totalistic::survival))
        .set("v1", world().v1)
        .set("v0", world().v0);
    if (shader_.defines.contains("RAIN") && rain_.name() == 0) {
        rain_ = gl::Texture("rain", gl::rgba8ui, gl::ivec(world().size.width, world().size.height, 1));
    }
}

void TextbookEngine::sow() {
    for (const Box& box : chunks(whole(world().size))) {
        Texels<std::uint8_t> cells(box.size.cells());
        Texels<float> trails(box.size.cells());
        for (int channel = 0; channel < channel_count; ++channel) {
            const SoupRecipe soup(world(), channel);
            CellGroup group{};
            for_each_cell(box, [&](Point cell) {
                group = cell.x % group_cells == 0 ? soup.group(cell) : group;
                if ((group[cell.x / 32 % 4] >> cell.x % 32 & 1) != 0) {
                    cells[box.offset_of(cell)][channel] = 1;
                    trails[box.offset_of(cell)][channel] = world().v1;
                }
            });
        }
        write_texels(cells_, box, cells);
        if (world().has_trails()) {
            write_texels(trails_, box, trails);
        }
    }
}

void TextbookEngine::upload_rain() {
    const Box grid = whole(world().size);
    Texels<std::uint8_t> wet(grid.size.cells());
    for_each_splash(world(), generation(), [&](const Splash& splash) {
        for_each_wet_cell(splash, [&](Point cell) { wet[grid.offset_of(cell)][splash.channel] = 1; });
    });
    if (const Mask* const mask = world().stencils.mask.get()) {
        for_each_cell(grid, [&](Point cell) { wet[grid.offset_of(cell)][3] = mask->is_open(cell) ? 0 : 1; });
    }
    write_texels(rain_, grid, wet);
    rain_.bind_image(4, GL_READ_ONLY);
}

void TextbookEngine::advance(std::int64_t generations) {
    const Size size = world().size;
    program_->use();
    for (std::int64_t i = 0; i < generations; ++i) {
        count_generations(1);
        if (shader_.defines.contains("RAIN")) {
            upload_rain();
        }
        cells_.bind_image(0, GL_READ_ONLY);
        next_cells_.bind_image(1, GL_WRITE_ONLY);
        if (world().has_trails()) {
            trails_.bind_image(2, GL_READ_ONLY);
            next_trails_.bind_image(3, GL_WRITE_ONLY);
        }
        queue_.dispatch_groups(gl::ivec(ceil_div(size.width, 16), ceil_div(size.height, 16), 1), 3 * size.cells());
        std::swap(cells_, next_cells_);
        std::swap(trails_, next_trails_);
    }
}

void TextbookEngine::read_cells(int channel, const Box& box, std::span<std::uint8_t> states) {
    read_channel(cells_, channel, box, states);
}

void TextbookEngine::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    write_channel(cells_, channel, box, states);
}

void TextbookEngine::get_trails(int channel, const Box& box, std::span<float> trails) {
    read_channel(trails_, channel, box, trails);
}

void TextbookEngine::put_trails(int channel, const Box& box, std::span<const float> trails) {
    write_channel(trails_, channel, box, trails);
}

Population TextbookEngine::population() {
    Population population{};
    for (const Box& box : chunks(whole(world().size))) {
        for (const auto& texel : read_texels<std::uint8_t>(cells_, box)) {
            std::ranges::transform(population, texel, population.begin(), std::plus{});
        }
    }
    return population;
}

} // namespace chromalife::gpu
