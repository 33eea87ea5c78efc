#include "core/world/stencils.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

void check_cell_count(std::string_view flag, Size world, Index most) {
    if (world.cells() > most) {
        throw InputError(
            fmt::format("{} is for worlds of up to {} million cells, and this one is {}; give a smaller --size", flag,
                        most / 1'000'000, to_string(world, 2)));
    }
}

} // namespace

Mask::Mask(std::shared_ptr<const Bitmap> source, bool inverts, Size world)
    : picture(std::move(source)), is_inverted(inverts), groups_(ceil_div(world.width, group_cells)) {
    check_cell_count("--mask", world, most_cells);
    open_.resize(groups_ * world.height);
    const Box area = picture->fitted_into(world);
    for_each_cell(whole(world), [&](Point cell) {
        const bool is_lit = area.contains(cell) && is_bright(picture->color_at(area, cell));
        open_[cell.y * groups_ + cell.x / group_cells][cell.x / 32 % 4] |= (is_lit != is_inverted ? 1U : 0U)
                                                                           << cell.x % 32;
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
    check_cell_count("--map", world, most_cells);
    levels_.resize(world.cells());
    const Box area = picture->fitted_into(world);
    for_each_cell(area, [&](Point cell) {
        levels_[whole(world).offset_of(cell)] = brightness_of(picture->color_at(area, cell));
    });
}

Emitter::Emitter(std::shared_ptr<const Bitmap> source, Size world)
    : picture(std::move(source)), runs_in_row_(ceil_div(world.width, 32)) {
    check_cell_count("--emit", world, most_cells);
    const Box area = picture->fitted_into(world);
    for_each_row(area, [&](Point row) {
        for (Index first = round_down(row.x, 32); first < area.end().x; first += 32) {
            PerChannel<Run> runs{};
            for_each_cell(intersection(area, {{first, row.y}, {32, 1}}), [&](Point cell) {
                const Rgb color = picture->color_at(area, cell);
                const std::uint32_t bit = 1U << cell.x % 32;
                for (int channel = 0; channel < channel_count; ++channel) {
                    runs[channel].certain |= color[channel] == 255 ? bit : 0;
                    for (int digit = 0; digit < 8 && color[channel] % 255 != 0; ++digit) {
                        runs[channel].digits[digit] |= (color[channel] << digit & 0x80) != 0 ? bit : 0;
                    }
                }
            });
            for (int channel = 0; channel < channel_count; ++channel) {
                if (const Run& run = runs[channel]; run.certain != 0 || std::ranges::max(run.digits) != 0) {
                    runs_.push_back({channel, {first, row.y}, run.certain, run.digits});
                }
            }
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

} // namespace chromalife
