#pragma once

#include "core/world/soup.hpp"

#include <span>

namespace chromalife {

/// One generation of a world's cells, which can be read as bytes or as bits. One of the two is a plain copy, and the
/// other converts.
class CellSource {
public:
    virtual ~CellSource() = default;

    virtual void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) = 0;
    /// The planes are those of StateCode. The area's x and width count groups, and in a volume its rows run through all
    /// layers.
    virtual void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) = 0;

protected:
    /// read_cells() of a flat box, by way of load_plane().
    void read_from_planes(const Rule& rule, int channel, const Box& box, std::span<std::uint8_t> states);
};

} // namespace chromalife
