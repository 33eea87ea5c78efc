#include "render/volume_view.hpp"

#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <limits>

namespace chromalife::render {
namespace {

constexpr int brick_side = 4;
/// A plan's bands are a multiple of this many layers.
constexpr Index largest_factor = 8;
/// Rays are sent in strips that cross about this many voxels, so that no submission runs into a driver's watchdog.
constexpr Index voxels_per_submission = 1 << 26;

double pixel_side(Frame frame) {
    return 2 * std::tan(glm::radians(field_of_view) / 2) / static_cast<double>(std::min(frame.width, frame.height));
}

glm::mat3 camera_axes(const Camera& camera) {
    return glm::mat3_cast(glm::angleAxis(glm::radians(-camera.yaw), glm::dvec3(0, 1, 0)) *
                          glm::angleAxis(glm::radians(-camera.pitch), glm::dvec3(1, 0, 0)));
}

/// The pixels that a volume can cover, counted as gl_FragCoord does. All of them if the eye is too near to tell.
Box outline_of(glm::vec3 size, glm::vec3 eye, const glm::mat3& axes, glm::vec2 middle, float pixel_side,
               const Box& pixels) {
    glm::vec2 low(std::numeric_limits<float>::max());
    glm::vec2 high(-low);
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 seen = (size * glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) - eye) * axes;
        if (seen.z < 1) {
            return pixels;
        }
        const glm::vec2 pixel = middle + glm::vec2(seen.x, -seen.y) / (seen.z * pixel_side);
        low = glm::min(low, pixel);
        high = glm::max(high, pixel);
    }
    const Point first{std::llround(low.x) - 2, std::llround(low.y) - 2};
    return intersection(pixels, {first, {std::llround(high.x) + 2 - first.x, std::llround(high.y) + 2 - first.y}});
}

/// As in bricks.glsl.
struct Bricks {
    explicit Bricks(const gl::Texture& volume) : count((volume.size() + brick_side - 1) / brick_side) {
        while (texels().x < texels().y && count.z > 1 << layer_shift) {
            ++layer_shift;
        }
    }

    [[nodiscard]] glm::ivec3 texels() const {
        return gl::ivec(count.x << layer_shift, count.y * ceil_div(count.z, 1 << layer_shift), 1);
    }
    gl::Uniforms& give_to(gl::Uniforms& uniforms) const {
        return uniforms.set("bricks", count).set("layer_shift", layer_shift);
    }

    glm::ivec3 count;
    int layer_shift = 0;
};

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

void VolumeView::survey(const gl::Texture& volume, Style style) {
    const Bricks bricks(volume);
    if (clearances_.size() != bricks.texels()) {
        clearances_ = gl::Texture("clearances", gl::rgba8, bricks.texels());
        spare_ = gl::Texture("clearances", gl::rgba8, bricks.texels());
    }
    const auto draw_from = [&](const gl::Texture& source, gl::Uniforms& uniforms) {
        source.bind_sampler(0);
        bricks.give_to(uniforms);
        const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER, spare_, 0);
        pass_.draw(bricks.texels());
        std::swap(clearances_, spare_);
    };
    draw_from(volume, programs_.use(clearance_shader(true))
                          .set("shown", style == Style::glow ? glm::vec4(1, 1, 1, 0) : glm::vec4(0, 0, 0, 1))
                          .set("reach", style == Style::glow ? 1 : 0));
    for (const glm::ivec3 axis : {glm::ivec3(1, 0, 0), glm::ivec3(0, 1, 0), glm::ivec3(0, 0, 1)}) {
        draw_from(clearances_, programs_.use(clearance_shader(false)).set("axis", axis));
    }
    surveyed_for_ = style;
}

void VolumeView::draw(const gl::Texture& volume, const Sampling& sampling, const View& view, Frame frame,
                      const Box& part, Surface surface) {
    if (skips_ && surveyed_for_ != view.style) {
        survey(volume, view.style);
    }
    const Size world = sampling.box.size;
    const auto factor = static_cast<float>(sampling.factor);
    const glm::mat3 axes = camera_axes(view.camera);
    const glm::vec3 center = view.look_at ? glm::vec3((*view.look_at)[0], (*view.look_at)[1], (*view.look_at)[2])
                                          : glm::vec3(gl::ivec(world.width, world.height, world.depth)) / 2.0F;
    const auto distance = static_cast<float>(view.camera.distance * static_cast<double>(world.longest_side()));
    const glm::vec3 eye = (center - distance * axes[2]) / factor;
    const glm::vec2 middle =
        glm::vec2(gl::ivec(frame.width - 2 * part.origin.x, 2 * part.end().y - frame.height)) / 2.0F;
    const auto side = static_cast<float>(pixel_side(frame));
    glm::ivec3 first_voxel(0);
    first_voxel[view.cut.axis] =
        std::min(static_cast<int>(view.cut.position / sampling.factor), volume.size()[view.cut.axis] - 1);

    glm::ivec3 inked(0);
    for (int channel = 0; channel < channel_count; ++channel) {
        inked[channel] = view.palette.inks[channel] != view.palette.background ? 1 : 0;
    }

    volume.bind_sampler(0);
    if (skips_) {
        clearances_.bind_sampler(1);
    }
    with_palette(Bricks(volume).give_to(programs_.use(for_surface(volume_shader(view.style, skips_), surface))),
                 view.palette)
        .set("clearances", 1)
        .set("inked", inked)
        .set("first_voxel", first_voxel)
        .set("end_voxel", volume.size())
        .set("eye", eye)
        .set("axes", axes)
        .set("middle", middle)
        .set("pixel_side", side)
        .set("samples", samples_);

    clear_to(view.palette.background, surface);
    const Index pixels_per_strip = voxels_per_submission / (samples_ * sampling.blocks().longest_side());
    for (const Box& strip :
         chunks(outline_of(volume.size(), eye, axes, middle, side, whole(part.size)), pixels_per_strip)) {
        draw_within(pass_, part.size, strip);
        glFlush();
    }
}

} // namespace chromalife::render
