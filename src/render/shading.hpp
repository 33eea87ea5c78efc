#pragma once

#include "core/settings/palette.hpp"
#include "system/gl/program.hpp"
#include "system/gl/texture.hpp"

#include <glm/gtc/color_space.hpp>

/// What the views and the finish share.
namespace chromalife::render {

/// Gives a palette to a shader that includes palette.glsl.
inline gl::Uniforms& with_palette(gl::Uniforms& uniforms, const Palette& palette) {
    const InkMixer mixer(palette);
    const auto vector = [](const std::array<float, 3>& color) { return glm::vec3(color[0], color[1], color[2]); };
    const auto matrix = [&](const auto& inks) { return glm::mat3(vector(inks[0]), vector(inks[1]), vector(inks[2])); };
    return uniforms.set("background", vector(mixer.background))
        .set("lighten", matrix(mixer.lighten))
        .set("darken", matrix(mixer.darken));
}

/// What a view draws on.
enum class Surface {
    screen,
    /// Linear light and coverage in half floats, for the finish.
    light,
    /// The same in floats, from the trails themselves and not their color bytes.
    fine_light,
};

[[nodiscard]] inline gl::Format format_of(Surface surface) {
    return surface == Surface::fine_light ? gl::rgba32f : gl::rgba16f;
}

[[nodiscard]] inline gl::Shader for_surface(const gl::Shader& shader, Surface surface) {
    return surface == Surface::screen ? shader : shader.with("LIGHT", "");
}

[[nodiscard]] inline glm::vec3 shares_of(Rgb color) {
    return glm::vec3(color[0], color[1], color[2]) / 255.0F;
}

[[nodiscard]] inline glm::vec3 light_of(Rgb color) {
    return glm::convertSRGBToLinear(shares_of(color));
}

inline void clear_to(Rgb color, Surface surface) {
    const glm::vec4 value = surface == Surface::screen ? glm::vec4(shares_of(color), 1) : glm::vec4(light_of(color), 0);
    glClearBufferfv(GL_COLOR, 0, &value.r);
}

/// Makes a texture that is filtered linearly, unless it is such a one already.
inline void ensure_texture(gl::Texture& texture, std::string_view name, gl::Format format, glm::ivec3 size) {
    if (texture.size() != size || texture.format() != format) {
        texture = {};
        texture = gl::Texture(name, format, size);
        texture.set_filter(GL_LINEAR);
    }
}

/// Runs a pass over a frame, but only for the pixels of `area`, counted as gl_FragCoord does.
inline void draw_within(const gl::FullscreenPass& pass, Size frame, const Box& area) {
    if (!area.empty()) {
        pass.draw(gl::ivec(frame.width, frame.height), gl::ivec(area.origin.x, area.origin.y),
                  gl::ivec(area.size.width, area.size.height));
    }
}

} // namespace chromalife::render
