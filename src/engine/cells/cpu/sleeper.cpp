#include "engine/cells/cpu/sleeper.hpp"

#include "engine/cells/packed/plan.hpp"

#include <bit>
#include <utility>

namespace chromalife::cpu {
namespace {

/// A sample is a word wide, and has about the cells that can keep a block awake.
constexpr Index sample_rows = 36;
/// A smaller world is too quick to step for blocks to gain anything.
constexpr Index fewest_blocks = 32;

} // namespace

Sleeper::Sleeper(const World& world, const Layout& layout, const CompiledRule& rule, const Threads& threads)
    : world_(world), layout_(layout), rule_(rule), grid_(squares_touching(whole(world.size), block_side).size),
      copier_(layout), pages_(rule, threads), clock_(block_clock(rule.rule, layout.topology)) {}

// Choosing

double Sleeper::cost(double share_awake, int generations, bool folds) const {
    constexpr double block_cells = block_side * block_side;
    const int depth = clock_.depth_for(generations);
    const double step = pages_.work_of_block(depth) / depth / block_cells;
    const double dense_step = step_work(rule_.rule);
    if (!folds) {
        return share_awake * step / dense_step;
    }
    // Each generation is copied to the ring. Trails are folded by groups, each of which four blocks can keep awake.
    constexpr double to_ring = 3;
    const double fold = fold_work(generations) / generations;
    return (share_awake * (step + to_ring) + std::min(1.0, 2 * share_awake) * fold) / (dense_step + fold);
}

double Sleeper::resample(const ChannelPlanes& planes) {
    const Index count = std::clamp<Index>(grid_.cells() / 8, 4, 128);
    const Index rows = std::min(sample_rows, layout_.layers);
    samples_.rows.resize(count * rows);
    std::vector<const Word*> present;
    for (int plane = 0; plane <= age_planes(rule_.rule); ++plane) {
        present.push_back(planes.plane(0, plane));
    }
    Index changed = 0;
    for (Index sample = 0; sample < count; ++sample) {
        // Steps of the golden ratio spread them evenly across, whatever their number.
        const Index word = sample * 40'503 % 65'536 * ceil_div(layout_.width, word_cells) / 65'536;
        const Index top = (layout_.layers - rows) * sample / (count - 1);
        bool has_changed = false;
        for (Index row = 0; row < rows; ++row) {
            Word sum = 0;
            for (const Word* const plane : present) {
                sum = 3 * sum + plane[(top + row) * layout_.layer_words + word];
            }
            has_changed = std::exchange(samples_.rows[sample * rows + row], sum) != sum || has_changed;
        }
        changed += has_changed ? 1 : 0;
    }
    return static_cast<double>(changed) / static_cast<double>(count);
}

bool Sleeper::is_worth_trying(const ChannelPlanes& planes, int generations) {
    // The first samples are compared with empty space.
    if (grid_.cells() < fewest_blocks || (std::exchange(samples_.has_begun, true) && !is_sampling_due(samples_.age))) {
        return false;
    }
    const double share = resample(planes);
    return std::exchange(samples_.age, 0) % 2 == 0 && account_.has_rested() &&
           cost(share, generations, planes.ring_slots > 0) < 0.9;
}

bool Sleeper::step(const ChannelPlanes& planes, int generations, bool is_forced) {
    if (is_on_ && account_.is_overdrawn() && !is_forced) {
        is_on_ = false;
        account_.close();
        wake_all();
    } else if (!is_on_ && (is_forced || is_worth_trying(planes, generations))) {
        is_on_ = true;
        account_.open();
    }
    if (!is_on_) {
        samples_.age += generations;
        account_.count_dense(generations);
        return false;
    }
    if (stamps_.empty() || clock_.is_running_out()) {
        clock_ = block_clock(rule_.rule, layout_.topology);
        stamps_.assign(grid_.cells(), 0);
        is_listed_.assign(ceil_div(grid_.width, word_cells) * grid_.height, 0);
        list_.reserve(grid_.cells());
        stamp(whole(world_.size), 0, clock_.edit_stamp());
    }
    double visits = 0;
    for (int done = 0; done < generations;) {
        if (is_list_due_) {
            make_list(planes.ring_slots);
        }
        const SleepClock::Pass pass = clock_.begin_pass(clock_.depth_for(generations - done));
        if (!list_.empty()) {
            make_pass(planes, done, pass);
        }
        visits += static_cast<double>(std::ssize(list_) * pass.depth);
        done += pass.depth;
    }
    const double share = visits / static_cast<double>(grid_.cells() * generations);
    updates_slept_ += (1 - share) * static_cast<double>(world_.size.cells() * generations);
    // The first visits after a waking say nothing of how much is restless, and are charged as if few were.
    const bool is_waking = clock_.now() <= clock_.edit_horizon() + planes.ring_slots + generations;
    const double spent = cost(share, generations, planes.ring_slots > 0);
    account_.count_blocks(generations, is_waking ? std::min(spent, 2.0) : spent);
    return true;
}

// Waking

void Sleeper::wake(const Box& cells) {
    if (!stamps_.empty() && !cells.empty()) {
        stamp(cells, clock_.edit_horizon(), clock_.edit_stamp());
    }
}

void Sleeper::wake_all() {
    stamps_.clear();
}

void Sleeper::stamp(const Box& cells, Index radii, SleepClock::Time time) {
    const Index row_words = ceil_div(grid_.width, word_cells);
    for_each_box_near(world_, layout_.topology, cells, radii * rule_.rule.radius(), [&](const Box& near) {
        for_each_cell(squares_touching(near, block_side), [&](Point block) {
            SleepClock::Time& stamp = stamps_[block.y * grid_.width + block.x];
            stamp = std::max(stamp, time);
            is_listed_[block.y * row_words + block.x / word_cells] |= Word{1} << block.x % word_cells;
        });
    });
    is_list_due_ = true;
}

void Sleeper::make_list(int ring_slots) {
    const SleepClock::Time latest_asleep = clock_.latest_asleep(ring_slots);
    const Index row_words = ceil_div(grid_.width, word_cells);
    list_.clear();
    for (Index y = 0; y < grid_.height; ++y) {
        for (Index word = 0; word < row_words; ++word) {
            Word& listed = is_listed_[y * row_words + word];
            for (Word left = listed; left != 0; left &= left - 1) {
                const Index x = word * word_cells + std::countr_zero(left);
                if (stamps_[y * grid_.width + x] > latest_asleep) {
                    list_.push_back({static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), {}});
                } else {
                    listed ^= left & -left;
                }
            }
        }
    }
    is_list_due_ = false;
}

