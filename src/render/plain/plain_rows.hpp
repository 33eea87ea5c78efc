#pragma once

#include "core/base/bytes.hpp"
#include "core/settings/view.hpp"
#include "engine/engine.hpp"

namespace chromalife::render {

/// The three trails of a cell, as a texel holds them.
using CellTrails = std::array<float, 4>;
[[nodiscard]] std::vector<CellTrails> read_trails_by_cell(Engine& engine, const Box& box);

/// Turns whole rows of cells into the rows of a plain picture, in which each cell is just repeated.
class PlainRows {
public:
    PlainRows(const View& view, Index width);

    /// In 8 bits.
    void write(std::span<const Color> cells, const ByteSink& sink) const;
    /// In 16 bits, from the trails themselves.
    void write(std::span<const CellTrails> cells, const ByteSink& sink) const;

private:
    void enlarge(std::string_view row, const ByteSink& sink) const;

    Index width_;
    Index zoom_;
    InkMixer mix_;
    /// Whether the levels are the colors.
    bool is_unmixed_;
};

} // namespace chromalife::render
