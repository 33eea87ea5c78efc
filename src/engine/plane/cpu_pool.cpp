#include "engine/plane/block_store.hpp"
#include "engine/plane/steppers.hpp"

#include <cmath>
#include <utility>

namespace chromalife::plane {
namespace {

using cpu::block_side;
using cpu::BlockPage;
using cpu::BlockRow;

/// The rows of one of a tile's four blocks.
BlockRow row_of(const Tile& tile, int plane, Point quarter, Index row) {
    return static_cast<BlockRow>(tile[plane * tile_side + quarter.y * block_side + row] >> (quarter.x * block_side));
}

class CpuPool final : public BlockPool {
public:
    CpuPool(const Rule& rule, cpu::Threads threads, std::int64_t most_bytes)
        : rule_(rule), planes_(1 + age_planes(rule)), most_bytes_(static_cast<double>(most_bytes)),
          pages_(rule_, std::move(threads)), clock_(new_clock()) {}

    Progress advance(const Tiles& tiles, std::int64_t generations, Tiles& later,
                     const std::function<void()>& heartbeat) override {
        if (!store_) {
            if (!is_worth_trying(tiles, generations)) {
                return {};
            }
            load(tiles);
        }
        Progress made;
        for (int passes = 0; made.generations < generations && can_go_on(); ++passes) {
            if (passes % 16 == 0) {
                heartbeat();
            }
            if (list_.empty()) { // All of it has period 2.
                slot_ ^= static_cast<int>((generations - made.generations) % 2);
                made.generations = generations;
                break;
            }
            const SleepClock::Pass pass = clock_.begin_pass(clock_.depth_for(generations - made.generations));
            made.generations += pass.depth;
            made.updates += static_cast<double>(std::ssize(list_) * pass.depth * block_side * block_side);
            account_.count_blocks(pass.depth, cost(static_cast<double>(list_.size()), pass.depth, store_->size()));
            make_pass(pass);
        }
        later = collect();
        if (made.generations < generations) {
            account_.close();
            let_go();
        }
        return made;
    }

    void let_go() override {
        store_.reset();
        samples_.clear();
    }

    void note_pages(const Progress& made) override {
        account_.count_dense(made.generations);
        sample_age_ += made.generations;
        page_cells_ = made.updates / static_cast<double>(made.generations);
        page_run_ = made.generations;
    }

private:
    using Id = BlockStore::Id;

    [[nodiscard]] SleepClock new_clock() const {
        return cpu::block_clock(rule_.rule, Topology({1, 1}, Edges::infinite));
    }

    // Choosing

    /// The time that so many blocks take in a pass, over that of the pages for a pattern that has `all` blocks.
    [[nodiscard]] double cost(double blocks, int depth, Index all) const {
        constexpr double copying_pages = 16;
        const double page_work = cpu::step_work(rule_.rule) + copying_pages * planes_ / static_cast<double>(page_run_);
        return blocks * pages_.work_of_block(depth) / depth /
               (page_cells_for_block_ * static_cast<double>(all) * page_work);
    }

    /// It compares a few tiles with what they were an even number of generations ago.
    [[nodiscard]] bool is_worth_trying(const Tiles& tiles, std::int64_t generations) {
        if (!account_.has_rested() || (!samples_.empty() && !cpu::is_sampling_due(sample_age_))) {
            return false;
        }
        Index changed = 0;
        Index occupied = 0;
        for (const auto& [place, earlier] : samples_) {
            const auto now = tiles.find(place);
            for_each_cell(whole({2, 2}), [&, &then = earlier](Point quarter) {
                BlockRow different = 0;
                BlockRow any = 0;
                for (Index row = 0; row < planes_ * block_side; ++row) {
                    const auto plane = static_cast<int>(row / block_side);
                    const BlockRow cells = row_of(then, plane, quarter, row % block_side);
                    any |= cells;
                    different |=
                        cells ^ (now != tiles.end() ? row_of(now->second, plane, quarter, row % block_side) : 0);
                }
                changed += different != 0 ? 1 : 0;
                occupied += (any | different) != 0 ? 1 : 0;
            });
        }
        if (!samples_.empty() && sample_age_ % 2 == 0) {
            // Restless cells keep the blocks beside theirs awake too.
            const double scale = static_cast<double>(tiles.size()) / static_cast<double>(samples_.size());
            const auto all = std::max<Index>(1, std::llround(scale * static_cast<double>(occupied)));
            const double awake =
                std::min(1.3 * scale * static_cast<double>(changed), 4.0 * static_cast<double>(tiles.size()));
            page_cells_for_block_ = page_cells_ / static_cast<double>(all);
            if (cost(awake, clock_.depth_for(generations), all) < 0.9) {
                return true;
            }
        }
        samples_.clear();
        sample_age_ = 0;
        // An odd distance keeps them out of one column.
        const std::size_t spacing = tiles.size() / 32 | 1;
        for (std::size_t index = 0; const auto& entry : tiles) {
            if (index++ % spacing == 0) {
                samples_.emplace_back(entry);
            }
        }
        return false;
    }

