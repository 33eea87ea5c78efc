#pragma once

#include "engine/cells/fragment/shaders.hpp"

namespace chromalife::fragment {

/// Makes the next generation of each channel.
class Step {
public:
    /// The world is an engine's own, which it follows for as long as the rules and the edges stay. It compiles them.
    Step(const World& world, Passes& passes);

    /// The texels of the copy that programs read; none without a program.
    [[nodiscard]] static glm::ivec3 window_texels(const World& world);

    /// Comes before the channels of a generation, which is the one that is being read.
    void begin(std::span<const Channel> channels, std::int64_t generation);
    void run(int channel, const gl::Texture& present, const gl::Texture& next);

private:
    void prepare_program(int channel, gl::Uniforms& uniforms);

    const World& world_;
    Passes& passes_;
    PerChannel<std::vector<PlaneDraw>> draws_;
    /// For a table its nodes, and for a program its inputs.
    PerChannel<WordTable> words_;
    PerChannel<std::vector<std::int32_t>> inputs_;
    int generation_ = 0;
    gl::Texture window_;
    WordTable places_;
    WordTable map_;
    /// What those two hold.
    std::shared_ptr<const Whereabouts> whereabouts_;
    std::shared_ptr<const BrightnessMap> map_source_;
};

} // namespace chromalife::fragment
