#pragma once

#include "core/base/geometry.hpp"
#include "system/gl/queue.hpp"
#include "system/gl/texture.hpp"

#include <span>

namespace chromalife::fragment {

/// The layers that every device can draw into at once.
inline constexpr int most_outputs = 4;

/// Runs fragment shaders over textures, in submissions that are short enough for any driver's watchdog.
class Passes {
public:
    Passes(const gl::Device& device, const ProgressSink& progress) : queue_(device, progress) {}

    /// Comes before the samplers are given.
    gl::Uniforms& use(const gl::Shader& shader);
    /// Gives the shader in use a texture, which must not be the one that it draws into.
    void sample(std::string_view name, const gl::Texture& texture);
    /// Runs it for the first `size` texels of `outputs` layers. `accesses` is about how many texels one fragment reads.
    void draw(const gl::Texture& target, int layer, int outputs, glm::ivec2 size, Index accesses);

    /// For when the variants so far will not be used again.
    void forget_shaders() { programs_ = {}; }
    void finish() const { queue_.finish(); }

private:
    gl::Queue queue_;
    gl::ProgramCache programs_;
    gl::FullscreenPass pass_;
    gl::Uniforms* uniforms_ = nullptr;
    int next_unit_ = 0;
};

/// Words that a shader reads with word_at(), from fragment_words.glsl.
class WordTable {
public:
    /// It grows to hold them.
    void assign(std::span<const std::byte> bytes);
    [[nodiscard]] const gl::Texture& texture() const { return texture_; }

private:
    gl::Texture texture_{"words", gl::rgba32ui, {1, 1, 1}};
};

} // namespace chromalife::fragment
