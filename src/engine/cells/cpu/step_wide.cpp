#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cells/cpu/step_wide.cpp"
#include <hwy/foreach_target.h> // Compiles this file once for every instruction set.

#include "core/rules/mnca.hpp"
#include "engine/cells/cpu/kernels.hpp"

#include <hwy/highway.h>

#include <bit>
#include <limits>

#ifndef CHROMALIFE_STEP_WIDE_SHARED
#define CHROMALIFE_STEP_WIDE_SHARED
namespace chromalife::cpu {
namespace {

/// The columns that are walked down together, which bounds the scratch rows however wide the world is.
constexpr Index block_words = 64;

/// The 64 cells from x on, in as many pieces as the edges cut them into.
inline Word word_at(const Word* row, Index x, const Layout& layout) {
    if (x >= 0 && x + word_cells <= layout.width) {
        return row[x / word_cells];
    }
    Word word = 0;
    Index at = layout.topology.x.locate(x).value_or(x);
    for (Index filled = 0; filled < word_cells && at >= 0 && at < layout.width;) {
        const Index count = std::min(word_cells - std::max(filled, at % word_cells), layout.width - at);
        word |= (row[at / word_cells] >> at % word_cells & ~Word{0} >> (word_cells - count)) << filled;
        filled += count;
        at = layout.topology.x.locate(at + count).value_or(layout.width);
    }
    return word;
}

/// The same in a row of a plane. In a twisted world, the border has the rest.
inline Word word_at(const StepJob& job, Plane plane, const Word* row, Point first) {
    const Word inside = word_at(row, first.x, job.layout);
    if (plane.border == nullptr) {
        return inside;
    }
    const BorderLayout& border = job.border->layout();
    const Index word = first.x / word_cells;
    return border.has(word, first.y) ? inside | plane.border[border.offset_of(word, first.y)] : inside;
}

/// For each byte of cells: the live ones before each of the eight, then eight times the live ones in all.
template <typename Count>
constexpr auto byte_counts = [] {
    std::array<std::array<Count, 16>, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
        for (unsigned bit = 0; bit < 16; ++bit) {
            table[byte][bit] = static_cast<Count>(std::popcount(byte & ((1U << bit) - 1)));
        }
    }
    return table;
}();

} // namespace
} // namespace chromalife::cpu
#endif

HWY_BEFORE_NAMESPACE();
namespace chromalife::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Walks one block of columns down, keeping each cell's totals. Moving down a row changes a total only along the
/// neighborhood's outline, and each span of the outline is the difference of two running counts.
/// Counts may wrap around: their differences are right all the same.
template <typename Count>
class Block {
public:
    Block(const StepJob& job, Index first_word, Index words)
        : job_(job), plan_(job.rule.wide), radius_(job.rule.rule.radius()), margin_(round_up(radius_, word_cells)),
          first_word_(first_word), words_(words), stride_(words * word_cells + 2 * margin_ + word_cells),
          kept_rows_(2 * radius_ + 2), totals_(plan_.tallies.size() * words * word_cells) {
        for (const WidePlan::Tally& tally : plan_.tallies) {
            const Plane plane = tally.channel ? job.live_cells_of(*tally.channel) : job.own_plane(0);
            source_of_tally_.push_back(std::ranges::find(sources_, plane) - sources_.begin());
            if (source_of_tally_.back() == std::ssize(sources_)) {
                sources_.push_back(plane);
            }
        }
        running_.resize(sources_.size() * kept_rows_ * stride_);
    }

    void run() {
        const Index top = job_.first_layer - radius_;
        for (Index newest = 0; top + newest < job_.end_layer + radius_; ++newest) {
            for (Index source = 0; source < std::ssize(sources_); ++source) {
                count_row(sources_[source], top + newest, running_row(source, newest % kept_rows_));
            }
            for (Index tally = 0; tally < std::ssize(plan_.tallies); ++tally) {
                find_ends(tally, newest);
                move_down(totals_of(tally));
            }
            if (const Index row = top + newest - radius_; row >= job_.first_layer) {
                judge(row);
            }
        }
    }

private:
    using Tag = hn::CappedTag<Count, 64>;
    static constexpr auto lanes = static_cast<Index>(hn::MaxLanes(Tag{}));

    Count* running_row(Index source, Index slot) { return &running_[(source * kept_rows_ + slot) * stride_]; }
    Count* totals_of(Index tally) { return &totals_[tally * words_ * word_cells]; }

    void find_ends(Index tally, Index newest) {
        ends_.clear();
        const Index newest_slot = newest % kept_rows_;
        for (const Span& span : plan_.tallies[tally].outline) {
            if (const Index back = radius_ - span.dy; back <= newest) {
                const Index slot = newest_slot - back + (back > newest_slot ? kept_rows_ : 0);
                const Count* const row = running_row(source_of_tally_[tally], slot) + margin_;
                ends_.push_back({row + span.plus, row + span.minus});
            }
        }
    }

