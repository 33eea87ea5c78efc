#include "cli/check/difference.hpp"

#include "engine/device_images.hpp"
#include "system/gl/texture.hpp"

#include <fmt/format.h>

#include <bit>

namespace chromalife::check {
namespace {

std::string to_string(Color color) {
    return fmt::format("{},{},{},{}", color.levels[0], color.levels[1], color.levels[2], color.occupied);
}

std::string to_string(auto number) {
    return fmt::to_string(+number);
}

/// Calls `read(engine, values)` on both.
template <typename Value>
std::string compare(std::string_view what, Size size, Engine& actual, Engine& expected, auto read) {
    std::vector<Value> got(size.cells());
    std::vector<Value> wanted(size.cells());
    read(actual, got);
    read(expected, wanted);
    const auto bits = [](Value value) { return std::bit_cast<std::array<std::byte, sizeof(Value)>>(value); };
    const Index at = std::ranges::mismatch(got, wanted, {}, bits, bits).in1 - got.begin();
    if (at == size.cells()) {
        return "";
    }
    return fmt::format("{} at {},{},{} is {}, not {}", what, at % size.width, at / size.width % size.height,
                       at / size.width / size.height, to_string(got[at]), to_string(wanted[at]));
}

/// Reads the colors by the same path as a view does.
void read_colors(Engine& engine, const Sampling& sampling, std::span<Color> colors) {
    DeviceImages* const images = engine.device_images();
    if (images == nullptr) {
        engine.read_colors(sampling, colors);
        return;
    }
    const Size blocks = sampling.blocks();
    const glm::ivec3 size = gl::ivec(blocks.width, blocks.height, blocks.depth);
    const gl::Texture image("checked colors", gl::rgba8, size, sampling.volume ? GL_TEXTURE_3D : GL_TEXTURE_2D_ARRAY);
    images->gather(sampling, image, 0);
    for (int layer = 0; layer < size.z; ++layer) {
        image.read({0, 0, layer}, size, &colors[whole(blocks).offset_of({0, 0, layer})]);
    }
}

/// Four floats for each cell of a flat world, by the way that a picture of 16 bits would take.
void read_fine_colors(Engine& engine, std::span<float> colors) {
    const Box all = whole(engine.world().size);
    if (DeviceImages* const images = engine.device_images()) {
        const gl::Texture image("checked trails", gl::rgba32f, gl::ivec(all.size.width, all.size.height, 1));
        images->gather_trails(all, image);
        image.read({0, 0, 0}, image.size(), colors.data());
        return;
    }
    std::vector<float> trails(all.size.cells());
    for (int channel = 0; channel < channel_count; ++channel) {
        engine.read_trails(channel, all, trails);
        for (std::size_t cell = 0; cell < trails.size(); ++cell) {
            colors[4 * cell + channel] = trails[cell];
        }
    }
}

} // namespace

std::string first_difference(Engine& actual, Engine& expected) {
    const World& world = expected.world();
    if (actual.world().size != world.size || actual.generation() != expected.generation()) {
        return "the size or the generation differs";
    }
    const Box all = whole(world.size);
    std::string difference;
    for (int channel = 0; channel < channel_count && difference.empty(); ++channel) {
        difference =
            compare<std::uint8_t>(fmt::format("the {} cell", channel_names[channel]), all.size, actual, expected,
                                  [&](Engine& engine, auto& states) { engine.read_cells(channel, all, states); });
        if (difference.empty() && world.has_trails()) {
            difference =
                compare<float>(fmt::format("the {} trail", channel_names[channel]), all.size, actual, expected,
                               [&](Engine& engine, auto& trails) { engine.read_trails(channel, all, trails); });
        }
    }
    return difference;
}

std::string first_color_difference(Engine& actual, Engine& expected) {
    const World& world = expected.world();
    const bool is_volume = world.dimensions() == 3;
    std::string difference;
    // From the widest, so that the fold that sums blocks still has generations to apply.
    for (Index factor = is_volume ? 8 : 128; factor > 0 && difference.empty(); factor /= 2) {
        const Sampling sampling{whole(world.size), factor, is_volume};
        difference =
            compare<Color>(fmt::format("in blocks of {}, the color", factor), sampling.blocks(), actual, expected,
                           [&](Engine& engine, auto& colors) { read_colors(engine, sampling, colors); });
    }
    if (difference.empty() && !is_volume && world.has_trails() && actual.device_images() != nullptr) {
        difference = compare<float>("the level for 16 bits", {4 * world.size.width, world.size.height}, actual,
                                    expected, [](Engine& engine, auto& colors) { read_fine_colors(engine, colors); });
    }
    return difference;
}

} // namespace chromalife::check
