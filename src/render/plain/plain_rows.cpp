#include "render/plain/plain_rows.hpp"

#include <cmath>

namespace chromalife::render {

std::vector<CellTrails> read_trails_by_cell(Engine& engine, const Box& box) {
    std::vector<float> trails(box.size.cells());
    std::vector<CellTrails> cells(trails.size());
    for (int channel = 0; channel < channel_count; ++channel) {
        engine.read_trails(channel, box, trails);
        for (std::size_t i = 0; i < trails.size(); ++i) {
            cells[i][channel] = trails[i];
        }
    }
    return cells;
}

PlainRows::PlainRows(const View& view, Index width)
    : width_(width), zoom_(static_cast<Index>(view.zoom.value_or(1))), mix_(view.palette),
      is_unmixed_(view.palette == Palette{} || view.palette.shows_states) {}

void PlainRows::write(std::span<const Color> cells, const ByteSink& sink) const {
    std::vector<Rgb> pixels(width_);
    for (; !cells.empty(); cells = cells.subspan(width_)) {
        std::ranges::transform(cells.first(width_), pixels.begin(),
                               [&](Color color) { return is_unmixed_ ? color.levels : mix_(color.levels); });
        enlarge(bytes_of(std::span<const Rgb>(pixels)), sink);
    }
}

void PlainRows::write(std::span<const CellTrails> cells, const ByteSink& sink) const {
    std::string row;
    for (; !cells.empty(); cells = cells.subspan(width_)) {
        row.clear();
        for (const CellTrails& trails : cells.first(width_)) {
            for (std::size_t index = 0; index < 3; ++index) {
                const long value = std::lround(65535 * mix_.component(index, {trails[0], trails[1], trails[2]}));
                row += static_cast<char>(value >> 8);
                row += static_cast<char>(value & 0xff);
            }
        }
        enlarge(row, sink);
    }
}

void PlainRows::enlarge(std::string_view row, const ByteSink& sink) const {
    std::string enlarged;
    for (Index at = 0, bytes = std::ssize(row) / width_; zoom_ > 1 && at < std::ssize(row); at += bytes) {
        for (Index copy = 0; copy < zoom_; ++copy) {
            enlarged += row.substr(at, bytes);
        }
    }
    for (Index copy = 0; copy < zoom_; ++copy) {
        sink(zoom_ > 1 ? enlarged : row);
    }
}

} // namespace chromalife::render