    [[nodiscard]] bool can_go_on() const {
        return !account_.is_overdrawn() && !clock_.is_running_out() && !is_near_last_coordinate_ &&
               store_->bytes() < most_bytes_;
    }

    // Copying

    void load(const Tiles& tiles) {
        store_.emplace(planes_);
        list_.clear();
        clock_ = new_clock();
        slot_ = 0;
        is_near_last_coordinate_ = false;
        account_.open();
        for (const auto& [place, tile] : tiles) {
            for_each_cell(whole({2, 2}), [&, corner = place, &cells = tile](Point quarter) {
                BlockRow columns = 0;
                BlockRow rows = 0;
                for (Index row = 0; row < planes_ * block_side; ++row) {
                    const BlockRow bits = row_of(cells, static_cast<int>(row / block_side), quarter, row % block_side);
                    columns |= bits;
                    rows |= BlockRow{bits != 0} << row % block_side;
                }
                if (rows != 0) {
                    const Id id = store_->at({2 * corner.x + quarter.x, 2 * corner.y + quarter.y});
                    for (Index row = 0; row < planes_ * block_side; ++row) {
                        store_->rows(id, 0, 0)[row] =
                            row_of(cells, static_cast<int>(row / block_side), quarter, row % block_side);
                    }
                    // The other slot is blank, so the first look finds every cell that can reach further.
                    stamp_around(id, cpu::box_of_bits(columns, rows), clock_.edit_stamp());
                }
            });
        }
    }

    [[nodiscard]] Tiles collect() {
        Tiles tiles;
        for (const auto& [place, id] : store_->ids()) {
            const BlockRow* const rows = store_->rows(id, slot_, 0);
            if (std::all_of(rows, rows + planes_ * block_side, std::logical_not{})) {
                continue;
            }
            Tile& tile = tiles.try_emplace({place.x >> 1, place.y >> 1}, planes_ * tile_side).first->second;
            for (int plane = 0; plane < planes_; ++plane) {
                std::uint64_t* const words = &tile[plane * tile_side + (place.y & 1) * block_side];
                for (Index row = 0; row < block_side; ++row) {
                    words[row] |= std::uint64_t{rows[plane * block_side + row]} << (place.x & 1) * block_side;
                }
            }
        }
        return tiles;
    }

    void gather(Id id, int slot, int plane, Index reach, cpu::Word* lane) {
        constexpr Index margin = BlockPage::margin;
        const std::array<Id, 9>& around = (*store_)[id].around;
        for (Index down = 0; down < 3; ++down) {
            const BlockRow* const west = store_->rows(around[3 * down], slot, plane);
            const BlockRow* const middle = store_->rows(around[3 * down + 1], slot, plane);
            const BlockRow* const east = store_->rows(around[3 * down + 2], slot, plane);
            cpu::Word* const first = lane + (down - 1) * block_side * BlockPage::lanes;
            const auto fill = [&](auto word_of_row) {
                for (Index row = down == 0 ? block_side - reach : 0, end = down == 2 ? reach : block_side; row < end;
                     ++row) {
                    first[row * BlockPage::lanes] = word_of_row(row);
                }
            };
            if ((around[3 * down] | around[3 * down + 2]) == 0) { // Most that stays awake for long is a lone ship.
                fill([=](Index row) { return cpu::Word{middle[row]} << margin; });
            } else {
                fill([=](Index row) {
                    return west[row] >> margin | cpu::Word{middle[row]} << margin |
                           cpu::Word{east[row]} << (margin + block_side);
                });
            }
        }
    }

