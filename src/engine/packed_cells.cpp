#include "engine/packed_cells.hpp"

#include <bit>
#include <cstring>

// An octet is eight cells, a byte each, in one 64-bit word.
namespace chromalife {
namespace {

static_assert(std::endian::native == std::endian::little, "cells are packed from the lowest byte up");

constexpr std::uint64_t low_bits = 0x0101'0101'0101'0101;

/// 1 in each byte that is not 0.
constexpr std::uint64_t nonzero(std::uint64_t octet) {
    return ((((octet & low_bits * 0x7f) + low_bits * 0x7f) | octet) >> 7) & low_bits;
}

constexpr std::uint64_t spread(std::uint8_t bits) {
    return nonzero(bits * low_bits & 0x8040'2010'0804'0201);
}

/// The lowest bit of each byte.
constexpr std::uint8_t gather(std::uint64_t octet) {
    return static_cast<std::uint8_t>((octet & low_bits) * 0x0102'0408'1020'4080 >> 56);
}

} // namespace

PackedCells::PackedCells(const Box& area, StateCode code)
    : code_(code), area_(area), groups_{{floor_div(area.origin.x, group_cells), area.origin.y},
                                        {squares_touching(area, group_cells).size.width, area.size.height}},
      planes_(code.planes(), std::vector<CellGroup>(groups_.size.cells())) {}

void PackedCells::unpack_row(Index row, std::span<std::uint64_t> octets) const {
    const auto bits_of = [&](int plane) {
        return reinterpret_cast<const std::uint8_t*>(&planes_[plane][row * groups_.size.width]);
    };
    std::transform(bits_of(0), bits_of(0) + octets.size(), octets.begin(), spread);
    for (std::size_t i = 0; i < octets.size() && planes() > 1; ++i) {
        std::uint64_t ages = 0;
        for (int plane = 1; plane < planes(); ++plane) {
            ages |= spread(bits_of(plane)[i]) << (plane - 1);
        }
        octets[i] += ages + (code_.has_marks() ? ages : nonzero(ages));
    }
}

void PackedCells::unpack(std::span<std::uint8_t> states) const {
    std::vector<std::uint64_t> octets(groups_.size.width * group_cells / 8);
    const auto* first = reinterpret_cast<const std::uint8_t*>(octets.data()) + wrapped(area_.origin.x, group_cells);
    for (Index row = 0; row < area_.size.height; ++row) {
        unpack_row(row, octets);
        std::memcpy(&states[row * area_.size.width], first, area_.size.width);
    }
}

void PackedCells::pack(std::span<const std::uint8_t> states) {
    std::vector<std::uint64_t> octets(groups_.size.width * group_cells / 8);
    auto* first = reinterpret_cast<std::uint8_t*>(octets.data()) + wrapped(area_.origin.x, group_cells);
    for (Index row = 0; row < area_.size.height; ++row) {
        unpack_row(row, octets);
        std::memcpy(first, &states[row * area_.size.width], area_.size.width);
        for (int plane = 0; plane < planes(); ++plane) {
            auto* bits = reinterpret_cast<std::uint8_t*>(&planes_[plane][row * groups_.size.width]);
            std::ranges::transform(octets, bits, [plane, has_marks = code_.has_marks()](std::uint64_t octet) {
                if (has_marks) {
                    return gather(octet >> plane);
                }
                return gather(plane == 0 ? ~nonzero(octet ^ low_bits) : (octet - nonzero(octet)) >> (plane - 1));
            });
        }
    }
}

} // namespace chromalife
