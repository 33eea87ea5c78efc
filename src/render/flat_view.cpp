#include "render/flat_view.hpp"

#include "core/world/extent.hpp"
#include "core/world/soup.hpp"

#include <cmath>

namespace chromalife::render {

Sampling flat_sampling(const Placement& placement, Engine& engine, Index z, Index margin) {
    const bool is_unbounded = engine.unbounded() != nullptr;
    Index factor = 1;
    while (factor < (is_unbounded ? max_coordinate : group_cells) &&
           2 * static_cast<double>(factor) * placement.zoom <= 1) {
        factor *= 2;
    }
    // In blocks this large, the mean color of a lone glider would be too dark to see.
    if (is_unbounded && factor >= 4) {
        const Box cells = moved(placement.visible(engine.bounds(), z), {0, -1});
        return {.box = moved(cells_of_squares(squares_touching(cells, factor), factor), {0, 1}),
                .factor = factor,
                .is_far = true};
    }
    const Box extent = extent_of(engine.world());
    const Box seen = placement.visible(extent, z);
    if (seen.empty()) {
        return {{}, factor};
    }
    const Box visible = widened(seen, {margin, margin});
    return {intersection(moved(cells_of_squares(squares_touching(visible, factor), factor), {0, 0, z}), extent),
            factor};
}

gl::Shader for_source(const char* file, FlatSource::Kind kind) {
    return {file, {{std::array{"TRAILS", "CELLS", "IMAGE"}[static_cast<int>(kind)], ""}}};
}

gl::Uniforms& with_flat_palette(gl::Uniforms& uniforms, const Palette& palette) {
    if (palette.shows_states) { // Any color but the background's is opaque.
        return with_palette(uniforms, {}).set("outside", shares_of(palette.background)).set("hiding", glm::vec3(16));
    }
    return with_palette(uniforms, palette)
        .set("outside", glm::vec3(0))
        .set("hiding", glm::vec3(!palette.hides(0), !palette.hides(1), !palette.hides(2)));
}

gl::Shader flat_shader(FlatSource::Kind kind, bool crisp, bool is_far, Lattice lattice) {
    gl::Shader shader = for_source("flat.frag", kind);
    shader = lattice == Lattice::hexagonal ? shader.with("HEXAGONS", "") : shader;
    return crisp || is_far ? shader.with(crisp ? "CRISP" : "FAR", "") : shader;
}

void FlatView::draw(const FlatSource& source, const Sampling& sampling, const Placement& placement,
                    const Palette& palette, Surface surface) {
    const auto factor = static_cast<double>(sampling.factor);
    const Box& box = sampling.box;
    const Position corner = placement.cell_at({0, 0});
    const auto blocks = [&](double x, double y) { return glm::vec2(glm::dvec2(x, y) / factor); };
    // Under four pixels a cell, cells of uneven widths would show as stripes.
    const bool is_square = placement.lattice == Lattice::square;
    const bool crisp =
        !placement.slip && (placement.zoom >= 4 || (is_square && placement.zoom == std::floor(placement.zoom)));

    source.texture->bind_sampler(0);
    with_flat_palette(
        programs_.use(for_surface(flat_shader(source.kind, crisp, sampling.is_far, placement.lattice), surface)),
        palette)
        .set("first_layer", source.first_layer)
        .set("base", gl::ivec((box.origin.x - source.origin.x) / sampling.factor,
                              (box.origin.y - source.origin.y) / sampling.factor))
        .set("frame_corner",
             blocks(corner.x - static_cast<double>(box.origin.x), corner.y - static_cast<double>(box.origin.y)))
        .set("pixel_side", static_cast<float>(1 / (placement.zoom * factor)))
        .set("world_end", blocks(static_cast<double>(box.size.width), static_cast<double>(box.size.height)))
        .set("frame_height", static_cast<float>(placement.frame.height));

    // Only the world's own pixels are shaded. OpenGL's rows run upward.
    const Position first = placement.pixel_at({static_cast<double>(box.origin.x), static_cast<double>(box.origin.y)});
    const Size pixels{std::llround(static_cast<double>(box.size.width) * placement.zoom) + 4,
                      std::llround(static_cast<double>(box.size.height) * placement.zoom) + 4};
    const Point bottom_left{std::llround(first.x) - 2,
                            placement.frame.height - std::llround(first.y) + 2 - pixels.height};
    const Box frame = whole({placement.frame.width, placement.frame.height});
    const Box shaded = !is_square && !box.empty() ? frame : intersection(frame, {bottom_left, pixels});
    if (shaded != frame) {
        clear_to(palette.background, surface);
    }
    draw_within(pass_, frame.size, shaded);
}

} // namespace chromalife::render
