#include "render/volume_view.hpp"

#include "render/inks.hpp"

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace chromalife::render {
namespace {

constexpr int brick_side = 8;
/// A plan's bands are a multiple of this many layers.
constexpr Index largest_factor = 8;
/// Rays are sent in strips of about this many, so that no submission runs into a driver's watchdog.
constexpr Index rays_per_submission = 1 << 19;

double pixel_side(Frame frame) {
    return 2 * std::tan(glm::radians(field_of_view) / 2) / static_cast<double>(std::min(frame.width, frame.height));
}

glm::mat3 camera_axes(const Camera& camera) {
    return glm::mat3_cast(glm::angleAxis(glm::radians(-camera.yaw), glm::dvec3(0, 1, 0)) *
                          glm::angleAxis(glm::radians(-camera.pitch), glm::dvec3(1, 0, 0)));
}

} // namespace

Sampling volume_sampling(const Camera& camera, Size world, Frame frame, Index max_side, Index max_voxels) {
    const double cells_per_pixel = pixel_side(frame) * camera.distance * static_cast<double>(world.longest_side());
    Sampling sampling{whole(world), 1, true};
    while (sampling.factor < largest_factor &&
           (static_cast<double>(sampling.factor) * 1.5 < cells_per_pixel || sampling.blocks().cells() > max_voxels ||
            sampling.blocks().longest_side() > max_side)) {
        sampling.factor *= 2;
    }
    return sampling;
}

gl::Shader volume_shader(Style style, bool skip) {
    const gl::Shader shader{"volume.frag", {{style == Style::glow ? "GLOW" : "SOLID", ""}}};
    return skip ? shader.with("SKIP", "") : shader;
}

gl::Shader clearance_shader(bool occupancy) {
    return {"clearance.frag", {{occupancy ? "OCCUPANCY" : "SPREAD", ""}}};
}

void VolumeView::survey(const gl::Texture& volume, glm::ivec3 bricks, Style style) {
    const glm::ivec3 size(bricks.x, bricks.y * bricks.z, 1);
    if (clearances_.size() != size) {
        clearances_ = gl::Texture("clearances", gl::rgba8, size);
        spare_ = gl::Texture("clearances", gl::rgba8, size);
    }
    const auto draw_from = [&](const gl::Texture& source) {
        const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER, spare_, 0);
        source.bind_sampler(0);
        pass_.draw(size);
        std::swap(clearances_, spare_);
    };
    programs_.use(clearance_shader(true))
        .set("bricks", bricks)
        .set("shown", style == Style::glow ? glm::vec4(1, 1, 1, 0) : glm::vec4(0, 0, 0, 1))
        .set("reach", style == Style::glow ? 1 : 0);
    draw_from(volume);
    for (const glm::ivec3 axis : {glm::ivec3(1, 0, 0), glm::ivec3(0, 1, 0), glm::ivec3(0, 0, 1)}) {
        programs_.use(clearance_shader(false)).set("bricks", bricks).set("axis", axis);
        draw_from(clearances_);
    }
    surveyed_for_ = style;
}

void VolumeView::draw(const gl::Texture& volume, const Sampling& sampling, const View& view, Frame frame,
                      const Box& part) {
    const glm::ivec3 bricks = (volume.size() + brick_side - 1) / brick_side;
    if (skips_ && surveyed_for_ != view.style) {
        survey(volume, bricks, view.style);
    }
    const Size world = sampling.box.size;
    const auto factor = static_cast<float>(sampling.factor);
    const glm::mat3 axes = camera_axes(view.camera);
    const glm::vec3 center = glm::vec3(gl::ivec(world.width, world.height, world.depth)) / 2.0F;
    const auto distance = static_cast<float>(view.camera.distance * static_cast<double>(world.longest_side()));
    glm::ivec3 first_voxel(0);
    first_voxel[view.cut.axis] =
        std::min(static_cast<int>(view.cut.position / sampling.factor), volume.size()[view.cut.axis] - 1);

    volume.bind_sampler(0);
    if (skips_) {
        clearances_.bind_sampler(1);
    }
    with_palette(programs_.use(volume_shader(view.style, skips_)), view.palette)
        .set("clearances", 1)
        .set("bricks", bricks)
        .set("first_voxel", first_voxel)
        .set("end_voxel", volume.size())
        .set("eye", (center - distance * axes[2]) / factor)
        .set("axes", axes)
        .set("middle", glm::vec2(gl::ivec(frame.width - 2 * part.origin.x, 2 * part.end().y - frame.height)) / 2.0F)
        .set("pixel_side", static_cast<float>(pixel_side(frame)))
        .set("samples", samples_);

    const glm::ivec2 pixels = gl::ivec(part.size.width, part.size.height);
    const auto strip = static_cast<int>(ceil_div(rays_per_submission, Index{pixels.x} * samples_));
    glEnable(GL_SCISSOR_TEST);
    for (int y = 0; y < pixels.y; y += strip) {
        glScissor(0, y, pixels.x, strip);
        pass_.draw(pixels);
        glFlush();
    }
    glDisable(GL_SCISSOR_TEST);
}

} // namespace chromalife::render