    // Stepping

    void stamp_around(Id id, cpu::BlockBox cells, SleepClock::Time time) {
        const Index distance = Index{clock_.horizon()} * rule_.rule.radius();
        for_each_cell(squares_touching(widened(cells.at({}), {distance, distance}), block_side), [&](Point offset) {
            Id other = (*store_)[id].around[4 + 3 * offset.y + offset.x];
            if (other == 0) {
                const Point place = (*store_)[id].place;
                other = store_->at({place.x + offset.x, place.y + offset.y});
            }
            BlockStore::Block& block = (*store_)[other];
            block.stamp = std::max(block.stamp, time);
            if (!std::exchange(block.is_listed, true)) {
                list_.push_back(other);
                const Index farthest = std::max(std::abs(block.place.x), std::abs(block.place.y));
                is_near_last_coordinate_ = is_near_last_coordinate_ || farthest > max_coordinate / block_side - 4;
            }
        });
    }

    void make_pass(SleepClock::Pass pass) {
        const int depth = pass.depth;
        restless_.resize(list_.size());
        pages_.share_out(std::ssize(list_), depth, [&](BlockPage& page, Index first, Index used) {
            for (Index lane = 0; lane < used; ++lane) {
                for (int plane = 0; plane < planes_; ++plane) {
                    gather(list_[first + lane], slot_, plane, Index{depth} * rule_.rule.radius(),
                           page.words(0, plane, lane));
                    const BlockRow* const before = store_->rows(list_[first + lane], 1 - slot_, plane);
                    for (Index row = 0; row < block_side && depth == 1; ++row) {
                        page.words(-1, plane, lane)[row * BlockPage::lanes] = cpu::Word{before[row]}
                                                                              << BlockPage::margin;
                    }
                }
            }
            for (int made = 0; made < depth; ++made) {
                page.step(made, depth, used);
            }
            page.find_restless(depth);
            for (Index lane = 0; lane < used; ++lane) {
                for (int plane = 0; plane < planes_; ++plane) {
                    BlockRow* const rows = store_->rows(list_[first + lane], 1 - slot_, plane);
                    const cpu::Word* const words = page.words(depth, plane, lane);
                    for (Index row = 0; row < block_side; ++row) {
                        rows[row] = static_cast<BlockRow>(words[row * BlockPage::lanes] >> BlockPage::margin);
                    }
                }
                restless_[first + lane] = page.restless(lane);
            }
        });
        slot_ = 1 - slot_;
        if (pass.stamp == 0) {
            return;
        }
        for (std::size_t index = 0; index < restless_.size(); ++index) {
            if (!restless_[index].empty()) {
                stamp_around(list_[index], restless_[index], pass.stamp);
            }
        }
        std::erase_if(list_, [&, latest_asleep = clock_.latest_asleep(0)](Id id) {
            const bool sleeps = (*store_)[id].stamp <= latest_asleep;
            if (sleeps) {
                (*store_)[id].is_listed = false;
                store_->drop_if_blank(id);
            }
            return sleeps;
        });
    }

    cpu::CompiledRule rule_;
    int planes_;
    double most_bytes_;
    cpu::BlockPages pages_;

    /// Only while it holds the cells.
    std::optional<BlockStore> store_;
    SleepClock clock_;
    int slot_ = 0;
    std::vector<Id> list_;
    std::vector<cpu::BlockBox> restless_;
    bool is_near_last_coordinate_ = false;

    cpu::SleepAccount account_;
    std::vector<std::pair<Point, Tile>> samples_;
    std::int64_t sample_age_ = 0;
    /// Of the pages that last ran: their cells, their generations, and their cells for each block that had any.
    double page_cells_ = 0;
    std::int64_t page_run_ = 1;
    double page_cells_for_block_ = 1;
};

} // namespace

std::unique_ptr<BlockPool> make_cpu_pool(const Rule& rule, cpu::Threads threads, std::int64_t most_bytes) {
    return std::make_unique<CpuPool>(rule, std::move(threads), most_bytes);
}

} // namespace chromalife::plane
