#pragma once

#include "engine/cells/cpu/kernels.hpp"
#include "engine/cells/cpu/large_array.hpp"
#include "engine/cells/cpu/sleeper.hpp"
#include "engine/cells/cpu/threads.hpp"
#include "engine/cells/packed/packed_engine.hpp"

namespace chromalife::cpu {

/// The cores that this process may use, within any quota.
[[nodiscard]] int available_threads();
[[nodiscard]] Threads threads_for(const EngineOptions& options);
/// The processor, and the instruction set that the kernels use on it.
[[nodiscard]] std::string device_name();

/// The tuned SIMD engine.
class CpuEngine final : public PackedEngine {
public:
    CpuEngine(const World& world, const EngineOptions& options);

    [[nodiscard]] static Capacity capacity(const EngineOptions& options);

    void read_colors(const Sampling& sampling, std::span<Color> colors) override;
    [[nodiscard]] Population population() override;
    void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) override;
    [[nodiscard]] std::unique_ptr<CellCopy> make_cell_copy() override;

private:
    class Copy;
    class Bounds;

    /// The cells in one task of sowing, folding or reading.
    static constexpr Index task_cells = 1 << 18;

    /// The generations that one call of step() makes, of some channels.
    struct Run {
        std::vector<int> channels;
        int generations;
        bool fills_ring;
        /// If so, each generation lies in the other slot than it otherwise would.
        bool is_interleaved = false;
    };

    void sow_soup() override;
    void place_trails() override;
    void compile_rules() override;
    void prepare_rates() override;
    [[nodiscard]] int step(int generations, bool fills_ring) override;
    [[nodiscard]] std::unique_ptr<TrailBounds> make_trail_bounds() override;
    [[nodiscard]] std::int64_t free_bytes() const override { return platform::free_memory(); }
    void apply_mask() override;
    void land_rain() override;
    void fold(std::span<const Index> tiles) override;
    [[nodiscard]] ChannelComparison compare_channels() override;
    void fill_twins() override;
    void adopt_likeness() override;
    [[nodiscard]] bool has_sleepers() const override;
    void wake(int channel, const Box& cells) override;
    void wake_all() override;
    [[nodiscard]] double restless_share() const override;
    [[nodiscard]] double updates_slept() override;
    void write_plane(int channel, int plane, const Box& area, std::span<const CellGroup> groups) override;
    void load_trails(int channel, const Box& area, std::span<float> trails) override;
    void store_trails(int channel, const Box& area, std::span<const float> trails) override;

    /// The first of the planes that a channel has for itself. A twin has no use for them, and the rest of these
    /// functions give it those of its source.
    [[nodiscard]] Word* own_planes(int channel) const;
    /// The live cells of the generation `offset` after the present one.
    [[nodiscard]] Word* cells(int channel, int offset = 0) const;
    /// The first plane of its ages.
    [[nodiscard]] Word* ages(int channel, int offset = 0) const;
    /// Numbered as in load_plane().
    [[nodiscard]] Word* plane_at(int channel, int plane) const;
    [[nodiscard]] float* trails_at(int channel) const;
    /// The sheet as the trails hold it: padded to whole groups, unless it is narrow.
    [[nodiscard]] Box trail_sheet() const;
    /// The cells of one channel that the kernels go through, padding included.
    [[nodiscard]] double stored_cells() const;
    [[nodiscard]] double work_to_step(const std::vector<int>& channels, int generations) const;

    /// How many slots after the present one a run has its generation `made`.
    [[nodiscard]] int slots_ahead(const Run& run, int made) const;
    void step_layers(const Run& run, Index channel_in_run, int made, Index first, Index end) const;
    /// How many blocks to cut the layers into, so that each stays in cache and every thread has as many.
    [[nodiscard]] Index blocks_for(int threads) const;
    /// Leaves the channels that have no sleeping blocks in the run.
    void step_sleepers(Run& run);
    void replace_sleepers();
    void step_near(const Run& run) const;
    void step_interleaved(const Run& run) const;
    void step_in_lockstep(const Run& run);
    /// read_colors() without trails, for flat blocks of whole bytes.
    void read_densities(const Sampling& sampling, std::span<Color> colors) const;
    /// Shares out whole rows of each channel among the threads.
    void for_each_piece(const std::function<void(int channel, const Box& area)>& visit) const;
    void sow_row(const SoupRecipe& soup, Index row) const;
    void fold_rows(int channel, const Box& area, std::span<const Word* const> generations,
                   const TrailRates& rates) const;
    /// The same for whole rows of blocks, but where trails have come to rest only for the cells that blink.
    void fold_awake(int channel, const Box& area, std::span<const Word* const> generations,
                    const TrailRates& rates) const;
    void fold_blinkers(int channel, const Box& area, std::span<const Word* const> generations,
                       const TrailRates& rates) const;

    Threads threads_;
    Layout layout_;
    Seams seams_;
    std::vector<CompiledRule> rules_;
    /// For the channels that are stepped, and whose blocks can sleep.
    PerChannel<std::optional<Sleeper>> sleepers_;
    /// By those that have been replaced.
    double earlier_updates_slept_ = 0;
    /// These two follow the rates of world().
    std::unique_ptr<TrailRates> rates_;
    TrailRest trail_rest_;
    /// Only a twisted world has one.
    std::optional<Border> border_;
    /// For each channel, the ring's planes and then the ages.
    PerChannel<Index> first_plane_{};
    /// Which set of ages is the present one.
    int parity_ = 0;
    LargeArray<Word> planes_;
    LargeArray<float> trails_;
};

} // namespace chromalife::cpu
