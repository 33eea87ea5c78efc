#pragma once

#include "core/rules/state_code.hpp"
#include "core/world/soup.hpp"

#include <span>
#include <vector>

namespace chromalife {

/// The bit planes of the groups around a flat area, and their conversion to and from a byte for each cell.
class PackedCells {
public:
    PackedCells(const Box& area, StateCode code);

    /// The area, with x and width counting groups.
    [[nodiscard]] const Box& groups() const { return groups_; }
    [[nodiscard]] int planes() const { return static_cast<int>(planes_.size()); }
    [[nodiscard]] std::span<CellGroup> plane(int index) { return planes_[index]; }

    void unpack(std::span<std::uint8_t> states) const;
    /// Cells of the groups that lie outside the area keep their states.
    void pack(std::span<const std::uint8_t> states);

private:
    void unpack_row(Index row, std::span<std::uint64_t> octets) const;

    StateCode code_;
    Box area_;
    Box groups_;
    std::vector<std::vector<CellGroup>> planes_;
};

} // namespace chromalife
