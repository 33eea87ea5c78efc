#pragma once

#include "engine/gpu/step.hpp"
#include "engine/gpu/trail_store.hpp"
#include "engine/packed/packed_engine.hpp"
#include "gl/buffer.hpp"

namespace chromalife::gpu {

/// The tuned compute shaders. It needs a current OpenGL 4.3 context for as long as it lives.
class GpuEngine final : public PackedEngine {
public:
    GpuEngine(const World& world, const EngineOptions& options, const gl::Device& device);

    [[nodiscard]] static Capacity capacity(const gl::Device& device);

    void wait() override { gl::finish(); }
    [[nodiscard]] Population population() override;
    [[nodiscard]] std::optional<Census> poll_population() override;

    /// The engine's own texture for part of a flat world: its trails, or its cells where it has none.
    struct Exposed {
        const gl::Texture* texture;
        int first_layer;
        /// The cell at the texture's first texel.
        Point origin;
    };
    /// Brings a box of one layer up to date, if one texture holds all of it. Valid until the engine is next used.
    [[nodiscard]] std::optional<Exposed> expose(const Box& box);

    /// Writes what read_colors() would give into an RGBA8 texture, without leaving the device.
    void gather(const Sampling& sampling, const gl::Texture& image);

private:
    struct CensusUnderWay {
        std::int64_t generation;
        gl::Fence counted;
    };

    void sow() override;
    void adopt_world() override;
    void step(int generations) override;
    void land_rain() override;
    void fold(std::span<const Index> tiles) override;

    void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) override {
        cells_.load(slot(), channel, plane, area, groups);
    }
    void store_plane(int channel, int plane, const Box& area, std::span<const CellGroup> groups) override {
        cells_.store(slot(), channel, plane, area, groups);
    }
    void load_trails(int channel, const Box& area, std::span<float> trails) override {
        trails_->load(channel, area, trails);
    }
    void store_trails(int channel, const Box& area, std::span<const float> trails) override {
        trails_->store(channel, area, trails);
    }

    void fold_tile(Index tile, Fold kind);
    /// Uses a shader that works on the present generation of a band.
    gl::Uniforms use_on_band(const gl::Shader& shader, Index band);
    void start_census();
    [[nodiscard]] Population finish_census();

    gl::Device device_;
    gl::Queue queue_;
    gl::ProgramCache programs_;
    CellStore cells_;
    std::optional<TrailStore> trails_;
    std::vector<std::unique_ptr<Step>> steps_;
    gl::Buffer splashes_;
    gl::Buffer counts_;
    std::optional<CensusUnderWay> census_;
};

} // namespace chromalife::gpu
