#pragma once

#include "engine/cells/cpu/threads.hpp"
#include "engine/cells/lenia_cpu/program_stepper.hpp"
#include "engine/cells/lenia_cpu/stepper.hpp"
#include "engine/engine.hpp"

#include <memory>
#include <vector>

namespace chromalife::lenia_cpu {

/// The cpu engine for rules with levels. Under Lenia it spends no time on a block that has no cell within reach and no
/// afterglow left.
class BlockEngine final : public Engine, private TrailStore {
public:
    /// Throws an InputError if the world does not fit in memory.
    BlockEngine(const World& world, const EngineOptions& options);

    [[nodiscard]] static double bytes_needed(const World& world, int threads);

    void advance(std::int64_t generations) override;
    [[nodiscard]] double share_stepped() override { return blocks_due_ > 0 ? blocks_stepped_ / blocks_due_ : 1; }
    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) override;
    void read_colors(const Sampling& sampling, std::span<Color> colors) override;
    [[nodiscard]] Population population() override;

private:
    void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) override;
    void get_trails(int channel, const Box& box, std::span<float> trails) override;
    void put_trails(int channel, const Box& box, std::span<const float> trails) override;
    void sow() override;
    void adopt_rules() override;

    /// Fills near_, and returns the blocks that have anything to do.
    [[nodiscard]] std::vector<Index> find_busy_blocks();
    void step_lenia();
    void step_programs();
    /// Calls `step(stepper, block)` for each block, and then masks and fades it. `make()` gives a thread its stepper.
    template <typename Stepper, typename Make, typename Step>
    void share_out(const std::vector<Index>& blocks, double work, std::vector<std::unique_ptr<Stepper>>& steppers,
                   Make make, Step step);
    void fade(Index block);
    void apply_mask(Index block);
    void rain();

    cpu::Threads threads_;
    bool sleeps_;
    double blocks_due_ = 0;
    double blocks_stepped_ = 0;
    BlockGrid grid_;
    /// Only for Lenia.
    std::optional<Physics> physics_;
    /// One for each thread that has had work.
    std::vector<std::unique_ptr<BlockStepper>> steppers_;
    std::vector<std::unique_ptr<ProgramStepper>> program_steppers_;
    PerChannel<Levels> present_;
    PerChannel<Levels> next_;
    PerChannel<Blocks<float>> trails_;
    /// For each block: the channels that have cells within reach of it, and those whose trails may be above 0 in it.
    std::vector<ChannelSet> near_;
    std::vector<ChannelSet> glowing_;
};

} // namespace chromalife::lenia_cpu
