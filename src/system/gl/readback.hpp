#pragma once

#include "system/gl/buffer.hpp"
#include "system/gl/fence.hpp"
#include "system/gl/texture.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace chromalife::gl {

/// Brings texels to the host by way of a pixel buffer, so that both sides can go on working until they are needed.
class Readback {
public:
    /// Asks for the first `size` texels of a texture's first layer. They replace any that were not taken.
    void start(const Texture& texture, glm::ivec2 size);
    [[nodiscard]] bool is_under_way() const { return copied_.has_value(); }
    /// Whether finish() would not wait.
    [[nodiscard]] bool has_arrived() const { return copied_ && copied_->passed(); }
    /// Gives `take` the texels, in rows without gaps. They last until it returns.
    void finish(const std::function<void(const std::uint8_t*)>& take);

private:
    Buffer buffer_;
    GLsizeiptr bytes_ = 0;
    std::vector<std::uint8_t> texels_;
    std::optional<Fence> copied_;
};

} // namespace chromalife::gl
