#include "render/smooth_view.hpp"

namespace chromalife::render {

void SmoothView::find_contours(const FlatSource& source, const Box& cells, float terrace, gl::Format format) {
    const glm::ivec2 size = gl::ivec(cells.size.width + 2 * margin, cells.size.height + 2 * margin);
    // With some slack, since the cells in view vary as it moves.
    const glm::ivec2 room =
        glm::max(glm::ivec2(cells_.size()), gl::ivec(round_up(size.x + 2, 64), round_up(size.y + 2, 64)));
    ensure_texture(cells_, "smooth cells", format, {room, 1});
    ensure_texture(spare_, "smooth cells", format, {room, 1});
    ensure_texture(contours_, "contours", format, {room, 3});
    // A pass reads `unknown` cells to each side, so it leaves a border of that width out of its result.
    const auto draw_into = [&](const gl::Texture& target, const gl::Texture& from, glm::ivec2 unknown) {
        from.bind_sampler(0);
        const gl::ScopedFramebuffer scope(GL_DRAW_FRAMEBUFFER, target, 0, target.size().z);
        pass_.draw(size, unknown, size - 2 * unknown);
    };
    programs_.use(for_source("smooth_copy.frag", source.kind))
        .set("first_layer", source.first_layer)
        .set("base", gl::ivec(cells.origin.x - source.origin.x, cells.origin.y - source.origin.y))
        .set("margin", margin)
        .set("box_size", gl::ivec(cells.size.width, cells.size.height));
    draw_into(cells_, *source.texture, {0, 0});
    if (terrace > 0) {
        gl::Uniforms& uniforms =
            programs_.use({"smooth_terraces.frag", {}}).set("tolerance", std::clamp(2 * terrace, 0.02F, 0.25F));
        uniforms.set("axis", glm::ivec2(1, 0));
        draw_into(spare_, cells_, {2, 0});
        uniforms.set("axis", glm::ivec2(0, 1));
        draw_into(cells_, spare_, {2, 2});
    }
    programs_.use({"smooth_contours.frag", {}});
    draw_into(contours_, cells_, {3, 3});
}

void SmoothView::draw(const FlatSource& source, const Box& cells, const Placement& placement, const Palette& palette,
                      float terrace, Surface surface) {
    find_contours(source, cells, terrace, format_of(surface));
    const Position corner = placement.cell_at({0, 0});
    const Position down = drawn_from(placement.lattice, {0, 1 / placement.zoom});
    contours_.bind_sampler(0);
    with_flat_palette(programs_.use(for_surface({"smooth.frag", {}}, surface)), palette)
        .set("margin", margin)
        .set("frame_corner",
             glm::vec2(corner.x - static_cast<double>(cells.origin.x), corner.y - static_cast<double>(cells.origin.y)))
        .set("world_end", glm::vec2(cells.size.width, cells.size.height))
        .set("pixel_steps", glm::vec3(1 / placement.zoom, down.x, down.y))
        .set("frame_height", static_cast<float>(placement.frame.height));
    pass_.draw(gl::ivec(placement.frame.width, placement.frame.height));
}

} // namespace chromalife::render
