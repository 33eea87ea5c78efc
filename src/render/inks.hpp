#pragma once

#include "gl/program.hpp"
#include "model/palette.hpp"

namespace chromalife::render {

/// Gives a palette to a shader that includes palette.glsl.
inline gl::Uniforms with_palette(gl::Uniforms uniforms, const Palette& palette) {
    const InkMixer mixer(palette);
    const auto vector = [](const std::array<float, 3>& color) { return glm::vec3(color[0], color[1], color[2]); };
    const auto matrix = [&](const auto& inks) { return glm::mat3(vector(inks[0]), vector(inks[1]), vector(inks[2])); };
    return uniforms.set("background", vector(mixer.background))
        .set("lighten", matrix(mixer.lighten))
        .set("darken", matrix(mixer.darken));
}

} // namespace chromalife::render
