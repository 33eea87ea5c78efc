#pragma once

#include "gl/program.hpp"
#include "gl/texture.hpp"
#include "settings/palette.hpp"

/// What the flat and the volume view share.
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

inline void clear_to(Rgb color) {
    const glm::vec4 shares(glm::vec3(color[0], color[1], color[2]) / 255.0F, 1);
    glClearBufferfv(GL_COLOR, 0, &shares.r);
}

/// Runs a pass over a frame, but only for the pixels of `area`, counted as gl_FragCoord does.
inline void draw_within(const gl::FullscreenPass& pass, Size frame, const Box& area) {
    if (!area.empty()) {
        pass.draw(gl::ivec(frame.width, frame.height), gl::ivec(area.origin.x, area.origin.y),
                  gl::ivec(area.size.width, area.size.height));
    }
}

} // namespace chromalife::render
