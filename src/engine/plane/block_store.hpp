#pragma once

#include "engine/cells/cpu/block_page.hpp"

#include <unordered_map>

namespace chromalife::plane {

/// Blocks by their numbers, each linked to those around it. Number 0 is always blank, and stands for all that are not
/// stored.
class BlockStore {
public:
    using Id = std::uint32_t;

    struct Block {
        /// Its column and row.
        Point place;
        /// From the top left to the bottom right, with itself in the middle.
        std::array<Id, 9> around{};
        SleepClock::Time stamp = 0;
        bool is_listed = false;
    };

    explicit BlockStore(int planes) : planes_(planes), blocks_(1), rows_(block_rows()) {}

    [[nodiscard]] Index size() const { return std::ssize(ids_); }
    [[nodiscard]] double bytes() const {
        constexpr Index in_map = 64;
        // Its vectors grow by doubling.
        return static_cast<double>(
            size() * (in_map + 2 * Index{sizeof(Block)} + 2 * block_rows() * Index{sizeof(cpu::BlockRow)}));
    }
    [[nodiscard]] const std::unordered_map<Point, Id, PointHash>& ids() const { return ids_; }
    [[nodiscard]] Block& operator[](Id id) { return blocks_[id]; }
    /// Cells go back and forth between two slots.
    [[nodiscard]] cpu::BlockRow* rows(Id id, int slot, int plane) {
        return &rows_[id * block_rows() + (slot * planes_ + plane) * cpu::block_side];
    }

    /// The block at a place, which starts blank.
    Id at(Point place) {
        const auto [found, is_new] = ids_.try_emplace(place, 0);
        if (!is_new) {
            return found->second;
        }
        if (free_.empty()) {
            free_.push_back(static_cast<Id>(blocks_.size()));
            blocks_.emplace_back();
            rows_.resize(rows_.size() + block_rows());
        }
        const Id id = found->second = free_.back();
        free_.pop_back();
        blocks_[id] = {place};
        for (int way = 0; way < 9; ++way) {
            if (const auto other = ids_.find({place.x + way % 3 - 1, place.y + way / 3 - 1}); other != ids_.end()) {
                blocks_[id].around[way] = other->second;
                blocks_[other->second].around[8 - way] = id;
            }
        }
        return id;
    }

    void drop_if_blank(Id id) {
        if (std::all_of(rows(id, 0, 0), rows(id, 0, 0) + block_rows(), std::logical_not{})) {
            const std::array<Id, 9> around = blocks_[id].around;
            for (int way = 0; way < 9; ++way) {
                blocks_[around[way]].around[8 - way] = 0;
            }
            ids_.erase(blocks_[id].place);
            free_.push_back(id);
        }
    }

private:
    [[nodiscard]] Index block_rows() const { return 2 * cpu::block_side * planes_; }

    int planes_;
    std::vector<Block> blocks_;
    std::vector<cpu::BlockRow> rows_;
    std::vector<Id> free_;
    std::unordered_map<Point, Id, PointHash> ids_;
};

} // namespace chromalife::plane
