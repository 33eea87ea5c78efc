#pragma once

#include "engine/engine.hpp"
#include "system/gl/device.hpp"
#include "system/gl/queue.hpp"
#include "system/gl/texture.hpp"

namespace chromalife::gpu {

/// The benchmark's GPU baseline: a texel for each cell, two pairs of ping-ponged textures, one dispatch a generation.
class TextbookEngine final : public Engine, private TrailStore {
public:
    TextbookEngine(const World& world, const gl::Device& device, ProgressSink progress = {});

    [[nodiscard]] static double bytes_needed(const World& world);

    void advance(std::int64_t generations) override;
    void wait() override { queue_.finish(); }
    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) override;
    [[nodiscard]] Population population() override;

private:
    void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) override;
    void get_trails(int channel, const Box& box, std::span<float> trails) override;
    void put_trails(int channel, const Box& box, std::span<const float> trails) override;
    void sow() override;
    void adopt_rules() override;
    void adopt_rates() override;
    void upload_rain();

    gl::Queue queue_;
    gl::Shader shader_;
    std::optional<gl::Program> program_;
    gl::Texture cells_;
    gl::Texture next_cells_;
    gl::Texture trails_;
    gl::Texture next_trails_;
    gl::Texture rain_;
};

} // namespace chromalife::gpu
