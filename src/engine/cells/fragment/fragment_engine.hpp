#pragma once

#include "engine/cells/fragment/step.hpp"
#include "engine/cells/fragment/trail_layers.hpp"
#include "engine/cells/gpu_common/color_reader.hpp"
#include "engine/cells/packed/plan.hpp"
#include "system/gl/readback.hpp"

namespace chromalife::fragment {

/// As Backend::why_not.
[[nodiscard]] std::string why_not(const World& world, const gl::Device& device);
[[nodiscard]] Footprint footprint(const EngineOptions& options);

/// The gpu engine where there are no compute shaders: on OpenGL 3.3 and WebGL2. It runs their code in fragment shaders.
/// It needs a current context for as long as it lives.
class FragmentEngine final : public Engine, private TrailStore, private DeviceImages {
public:
    FragmentEngine(const World& world, const EngineOptions& options, const gl::Device& device);

    [[nodiscard]] Method method() const override { return {.batch = batch_, .fuse = 1}; }
    void advance(std::int64_t generations) override;
    void wait() override { passes_.finish(); }
    [[nodiscard]] bool can_become(const World& other) const override;

    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) override;
    void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) override;
    [[nodiscard]] Population population() override;
    [[nodiscard]] std::optional<Census> poll_population() override;
    void read_colors(const Sampling& sampling, std::span<Color> colors) override;

private:
    void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) override;
    void sow() override;
    void adopt_rules() override;
    void adopt_rates() override;

    void get_trails(int channel, const Box& box, std::span<float> trails) override;
    void put_trails(int channel, const Box& box, std::span<const float> trails) override;
    void catch_up() override;

    [[nodiscard]] std::optional<Exposed> expose(const Box& box) override;
    void gather(const Sampling& sampling, const gl::Texture& image, int highlight) override;
    void gather_trails(const Box& box, const gl::Texture& image) override;
    void gather_states(const Sampling& sampling, const StateInks& inks, const gl::Texture& image) override;
    /// Uses a variant of fragment_gather.frag.
    gl::Uniforms& use_to_gather(const char* flag, const Sampling& sampling);
    void draw_gathered(const Sampling& sampling, const gl::Texture& image);
    /// Fills row_counts_.
    void count_rows();

    gl::Device device_;
    Passes passes_;
    int batch_;
    std::vector<Channel> channels_;
    std::optional<Step> step_;
    std::optional<Feeder> feeder_;
    std::optional<TrailLayers> trails_;
    /// The generations that the trails have yet to absorb.
    int pending_ = 0;
    WordTable inks_;
    std::optional<StateInks> uploaded_inks_;
    gl::Texture row_counts_;
    gl::Readback counts_on_their_way_;
    std::int64_t counted_generation_ = 0;
    gpu::ColorReader color_reader_;
};

} // namespace chromalife::fragment
