#pragma once

#include "engine/cells/cpu/kernels.hpp"
#include "engine/cells/cpu/large_array.hpp"
#include "engine/cells/cpu/parallel.hpp"
#include "engine/cells/packed/sleep_clock.hpp"

#include <bit>
#include <memory>

namespace chromalife::cpu {

/// The side of the square blocks that sleep on the CPU.
inline constexpr Index block_side = 32;
/// A row of one, the leftmost cell in the lowest bit.
using BlockRow = std::uint32_t;

/// A box within a block, in few bytes.
struct BlockBox {
    std::uint8_t x = 0;
    std::uint8_t y = 0;
    std::uint8_t width = 0;
    std::uint8_t height = 0;

    [[nodiscard]] bool empty() const { return width == 0; }
    [[nodiscard]] Box at(Point corner) const { return {{corner.x + x, corner.y + y}, {width, height}}; }
};

/// Around the cells of a block that lie in some columns and rows, with a bit for each.
[[nodiscard]] inline BlockBox box_of_bits(BlockRow columns, BlockRow rows) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    const int x = std::countr_zero(columns);
    const int y = std::countr_zero(rows);
    return rows == 0 ? BlockBox{}
                     : BlockBox{byte(x), byte(y), byte(int{block_side} - std::countl_zero(columns) - x),
                                byte(int{block_side} - std::countl_zero(rows) - y)};
}

/// Whether the blocks of a channel under that rule can be stepped by themselves.
[[nodiscard]] bool can_step_blocks(const Rule& rule);
/// The clock for its passes.
[[nodiscard]] SleepClock block_clock(const Rule& rule, const Topology& topology);

/// A small world in which some blocks run side by side for one pass. Each has a *lane*: a column of words that hold its
/// rows with a margin all around, which the pass spoils from the outside in. So the dense kernels step any rule on it.
class BlockPage {
public:
    static constexpr Index lanes = 16;
    /// The cells on each side of a block within a word, and the most rows above and below.
    static constexpr Index margin = (word_cells - block_side) / 2;

    explicit BlockPage(const CompiledRule& rule);

    [[nodiscard]] int planes() const { return planes_; }
    /// The word of a lane for its block's first row, after `made` generations. Rows are `lanes` words apart. The last
    /// three generations are kept, and -1 is the one before the pass.
    [[nodiscard]] Word* words(int made, int plane, Index lane) const {
        return first_row((made + 3) % 3, plane) + margin * lanes + lane;
    }
    /// Makes the generation after `made` of a pass, in the first `used` lanes.
    void step(int made, int depth, Index used) const;
    /// Looks for the cells that differ between the end of a pass and two generations earlier.
    void find_restless(int depth);
    /// The box around those of a lane.
    [[nodiscard]] BlockBox restless(Index lane) const {
        return box_of_bits(static_cast<BlockRow>(restless_columns_[lane] >> margin),
                           static_cast<BlockRow>(restless_rows_[lane]));
    }

private:
    [[nodiscard]] Word* first_row(int set, int plane) const {
        return words_.data() + layout_.guard_words() + (set * planes_ + plane) * layout_.plane_words;
    }

    const CompiledRule& rule_;
    Index radius_;
    int planes_;
    Layout layout_;
    Seams seams_;
    LargeArray<Word> words_;
    std::array<Word, lanes> restless_columns_{};
    std::array<Word, lanes> restless_rows_{};
};

/// Shares out blocks among threads, each of which has a page of its own.
class BlockPages {
public:
    BlockPages(const CompiledRule& rule, Threads threads) : rule_(rule), threads_(std::move(threads)) {}

    /// The work of one block in a pass, as threads.hpp counts it.
    [[nodiscard]] double work_of_block(int depth) const;

    /// Calls `run(page, first, used)` for each run of blocks that fills a page, and for the rest.
    template <typename Run>
    void share_out(Index blocks, int depth, Run run) {
        constexpr Index task_blocks = 16 * BlockPage::lanes;
        const double work = static_cast<double>(blocks) * work_of_block(depth);
        const Index threads = std::min<Index>(threads_.for_work(work), ceil_div(blocks, task_blocks));
        while (std::ssize(pages_) < threads) {
            pages_.push_back(std::make_unique<BlockPage>(rule_));
        }
        const auto run_between = [&](Index thread, Index first, Index end) {
            for (; first < end; first += BlockPage::lanes) {
                run(*pages_[thread], first, std::min(BlockPage::lanes, end - first));
            }
        };
        if (threads <= 1 && work < long_work) { // Most passes of a settled world take less time than OpenMP's entry.
            run_between(0, 0, blocks);
            return;
        }
        std::atomic<Index> taken = 0;
        parallel_for(threads, threads_, work, [&](Index thread) {
            for (Index first = task_blocks * taken++; first < blocks; first = task_blocks * taken++) {
                run_between(thread, first, std::min(first + task_blocks, blocks));
            }
        });
    }

private:
    const CompiledRule& rule_;
    Threads threads_;
    std::vector<std::unique_ptr<BlockPage>> pages_;
};

/// Whether samples of a world are due to be taken anew, that many generations after the last. They can only be
/// compared after an even number, which is worth waiting for, but runs of even length would never bring it.
[[nodiscard]] constexpr bool is_sampling_due(std::int64_t age) {
    return age >= (age % 2 == 0 ? 32 : 160);
}

/// Decides between blocks and the dense kernel by the work that each takes. Blocks may lose for a while, as they do
/// when all have been woken, but only as much as the dense kernel does in a fixed number of generations.
class SleepAccount {
public:
    /// Whether it is time to try blocks, as far as earlier tries go.
    [[nodiscard]] bool has_rested() const { return rest_left_ <= 0; }
    void count_dense(std::int64_t generations) { rest_left_ -= generations; }

    void open() {
        credit_ = first_credit;
        gain_ = 0;
    }
    /// `cost` is the time that blocks have taken for these generations, over the dense kernel's.
    void count_blocks(int generations, double cost) {
        credit_ = std::min(credit_ + generations * (1 - cost), most_credit);
        gain_ += generations * (1 - cost);
    }
    [[nodiscard]] bool is_overdrawn() const { return credit_ < 0; }
    /// After a try that has lost time, the next waits long enough for that loss not to matter.
    void close() { rest_left_ = rest_ = gain_ > 0 ? 0 : std::clamp<std::int64_t>(4 * rest_, 512, 1 << 16); }

private:
    static constexpr double first_credit = 128;
    static constexpr double most_credit = 512;

    double credit_ = 0;
    double gain_ = 0;
    std::int64_t rest_ = 0;
    std::int64_t rest_left_ = 0;
};

} // namespace chromalife::cpu