    /// Writes, for each x, the live cells left of it.
    void count_row(Plane plane, Index y, Count* running) const {
        const Word* const row = job_.layer(y, plane);
        const hn::CappedTag<Count, 8> eight;
        auto before = hn::Zero(eight);
        const Index first_x = first_word_ * word_cells - margin_;
        for (Index x = first_x; x < first_x + stride_; x += word_cells) {
            Word cells = word_at(job_, plane, row, {x, y});
            for (int byte = 0; byte < 8; ++byte, cells >>= 8, running += 8) {
                const Count* const counts = byte_counts<Count>[cells & 255].data();
                for (std::size_t i = 0; i < 8; i += hn::MaxLanes(eight)) {
                    hn::StoreU(before + hn::LoadU(eight, counts + i), eight, running + i);
                }
                before += hn::LoadU(eight, counts + 8);
            }
        }
    }

    void move_down(Count* totals) const {
        for (Index x = 0; x < words_ * word_cells; x += 2 * lanes) {
            auto left = hn::LoadU(Tag{}, totals + x);
            auto right = hn::LoadU(Tag{}, totals + x + lanes);
            for (const auto [plus, minus] : ends_) {
                left += hn::LoadU(Tag{}, plus + x) - hn::LoadU(Tag{}, minus + x);
                right += hn::LoadU(Tag{}, plus + x + lanes) - hn::LoadU(Tag{}, minus + x + lanes);
            }
            hn::StoreU(left, Tag{}, totals + x);
            hn::StoreU(right, Tag{}, totals + x + lanes);
        }
    }

    /// The cells of a word whose totals are among `counts`.
    HWY_INLINE static Word among(const Count* totals, const Counts& counts) {
        Word cells = 0;
        for (const auto [low, high] : counts.ranges()) {
            const auto lowest = hn::Set(Tag{}, static_cast<Count>(low));
            const auto length = hn::Set(Tag{}, static_cast<Count>(high - low + 1));
            for (Index x = 0; x < word_cells; x += lanes) {
                Word bits = 0;
                hn::StoreMaskBits(Tag{}, hn::Lt(hn::LoadU(Tag{}, totals + x) - lowest, length),
                                  reinterpret_cast<std::uint8_t*>(&bits));
                cells |= bits << x;
            }
        }
        return cells;
    }

    void judge(Index row) {
        const Word* const alive = job_.layer(row) + first_word_;
        const Word* const inside = &job_.seams.inside[first_word_];
        Word* const next = job_.next + row * job_.layout.layer_words + first_word_;
        for (const Word* before = alive; const WidePlan::Stage& stage : plan_.stages) {
            const Word flip = stage.lists_deaths ? ~Word{0} : 0;
            const Count* totals = totals_of(stage.tally);
            for (Index word = 0; word < words_; ++word, totals += word_cells) {
                next[word] = (before[word] & (among(totals, stage.of_living) ^ flip)) |
                             (~before[word] & inside[word] & among(totals, stage.birth));
            }
            before = next;
        }
    }

    struct Ends {
        const Count* plus;
        const Count* minus;
    };

    const StepJob& job_;
    const WidePlan& plan_;
    Index radius_;
    Index margin_;
    Index first_word_;
    Index words_;
    Index stride_;
    Index kept_rows_;
    /// The planes that are counted.
    std::vector<Plane> sources_;
    std::vector<Index> source_of_tally_;
    std::vector<Count> running_;
    std::vector<Count> totals_;
    std::vector<Ends> ends_;
};

} // namespace

void step_wide(const StepJob& job) {
    const Index words = job.layout.row_words;
    const int highest =
        std::ranges::max_element(job.rule.wide.tallies, {}, &WidePlan::Tally::highest_total)->highest_total;
    for (Index first = 0; first < words; first += block_words) {
        if (highest < std::numeric_limits<std::uint8_t>::max()) {
            Block<std::uint8_t>(job, first, std::min(block_words, words - first)).run();
        } else if (highest < std::numeric_limits<std::uint16_t>::max()) {
            Block<std::uint16_t>(job, first, std::min(block_words, words - first)).run();
        } else {
            Block<std::uint32_t>(job, first, std::min(block_words, words - first)).run();
        }
    }
}

} // namespace chromalife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chromalife::cpu {

HWY_EXPORT(step_wide);

void step_wide(const StepJob& job) {
    HWY_DYNAMIC_DISPATCH(step_wide)(job);
}

double wide_scratch_bytes(const Layout& layout, const Rule& rule) {
    const Index columns = std::min(layout.row_words, block_words) * word_cells + 2 * rule.radius() + 3 * word_cells;
    const Index rows = rule.as<Mnca>() != nullptr
                           ? channel_count * (2 * rule.radius() + 2) + Index{Mnca::max_neighborhoods}
                           : 2 * rule.radius() + 3;
    return static_cast<double>(columns * rows) * sizeof(std::uint32_t);
}

} // namespace chromalife::cpu
#endif
