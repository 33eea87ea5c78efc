#pragma once

#include "core/world/bitmap.hpp"
#include "core/world/rain.hpp"
#include "core/world/soup.hpp"

#include <filesystem>
#include <memory>
#include <span>

/// Pictures that act on a flat, bounded world in every generation. docs/reference/film.md and
/// docs/internals/generator.md define them, for good.
namespace chromalife {

/// Cells live only where it is open.
class Mask {
public:
    static constexpr Index most_cells = Index{1} << 28;

    Mask(std::shared_ptr<const Bitmap> source, bool inverts, Size world);
    /// For a slab.
    Mask(const Mask& uncut, Layers rows);

    [[nodiscard]] static bool is_bright(Rgb color) { return (color[0] | color[1] | color[2]) >= 128; }

    /// What it was made from. It is open where that is bright, or if it is inverted everywhere else.
    const std::shared_ptr<const Bitmap> picture;
    const bool is_inverted;

    /// The 32 cells from an x that is a multiple of 32. None beyond the world is open.
    [[nodiscard]] std::uint32_t open_cells(Point first) const {
        return row(first.y)[first.x / group_cells][first.x / 32 % 4];
    }
    [[nodiscard]] bool is_open(Point cell) const { return (open_cells(cell) >> cell.x % 32 & 1) != 0; }
    [[nodiscard]] std::span<const CellGroup> row(Index y) const {
        return std::span(open_).subspan(y * groups_, groups_);
    }

private:
    Index groups_;
    std::vector<CellGroup> open_;
};

/// What a rule program reads as `map`.
class BrightnessMap {
public:
    static constexpr Index most_cells = Index{1} << 28;

    BrightnessMap(std::shared_ptr<const Bitmap> source, Size world);

    [[nodiscard]] static std::uint8_t brightness_of(Rgb color) { return std::ranges::max(color); }

    const std::shared_ptr<const Bitmap> picture;
    const Size size;

    /// It is 0 outside the world.
    [[nodiscard]] std::uint8_t at(Point cell) const {
        return whole(size).contains(cell) ? levels_[whole(size).offset_of(cell)] : 0;
    }
    /// Row by row.
    [[nodiscard]] std::span<const std::uint8_t> levels() const { return levels_; }

private:
    std::vector<std::uint8_t> levels_;
};

/// Keeps bringing cells to life: in each channel, the more often the brighter it is there.
class Emitter {
public:
    static constexpr Index most_cells = Index{1} << 26;

    Emitter(std::shared_ptr<const Bitmap> source, Size world);

    const std::shared_ptr<const Bitmap> picture;

    /// As chromalife::for_each_splash().
    void for_each_splash(std::uint64_t seed, std::int64_t generation, const IsWanted& is_wanted,
                         const Land& land) const;

private:
    /// 32 cells of a channel that are not all black.
    struct Run {
        int channel;
        Point first;
        /// Those of level 255.
        std::uint32_t certain;
        /// The binary digits of the others' levels, the highest first.
        std::array<std::uint32_t, 8> digits;
    };

    Index runs_in_row_;
    std::vector<Run> runs_;
};

/// A video that takes the place of a stencil's picture. It starts again when it ends.
class StencilVideo {
public:
    StencilVideo(std::filesystem::path the_file, bool inverts) : file(std::move(the_file)), is_inverted(inverts) {}
    StencilVideo(const StencilVideo&) = delete;
    StencilVideo& operator=(const StencilVideo&) = delete;
    virtual ~StencilVideo() = default;

    const std::filesystem::path file;
    const bool is_inverted;

    /// The same object for as long as the picture stays. Before time 0 it is the first. Throws an InputError if the
    /// file can no longer be read.
    [[nodiscard]] virtual std::shared_ptr<const Bitmap> frame_at(double seconds) = 0;
};

/// Throws an InputError if a world has too many cells for such a stencil.
void check_room_for(StencilKind kind, Size world);
/// Null if there is no such stencil.
[[nodiscard]] const Bitmap* picture_of(const Stencils& stencils, StencilKind kind);
/// An emitter or a map is inverted by its picture alone.
void set_stencil(Stencils& stencils, StencilKind kind, std::shared_ptr<const Bitmap> picture, bool inverts_mask,
                 Size world);
/// Each of `upper`, and where that has none, the one of `lower`.
[[nodiscard]] Stencils laid_over(const Stencils& upper, Stencils lower);

} // namespace chromalife
