#include "engine/trails/patch.hpp"

#include "core/world/levels.hpp"
#include "engine/proof.hpp"

#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

namespace chromalife::in_view {

Patch::Patch(int channel, const Box& box)
    : channel_(channel), box_(box), stored_{box.origin, {round_up(box.size.width, group_cells), box.size.height}} {}

void Patch::start(CellSource& cells, const World& world, bool is_placed) {
    if (world.has_levels()) {
        std::vector<std::uint8_t> levels(box_.size.cells());
        cells.read_cells(channel_, box_, levels);
        is_placed ? start_placed(levels, world.full_level()) : start_unknown();
        return;
    }
    const Box area{{box_.origin.x / group_cells, box_.origin.y}, {stored_.size.width / group_cells, box_.size.height}};
    std::vector<CellGroup> groups(area.size.cells());
    cells.load_plane(channel_, 0, area, groups);
    std::vector<cpu::Word> words(plane_words());
    std::memcpy(words.data(), groups.data(), words.size() * sizeof(cpu::Word));
    is_placed ? start_placed(words.data(), world.v1) : start_unknown(words.data());
}

void Patch::start_unknown(const cpu::Word* cells) {
    lower_.assign(stored_.size.cells(), 0);
    upper_.assign(stored_.size.cells(), 1);
    apart_rows_.assign(stored_.size.height, true);
    alive_.assign(cells, cells + plane_words());
}

void Patch::start_placed(const cpu::Word* cells, float v1) {
    lower_.assign(stored_.size.cells(), 0);
    apart_rows_.clear();
    find_met_rows();
    // From zero, one generation leaves v1 under the living.
    fold(std::array{cells, cells}, cpu::TrailRates({.v1 = v1}));
}

void Patch::fold(std::span<const cpu::Word* const> generations, const cpu::TrailRates& rates) {
    const auto is_dead = [&](const cpu::Word* cells) {
        return std::all_of(cells, cells + plane_words(), [](cpu::Word word) { return word == 0; });
    };
    if (std::ranges::all_of(generations, is_dead) && is_dark()) { // As most are on the plane.
        return;
    }
    const Index words = stored_.size.width / cpu::word_cells;
    for (Index row = 0; row < stored_.size.height; ++row) {
        cpu::fold({generations, row * words, words, &lower_[row * stored_.size.width]}, rates);
        if (is_apart(row)) {
            cpu::fold({generations, row * words, words, &upper_[row * stored_.size.width]}, rates);
        }
    }
    if (!is_exact()) {
        alive_.assign(generations.back(), generations.back() + plane_words());
        find_met_rows();
    }
}

void Patch::start_unknown() {
    start_unknown(std::vector<cpu::Word>(plane_words()).data());
}

void Patch::start_placed(std::span<const std::uint8_t> levels, int full) {
    lower_.assign(stored_.size.cells(), 0);
    apart_rows_.clear();
    find_met_rows();
    fade({}, levels, full, 0);
}

void Patch::fade(std::span<const std::uint8_t> before, std::span<const std::uint8_t> levels, int full, float loss) {
    const Index width = box_.size.width;
    const auto fade_row = [&](Index row, std::vector<float>& bounds) {
        float* const trails = &bounds[row * stored_.size.width];
        const std::uint8_t* const present = &levels[row * width];
        if (before.empty()) {
            std::transform(present, present + width, trails, trails, [=](std::uint8_t level, float trail) {
                return std::max(brightness(level, full), trail - loss);
            });
            return;
        }
        for (Index x = 0; x < width; ++x) {
            trails[x] = present[x] == before[row * width + x]
                            ? trails[x]
                            : std::max(brightness(present[x], full), trails[x] - loss);
        }
    };
    for (Index row = 0; row < box_.size.height; ++row) {
        fade_row(row, lower_);
        if (is_apart(row)) {
            fade_row(row, upper_);
        }
    }
    find_met_rows();
}

void Patch::raise(Point cell, float trail) {
    const Index offset = stored_.offset_of(cell);
    lower_[offset] = std::max(lower_[offset], trail);
    if (!is_exact()) {
        upper_[offset] = std::max(upper_[offset], trail);
    }
}

void Patch::find_met_rows() {
    for (Index row = 0; row < std::ssize(apart_rows_); ++row) {
        const auto lower = lower_.begin() + row * stored_.size.width;
        apart_rows_[row] =
            apart_rows_[row] && !std::equal(lower, lower + box_.size.width, upper_.begin() + row * stored_.size.width);
    }
    if (std::ranges::count(apart_rows_, true) == 0) {
        upper_ = std::vector<float>();
        apart_rows_.clear();
        alive_.clear();
    }
}

void Patch::forget(Point cell) {
    if (is_exact()) {
        upper_.resize(lower_.size());
        apart_rows_.assign(stored_.size.height, false);
        alive_.assign(plane_words(), 0);
    }
    if (const Index row = cell.y - box_.origin.y; !apart_rows_[row]) {
        std::copy_n(&lower_[row * stored_.size.width], stored_.size.width, &upper_[row * stored_.size.width]);
        apart_rows_[row] = true;
    }
    lower_[stored_.offset_of(cell)] = 0;
    upper_[stored_.offset_of(cell)] = 1;
}

void Patch::write(const Box& box, std::span<const float> trails) {
    const Box common = intersection(box, box_);
    if (common.empty()) {
        return;
    }
    for_each_cell(common, [&](Point cell) {
        if (const float trail = trails[box.offset_of(cell)]; trail == unknown_trail) {
            forget(cell);
        } else if (!std::isnan(trail)) {
            lower_[stored_.offset_of(cell)] = trail;
            if (!is_exact()) {
                upper_[stored_.offset_of(cell)] = trail;
            }
        }
    });
    find_met_rows();
}

const float* Patch::given_row(Index y, std::vector<float>& scratch) const {
    const Index first = stored_.offset_of({box_.origin.x, y});
    if (!is_apart(y - box_.origin.y)) {
        return &lower_[first];
    }
    scratch.resize(box_.size.width);
    for (Index x = 0; x < box_.size.width; ++x) {
        scratch[x] = (cpu::bit_at(alive_.data(), first + x) != 0 ? upper_ : lower_)[first + x];
    }
    return scratch.data();
}

void Patch::read(const Box& box, std::span<float> trails) const {
    const Box common = intersection(box, box_);
    std::vector<float> scratch;
    for_each_row(common, [&](Point first) {
        std::copy_n(given_row(first.y, scratch) + first.x - box_.origin.x, common.size.width,
                    &trails[box.offset_of(first)]);
    });
}

void Patch::read_colors(const Sampling& sampling, int channel, std::span<Color> colors) const {
    const Box common = intersection(sampling.box, box_);
    const Index factor = sampling.factor;
    const Index width = common.size.width;
    std::vector<float> scratch;
    std::vector<std::uint32_t> sums(width);
    for (Index top = common.origin.y; top < common.end().y; top += factor) {
        const Index rows = std::min(factor, common.end().y - top);
        std::ranges::fill(sums, 0);
        for (Index y = top; y < top + rows; ++y) {
            const float* const trails = given_row(y, scratch) + common.origin.x - box_.origin.x;
            std::transform(sums.begin(), sums.end(), trails, sums.begin(),
                           [](std::uint32_t sum, float trail) { return sum + color_byte(trail); });
        }
        Color* block = &colors[whole(sampling.blocks())
                                   .offset_of({(common.origin.x - sampling.box.origin.x) / factor,
                                               (top - sampling.box.origin.y) / factor})];
        for (Index x = 0; x < width; x += factor, ++block) {
            const Index columns = std::min(factor, width - x);
            block->levels[channel] =
                factor == 1 ? static_cast<std::uint8_t>(sums[x])
                            : mean_level(std::accumulate(&sums[x], &sums[x] + columns, 0U), columns * rows);
        }
    }
}

template <typename Visit>
void Patch::for_each_inexact(const Box& box, Visit visit) const {
    const Box common = intersection(box, box_);
    for_each_row(common, [&](Point cell) {
        for (const bool is_row_apart = is_apart(cell.y - box_.origin.y); is_row_apart && cell.x < common.end().x;
             ++cell.x) {
            if (const Index offset = stored_.offset_of(cell); lower_[offset] != upper_[offset]) {
                visit(cell, offset);
            }
        }
    });
}

Index Patch::count_inexact(const Box& box) const {
    Index count = 0;
    for_each_inexact(box, [&](Point, Index) { ++count; });
    return count;
}

double Patch::doubt() const {
    double sum = 0;
    for_each_inexact(box_, [&](Point, Index offset) { sum += upper_[offset] - lower_[offset]; });
    return sum;
}

void Patch::mark_unknown(const Box& box, std::span<float> trails) const {
    for_each_inexact(box, [&](Point cell, Index) { trails[box.offset_of(cell)] = unknown_trail; });
}

void Patch::leave_out_guesses(const Box& box, std::span<float> trails) const {
    for_each_inexact(box, [&](Point cell, Index offset) {
        if (float& trail = trails[box.offset_of(cell)];
            trail == (cpu::bit_at(alive_.data(), offset) != 0 ? upper_ : lower_)[offset]) {
            trail = std::numeric_limits<float>::quiet_NaN();
        }
    });
}

} // namespace chromalife::in_view
