#include "simulation/scene/stencil_fitting.hpp"

#include "core/base/text.hpp"
#include "core/world/stencils.hpp"
#include "core/world/support.hpp"
#include "formats/packed_text.hpp"

#include <fmt/format.h>

namespace chromalife {
namespace {

/// A picture goes into all that is saved, so one that is finer than the world keeps only what `reduce` makes of each
/// cell's color.
std::shared_ptr<const Bitmap> fit_to_store(const io::StencilSources::Source& source, Size world, Rgb (*reduce)(Rgb)) {
    if (source.file.empty()) {
        return source.picture;
    }
    std::shared_ptr<const Bitmap> picture = source.picture;
    if (const Box area = picture->fitted_into(world); area.size.cells() <= picture->size.cells()) {
        Bitmap reduced{area.size, {}};
        reduced.pixels.reserve(area.size.cells());
        for_each_cell(area, [&](Point cell) { reduced.pixels.push_back(reduce(picture->color_at(area, cell))); });
        picture = std::make_shared<const Bitmap>(std::move(reduced));
    }
    if (io::packed_picture(*picture).size() > io::max_stored_picture_bytes) {
        throw InputError(
            fmt::format("{} would take over {} in each file that is saved; scale it down, or give a smaller --size",
                        source.file.string(), format_bytes(io::max_stored_picture_bytes)));
    }
    return picture;
}

} // namespace

Stencils fit_stencils(const io::StencilSources& sources, const World& world) {
    Stencils stencils;
    if (!sources.empty()) {
        check_suits(world, Way::stencils);
    }
    if (sources.mask.picture) {
        const auto black_or_white = [](Rgb color) { return Mask::is_bright(color) ? Rgb{255, 255, 255} : Rgb{}; };
        stencils.mask = std::make_shared<const Mask>(fit_to_store(sources.mask, world.size, black_or_white),
                                                     sources.mask.is_inverted, world.size);
    }
    if (sources.emit.picture) {
        stencils.emitter = std::make_shared<const Emitter>(
            fit_to_store(sources.emit, world.size, [](Rgb color) { return color; }), world.size);
    }
    if (sources.map.picture) {
        const auto gray = [](Rgb color) {
            const std::uint8_t level = BrightnessMap::brightness_of(color);
            return Rgb{level, level, level};
        };
        stencils.map = std::make_shared<const BrightnessMap>(fit_to_store(sources.map, world.size, gray), world.size);
    }
    return stencils;
}

} // namespace chromalife
