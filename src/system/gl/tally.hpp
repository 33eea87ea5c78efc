#pragma once

#include "system/gl/buffer.hpp"

#include <cmath>
#include <cstdint>

namespace chromalife::gl {

/// A count of 64 bits that shaders add to, by way of tally.glsl. It stays on the device until it is asked for.
class Tally {
public:
    Tally() { words_.assign(std::vector<std::uint32_t>(2), GL_DYNAMIC_READ); }

    void bind() const { words_.bind_storage(7); }
    [[nodiscard]] double read() const {
        const auto words = words_.read<std::uint32_t>(2);
        return words[0] + std::ldexp(words[1], 32);
    }

private:
    Buffer words_;
};

} // namespace chromalife::gl
