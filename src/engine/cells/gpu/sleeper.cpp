#include "engine/cells/gpu/sleeper.hpp"

#include <numeric>

namespace chromalife::gpu {
namespace {

/// The shares of restless blocks below which lists take over, and above which they give up. A listed block costs about
/// a third more than in a dense pass, and stays listed for a while after it has calmed down.
constexpr double share_to_start = 0.5;
constexpr double share_to_stop = 0.65;
/// A probe takes some 16 generations, so at this distance probes cost under a hundredth of a run.
constexpr std::int64_t probe_spacing = 1024;
constexpr std::int64_t first_count_interval = 256;

int channels_in(const std::vector<Channels>& runs) {
    return std::transform_reduce(runs.begin(), runs.end(), 0, std::plus{}, std::mem_fn(&Channels::count));
}

} // namespace

double SleepTally::updates_slept(const World& world, const Plan& plan) const {
    const double block_cells =
        static_cast<double>(world.size.cells()) / static_cast<double>(BlockLists::grid_of(plan).cells());
    return blocks_due > 0 ? (blocks_due - blocks_stepped.read()) * block_cells : 0;
}

Sleeper::Sleeper(const World& world, const Plan& plan, std::vector<Channels> runs, int deepest, bool starts_full,
                 gl::Queue& queue, gl::ProgramCache& programs, SleepTally& tally)
    : world_(world), plan_(plan), runs_(std::move(runs)), queue_(queue), programs_(programs), tally_(tally),
      state_(starts_full ? State::dense : State::listed), clock_(listed_depth(deepest), list_horizon),
      next_count_(starts_full ? probe_spacing : 0) {}

bool Sleeper::is_large_enough(const World& world, const gl::Device& device) {
    // On a card a pass takes some microseconds however short its list is, and a dense pass of a smaller world no
    // longer.
    const Index least = device.is_software ? 1 << 20 : (world.has_trails() ? 1 << 22 : 1 << 24);
    return world.size.cells() >= least;
}

void Sleeper::wake(int channel, const Box& cells) {
    const Size grid = BlockLists::grid_of(plan_);
    if (are_all_woken_ || cells.empty()) {
        return;
    }
    for_each_box_near(world_, world_.topology(), cells, clock_.edit_horizon(), [&](const Box& near) {
        for (Index y = near.origin.y / block_size.height; y * block_size.height < near.end().y; ++y) {
            for (Index x = near.origin.x / block_size.width; x * block_size.width < near.end().x; ++x) {
                edited_.push_back(static_cast<std::uint32_t>((channel * grid.height + y) * grid.width + x));
            }
        }
    });
    if (std::ssize(edited_) > std::max<Index>(channel_count * grid.cells(), 4096)) {
        wake_all();
    }
}

void Sleeper::wake_all() {
    are_all_woken_ = true;
    edited_.clear();
    if (state_ == State::listed) { // Much may have changed.
        next_count_ = age_;
        count_interval_ = 0;
    }
}

void Sleeper::prepare_lists() {
    if (!lists_) {
        lists_.emplace(world_, plan_, runs_, programs_);
        count_.reserve(sizeof(std::uint32_t), GL_DYNAMIC_READ);
    }
    if (are_all_woken_ || clock_.is_running_out()) {
        clock_ = SleepClock(clock_.deepest(), list_horizon);
        lists_->expected_share = 1;
        lists_->start_over(queue_, clock_.edit_stamp());
    } else if (!edited_.empty()) {
        lists_->stamp(queue_, edited_, clock_.edit_stamp());
        lists_->survey(queue_, clock_.latest_asleep(lingering_));
    }
    are_all_woken_ = false;
    edited_.clear();
}

const BlockLists* Sleeper::lists_for_folding() {
    if (!is_on() || are_all_woken_ || !do_trails_rest_) {
        return nullptr;
    }
    prepare_lists();
    return &*lists_;
}

void Sleeper::survey(SleepClock::Time stamp) {
    if (counted_ || age_ < next_count_) {
        lists_->survey(queue_, clock_.latest_asleep(lingering_));
        return;
    }
    count_.assign(std::vector<std::uint32_t>(1), GL_DYNAMIC_READ);
    lists_->survey(queue_, clock_.latest_asleep(lingering_), &count_, stamp);
    counted_.emplace();
    if (state_ == State::probing && !counted_->passed()) { // A card may have much queued, and meanwhile dense is safe.
        state_ = State::dense;
        wake_all();
    }
    heed_count();
}

void Sleeper::heed_count() {
    if (!counted_ || !counted_->passed()) {
        return;
    }
    counted_.reset();
    const auto blocks = static_cast<double>(channels_in(runs_) * BlockLists::grid_of(plan_).cells());
    restless_share_ = count_.read<std::uint32_t>(1).front() / blocks;
    if (restless_share_ < (state_ == State::listed ? share_to_stop : share_to_start)) {
        state_ = State::listed;
        count_interval_ = std::max(2 * count_interval_, first_count_interval);
        next_count_ = age_ + count_interval_;
    } else {
        state_ = State::dense;
        wake_all();
        count_interval_ = 0;
        next_count_ = age_ + std::clamp(age_ / 4, probe_spacing / 2, 16 * probe_spacing);
    }
}

int Sleeper::run(WorldStep& steps, CellStore& cells, int slot, int generations, const TrailRest& rest, bool is_forced) {
    heed_count();
    if (is_forced) {
        state_ = State::listed;
        next_count_ = max_generation;
    } else if (state_ == State::dense && !counted_ && age_ >= next_count_) {
        state_ = State::probing;
    }
    do_trails_rest_ = steps.fills_ring() && rest.generations;
    lingering_ = steps.fills_ring() ? plan_.slots() + rest.generations.value_or(0) : 0;
    while (generations > 0 && is_on()) {
        prepare_lists();
        // Each depth is a program to compile, so there are two.
        const SleepClock::Pass pass = clock_.begin_pass(generations >= clock_.deepest() ? clock_.deepest() : 1);
        tally_.blocks_stepped.bind();
        slot = steps.run_listed(queue_, cells, slot, *lists_, pass);
        tally_.blocks_due += static_cast<double>(pass.depth * channels_in(runs_) * BlockLists::grid_of(plan_).cells());
        generations -= pass.depth;
        age_ += pass.depth;
        if (pass.stamp > 0) {
            survey(pass.stamp);
        }
        if (clock_.now() > clock_.edit_horizon() + lingering_ + list_horizon) {
            // With room for growth since the count, so that no submission runs very long.
            lists_->expected_share = std::clamp(2 * restless_share_, 1.0 / 16, 1.0);
        }
    }
    age_ += generations;
    return steps.run(queue_, cells, slot, generations);
}

} // namespace chromalife::gpu
