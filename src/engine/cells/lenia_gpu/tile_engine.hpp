#pragma once

#include "engine/cells/gpu/census_taker.hpp"
#include "engine/cells/gpu/planes.hpp"
#include "engine/cells/gpu_common/color_reader.hpp"
#include "engine/cells/lenia_gpu/program_step.hpp"
#include "engine/cells/lenia_gpu/step.hpp"
#include "system/gl/tally.hpp"

#include <optional>
#include <vector>

namespace chromalife::lenia_gpu {

/// The gpu engine for rules with levels. Under Lenia it spends next to no time on a block that has no cell within reach
/// and no afterglow left.
class TileEngine final : public Engine, public gpu::PlaneImages, private TrailStore {
public:
    /// Throws an InputError if the world does not fit on the device.
    TileEngine(const World& world, const EngineOptions& options, const gl::Device& device);

    [[nodiscard]] static double bytes_needed(const World& world, const EngineOptions& options);

    void advance(std::int64_t generations) override;
    void wait() override { queue_.finish(); }
    [[nodiscard]] double share_stepped() override { return blocks_due_ > 0 ? blocks_stepped_.read() / blocks_due_ : 1; }
    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) override;
    void read_colors(const Sampling& sampling, std::span<Color> colors) override {
        color_reader_.read(*this, sampling, colors);
    }
    [[nodiscard]] Population population() override { return census_.take(); }
    [[nodiscard]] std::optional<Census> poll_population() override { return census_.poll(generation()); }

    [[nodiscard]] std::optional<Exposed> expose(const Box& box) override;
    void gather(const Sampling& sampling, const gl::Texture& image, int highlight) override;
    void gather_trails(const Box& box, const gl::Texture& image) override;
    void gather_states(const Sampling& sampling, const StateInks& inks, const gl::Texture& image) override;
    [[nodiscard]] std::vector<DevicePlane> planes() override;
    void note_planes_written() override;

private:
    void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) override;
    void get_trails(int channel, const Box& box, std::span<float> trails) override;
    void put_trails(int channel, const Box& box, std::span<const float> trails) override;
    void sow() override;
    void adopt_rules() override;
    void adopt_rates() override;

    void rain();
    void count_cells();
    /// The color bytes come from the trails, unless `mode` is off.
    void gather_bytes(const Sampling& sampling, const gl::Texture& image, TrailMode mode, int highlight,
                      glm::uvec3 shown);

    gl::Device device_;
    Tiling tiling_;
    std::vector<Tile> tiles_;
    /// Counts the steps, whatever becomes of the generation.
    std::uint32_t tick_ = 1;
    bool sleeps_;
    double blocks_due_ = 0;
    gl::Tally blocks_stepped_;
    gl::ProgramCache programs_;
    gl::Queue queue_;
    /// It has one of these.
    std::optional<Step> step_;
    std::optional<ProgramStep> program_step_;
    std::shared_ptr<const Mask> uploaded_mask_;
    gl::Buffer brightness_;
    gl::Buffer splashes_;
    gpu::ColorReader color_reader_;
    gpu::CensusTaker census_{tiling_.count(), 2, [this] { count_cells(); }};
};

} // namespace chromalife::lenia_gpu
