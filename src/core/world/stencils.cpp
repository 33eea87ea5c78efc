#include "core/world/stencils.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <bit>

namespace chromalife {
namespace {

/// A byte for each of 32 cells in a row.
using RunBytes = std::array<std::uint8_t, 32>;

/// One bit of each. A camera brings a million of them for each frame, so a multiplication gathers eight at once.
std::uint32_t bit_plane(const RunBytes& bytes, int bit) {
    static_assert(std::endian::native == std::endian::little);
    std::uint32_t plane = 0;
    for (int first = 0; const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 4>>(bytes)) {
        plane |= static_cast<std::uint32_t>((eight >> bit & 0x0101010101010101) * 0x0102040810204080 >> 56) << first;
        first += 8;
    }
    return plane;
}

/// Calls `visit(first, colors)` for each run of 32 cells that starts in the world.
void for_each_run(const Bitmap& picture, Size world, auto visit) {
    const Box area = picture.fitted_into(world);
    std::vector<Rgb> row(32 * ceil_div(world.width, 32));
    for (Index y = 0; y < world.height; ++y) {
        picture.read_row(area, y, row);
        for (Index x = 0; x < world.width; x += 32) {
            visit(Point{x, y}, std::span<const Rgb, 32>(&row[x], 32));
        }
    }
}

} // namespace

void check_room_for(StencilKind kind, Size world) {
    const auto index = static_cast<std::size_t>(kind);
    if (const Index most = std::array{Mask::most_cells, Emitter::most_cells, BrightnessMap::most_cells}.at(index);
        world.cells() > most) {
        throw InputError(
            fmt::format("--{} is for worlds of up to {} million cells, and this one is {}; give a smaller --size",
                        stencil_names.at(index), most / 1'000'000, to_string(world, 2)));
    }
}

Mask::Mask(std::shared_ptr<const Bitmap> source, bool inverts, Size world)
    : picture(std::move(source)), is_inverted(inverts), groups_(ceil_div(world.width, group_cells)) {
    check_room_for(StencilKind::mask, world);
    open_.resize(groups_ * world.height);
    for_each_run(*picture, world, [&](Point first, std::span<const Rgb, 32> colors) {
        RunBytes bright{};
        std::ranges::transform(colors, bright.begin(), is_bright);
        const std::uint32_t within = ~0U >> std::max<Index>(0, first.x + 32 - world.width);
        open_[first.y * groups_ + first.x / group_cells][first.x / 32 % 4] =
            (bit_plane(bright, 0) ^ (is_inverted ? ~0U : 0)) & within;
    });
}

Mask::Mask(const Mask& uncut, Layers rows)
    : picture(uncut.picture), is_inverted(uncut.is_inverted), groups_(uncut.groups_) {
    for (Index y = rows.first; y < rows.end(); ++y) {
        std::ranges::copy(uncut.row(wrapped(y, std::ssize(uncut.open_) / groups_)), std::back_inserter(open_));
    }
}

BrightnessMap::BrightnessMap(std::shared_ptr<const Bitmap> source, Size world)
    : picture(std::move(source)), size(world) {
    check_room_for(StencilKind::map, world);
    levels_.resize(world.cells());
    for_each_run(*picture, world, [&](Point first, std::span<const Rgb, 32> colors) {
        std::ranges::transform(colors.first(std::min<Index>(32, world.width - first.x)),
                               &levels_[whole(world).offset_of(first)], brightness_of);
    });
}

Emitter::Emitter(std::shared_ptr<const Bitmap> source, Size world)
    : picture(std::move(source)), runs_in_row_(ceil_div(world.width, 32)) {
    check_room_for(StencilKind::emit, world);
    for_each_run(*picture, world, [&](Point first, std::span<const Rgb, 32> colors) {
        for (int channel = 0; channel < channel_count; ++channel) {
            RunBytes levels{};
            std::ranges::transform(colors, levels.begin(), [=](const Rgb& color) { return color[channel]; });
            if (levels == RunBytes{}) {
                continue;
            }
            Run& run = runs_.emplace_back(Run{channel, first, ~0U, {}});
            for (int digit = 0; digit < 8; ++digit) {
                run.certain &= run.digits[digit] = bit_plane(levels, 7 - digit);
            }
            std::ranges::for_each(run.digits, [&](std::uint32_t& digits) { digits &= ~run.certain; });
        }
    });
}

void Emitter::for_each_splash(std::uint64_t seed, std::int64_t generation, const IsWanted& is_wanted,
                              const Land& land) const {
    for (const Run& run : runs_) {
        if (!is_wanted(run.channel, {run.first, {32, 1}})) {
            continue;
        }
        std::uint32_t alive = run.certain;
        // The cells whose random byte has yet to differ from their level.
        std::uint32_t open = std::ranges::max(run.digits) != 0 ? ~0U : 0;
        for (std::uint32_t half = 0; half < 2 && open != 0; ++half) {
            const PhiloxBlock random =
                philox({static_cast<std::uint32_t>(generation), static_cast<std::uint32_t>(generation >> 32),
                        static_cast<std::uint32_t>(run.first.y * runs_in_row_ + run.first.x / 32),
                        static_cast<std::uint32_t>(Stream::emitted) | run.channel << 8 | half},
                       seed);
            for (std::size_t word = 0; word < random.size(); ++word) {
                const std::uint32_t digit = run.digits[std::size_t{4} * half + word];
                alive |= open & digit & ~random[word];
                open &= ~(digit ^ random[word]);
            }
        }
        land({run.channel, run.first, alive});
    }
}

const Bitmap* picture_of(const Stencils& stencils, StencilKind kind) {
    const auto of = [](const auto& stencil) { return stencil ? stencil->picture.get() : nullptr; };
    return std::array{of(stencils.mask), of(stencils.emitter), of(stencils.map)}.at(static_cast<std::size_t>(kind));
}

void set_stencil(Stencils& stencils, StencilKind kind, std::shared_ptr<const Bitmap> picture, bool inverts_mask,
                 Size world) {
    switch (kind) {
    case StencilKind::mask:
        stencils.mask = std::make_shared<const Mask>(std::move(picture), inverts_mask, world);
        break;
    case StencilKind::emit:
        stencils.emitter = std::make_shared<const Emitter>(std::move(picture), world);
        break;
    case StencilKind::map:
        stencils.map = std::make_shared<const BrightnessMap>(std::move(picture), world);
        break;
    }
}

Stencils laid_over(const Stencils& upper, Stencils lower) {
    lower.mask = upper.mask ? upper.mask : lower.mask;
    lower.emitter = upper.emitter ? upper.emitter : lower.emitter;
    lower.map = upper.map ? upper.map : lower.map;
    return lower;
}

} // namespace chromalife