bool Sleeper::do_trails_rest(const Box& blocks, int pending, const TrailRest& rest) const {
    if (stamps_.empty() || !rest.generations) {
        return false;
    }
    const SleepClock::Time* const first = &stamps_[blocks.origin.y * grid_.width + blocks.origin.x];
    const Index count = std::min(blocks.size.width, grid_.width - blocks.origin.x);
    return *std::max_element(first, first + count) <= clock_.now() - pending - *rest.generations;
}

// Stepping

void Sleeper::make_pass(const ChannelPlanes& planes, int done, SleepClock::Pass pass) {
    const int depth = pass.depth;
    const Index reach = Index{depth} * rule_.rule.radius();
    const int plane_count = 1 + age_planes(rule_.rule);
    const bool looks_in_slot = pass.stamp > 0 && depth == 1;
    using Planes = std::array<Word*, TreeJudge::max_planes>;
    Planes before{};
    Planes first{};
    Planes last{};
    for (int plane = 0; plane < plane_count; ++plane) {
        before[plane] = planes.plane(done - 1, plane);
        first[plane] = planes.plane(done, plane);
        last[plane] = planes.plane(done + depth, plane);
    }
    std::array<Word*, BlockPage::margin> ring{};
    for (int made = 1; made < depth && planes.ring_slots > 0; ++made) {
        ring[made] = planes.plane(done + made, 0);
    }

    pages_.share_out(std::ssize(list_), depth, [&](BlockPage& page, Index start, Index used) {
        const std::span entries(&list_[start], used);
        const auto for_each_plane = [&](const auto& visit) {
            for (int plane = 0; plane < plane_count; ++plane) {
                for (Index lane = 0; lane < used; ++lane) {
                    visit(plane, lane);
                }
            }
        };
        const auto clip = [&](int made, Index rows_around, bool beyond_loops) {
            for_each_plane([&](int plane, Index lane) {
                if (copier_.is_at_edge(entries[lane].corner(), reach)) {
                    copier_.clip(page.words(made, plane, lane), entries[lane].corner(), rows_around, beyond_loops);
                }
            });
        };
        for_each_plane([&](int plane, Index lane) {
            copier_.gather(first[plane], entries[lane].corner(), reach, page.words(0, plane, lane));
            if (looks_in_slot) {
                copier_.gather(before[plane], entries[lane].corner(), 0, page.words(-1, plane, lane));
            }
        });
        for (int made = 1; made < depth; ++made) {
            page.step(made - 1, depth, used);
            if (world_.edges != Edges::wrap) {
                clip(made, reach - made, false);
            }
            for (Index lane = 0; lane < used && ring[made] != nullptr; ++lane) {
                copier_.scatter(page.words(made, 0, lane), entries[lane].corner(), ring[made]);
            }
        }
        page.step(depth - 1, depth, used);
        for_each_plane([&](int plane, Index lane) {
            copier_.scatter(page.words(depth, plane, lane), entries[lane].corner(), last[plane]);
        });
        if (pass.stamp > 0) {
            clip(depth, 0, true);
            clip(depth - 2, 0, true);
            page.find_restless(depth);
            for (Index lane = 0; lane < used; ++lane) {
                entries[lane].restless = page.restless(lane);
            }
        }
    });

    if (pass.stamp > 0) {
        Index count = 0;
        for (const Entry& entry : list_) {
            if (!entry.restless.empty()) {
                stamp(entry.restless.at(entry.corner()), clock_.horizon(), pass.stamp);
                ++count;
            }
        }
        restless_share_ = static_cast<double>(count) / static_cast<double>(grid_.cells());
        is_list_due_ = true;
    }
}

} // namespace chromalife::cpu
