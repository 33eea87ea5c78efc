#pragma once

#include "engine/cells/gpu/census_taker.hpp"
#include "engine/cells/gpu/planes.hpp"
#include "engine/cells/gpu/rain_and_mask.hpp"
#include "engine/cells/gpu/sleeper.hpp"
#include "engine/cells/gpu/trail_tiles.hpp"
#include "engine/cells/gpu/world_step.hpp"
#include "engine/cells/gpu_common/color_reader.hpp"
#include "engine/cells/packed/packed_engine.hpp"
#include "system/gl/buffer.hpp"

namespace chromalife::gpu {

[[nodiscard]] inline glm::ivec3 ivec(Point point) {
    return gl::ivec(point.x, point.y, point.z);
}

/// The tuned compute shaders. It needs a current OpenGL 4.3 context for as long as it lives.
class GpuEngine final : public PackedEngine, private PlaneImages {
public:
    GpuEngine(const World& world, const EngineOptions& options, const gl::Device& device);

    [[nodiscard]] static Capacity capacity(const gl::Device& device, int fuse = 1);

    void wait() override { queue_.finish(); }
    void read_colors(const Sampling& sampling, std::span<Color> colors) override;
    [[nodiscard]] Method method() const override;
    [[nodiscard]] Population population() override {
        show_twins(false);
        return census_.take();
    }
    [[nodiscard]] std::optional<Census> poll_population() override {
        show_twins(false);
        return census_.poll(generation());
    }
    void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) override {
        show_twins(false);
        cells_.load(slot(), channel, plane, area, groups);
    }
    [[nodiscard]] std::unique_ptr<CellCopy> make_cell_copy() override;

private:
    class Copy;
    class Bounds;

    [[nodiscard]] std::optional<Exposed> expose(const Box& box) override;
    void gather(const Sampling& sampling, const gl::Texture& image, int highlight) override;
    /// gather() for a flat world from far off, which reads the sums that a fold leaves.
    void gather_reduced(const Sampling& sampling, const gl::Texture& image);
    void gather_trails(const Box& box, const gl::Texture& image) override;
    void gather_states(const Sampling& sampling, const StateInks& inks, const gl::Texture& image) override;
    [[nodiscard]] std::vector<DevicePlane> planes() override;
    void note_planes_written() override;

    /// Without leaving the device.
    void take_layers(Halos& from, Layers layers) override;

    void sow_soup() override;
    void place_trails() override;
    void compile_rules() override;
    void prepare_rates() override { trail_rest_ = trail_rest(world()); }
    [[nodiscard]] int step(int generations, bool fills_ring) override;
    void apply_mask() override { rain_and_mask_.apply_mask(queue_, cells_, slot(), world().stencils.mask); }
    void land_rain() override { rain_and_mask_.land_rain(queue_, cells_, slot(), world(), generation()); }
    void fold(std::span<const Index> tiles) override;
    [[nodiscard]] std::unique_ptr<TrailBounds> make_trail_bounds() override;
    [[nodiscard]] std::int64_t free_bytes() const override { return device_.free_bytes(); }

    /// It has to wait for the device, which a window's frames cannot afford.
    [[nodiscard]] bool is_worth_comparing(std::int64_t generations) const override { return generations >= max_batch; }
    [[nodiscard]] ChannelComparison compare_channels() override { return compare_planes(planes(), queue_, programs_); }
    void fill_twins() override;
    void adopt_likeness() override;
    /// Comes before anything reads the cells or the trails of all channels, since twins lag behind their sources.
    void show_twins(bool with_trails);
    void copy_to_twins(bool cells, bool trails);

    [[nodiscard]] bool can_sleep() const;
    [[nodiscard]] bool has_sleepers() const override { return sleeper_ && sleeper_->is_on(); }
    void wake(int channel, const Box& cells) override { sleeper_->wake(channel, cells); }
    void wake_all() override;
    [[nodiscard]] double restless_share() const override { return sleeper_ ? sleeper_->restless_share() : 1; }
    [[nodiscard]] double updates_slept() override { return sleep_tally_.updates_slept(world(), plan()); }

    void write_plane(int channel, int plane, const Box& area, std::span<const CellGroup> groups) override {
        cells_.store(slot(), channel, plane, area, groups);
    }
    void load_trails(int channel, const Box& area, std::span<float> trails) override {
        show_twins(true);
        trails_->load(channel, area, trails);
    }
    void store_trails(int channel, const Box& area, std::span<const float> trails) override {
        trails_->store(channel, area, trails);
    }

    void fold_tile(Index tile, Fold kind);
    /// Uses a shader that works on the present generation of a band.
    gl::Uniforms& use_on_band(const gl::Shader& shader, Index band);
    void count_cells();

    EngineOptions options_;
    gl::Device device_;
    gl::Queue queue_;
    gl::ProgramCache programs_;
    CellStore cells_;
    std::optional<TrailTiles> trails_;
    std::optional<WorldStep> step_;
    /// For leaps, where leaving the ring out makes a difference.
    std::optional<WorldStep> bare_step_;
    /// Made by the first step that can use one.
    std::optional<Sleeper> sleeper_;
    /// The soup of world() may be one that a pattern has taken the place of.
    bool is_sown_all_over_ = false;
    /// It outlasts each sleeper, since reading it means waiting.
    SleepTally sleep_tally_;
    TrailRest trail_rest_;
    /// The revisions at which twins were last given their cells and their trails, and the generation of the first.
    std::int64_t twin_cells_revision_ = -1;
    std::int64_t twin_trails_revision_ = -1;
    std::optional<std::int64_t> twins_shown_at_;
    RainAndMask rain_and_mask_;
    gl::Buffer inks_;
    std::optional<StateInks> uploaded_inks_;
    ColorReader color_reader_;
    CensusTaker census_{plan().bands(), 0, [this] { count_cells(); }};
};

} // namespace chromalife::gpu
