#pragma once

#include "engine/engine.hpp"
#include "system/gl/buffer.hpp"
#include "system/gl/fence.hpp"

namespace chromalife::gpu {

/// Collects the populations that a shader counts, with or without waiting for it.
class CensusTaker {
public:
    /// `dispatch` counts into the storage block at `binding`: one word for each channel of each piece of the world.
    CensusTaker(Index pieces, GLuint binding, std::function<void()> dispatch)
        : words_(pieces * channel_count), binding_(binding), dispatch_(std::move(dispatch)) {}

    [[nodiscard]] Population take() {
        start(0);
        return finish();
    }
    /// As Engine::poll_population().
    [[nodiscard]] std::optional<Census> poll(std::int64_t generation) {
        if (!under_way_) {
            start(generation);
        }
        if (!under_way_->counted.passed()) {
            return std::nullopt;
        }
        return Census{under_way_->generation, finish()};
    }
    void cancel() { under_way_.reset(); }

private:
    struct UnderWay {
        std::int64_t generation;
        gl::Fence counted;
    };

    void start(std::int64_t generation) {
        counts_.assign(std::vector<std::uint32_t>(words_), GL_DYNAMIC_READ);
        counts_.bind_storage(binding_);
        dispatch_();
        under_way_.emplace(UnderWay{generation, {}});
    }
    [[nodiscard]] Population finish() {
        under_way_.reset();
        const auto counts = counts_.read<std::uint32_t>(words_);
        Population population{};
        for (std::size_t i = 0; i < words_; ++i) {
            population[i % channel_count] += counts[i];
        }
        return population;
    }

    std::size_t words_;
    GLuint binding_;
    std::function<void()> dispatch_;
    gl::Buffer counts_;
    std::optional<UnderWay> under_way_;
};

} // namespace chromalife::gpu
