#include "simulation/scene/stencil_fitting.hpp"

#include "core/base/text.hpp"
#include "core/world/stencils.hpp"
#include "core/world/support.hpp"
#include "formats/packed_text.hpp"
#include "formats/video/video_file.hpp"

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
    // What each kind needs of a color.
    constexpr std::array<Rgb (*)(Rgb), stencil_kinds.size()> reducers{
        [](Rgb color) { return Mask::is_bright(color) ? Rgb{255, 255, 255} : Rgb{}; }, [](Rgb color) { return color; },
        [](Rgb color) {
            const std::uint8_t level = BrightnessMap::brightness_of(color);
            return Rgb{level, level, level};
        }};
    for (const StencilKind kind : stencil_kinds) {
        const auto index = static_cast<std::size_t>(kind);
        io::StencilSources::Source source = sources[kind];
        if (!source.video.empty()) {
            // A world that is too large for the stencil is refused before ffmpeg scales a frame to it.
            check_room_for(kind, world.size);
            stencils.videos.at(index) = io::open_video(source.video, kind, source.is_inverted, world.size);
            source.picture = stencils.videos.at(index)->frame_at(0);
            source.file = source.video;
        }
        if (source.picture) {
            set_stencil(stencils, kind, fit_to_store(source, world.size, reducers.at(index)), source.is_inverted,
                        world.size);
        }
    }
    return stencils;
}

} // namespace chromalife
