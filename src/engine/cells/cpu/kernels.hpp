#pragma once

#include "core/world/soup.hpp"
#include "engine/cells/cpu/border.hpp"
#include "engine/cells/cpu/tree_judge.hpp"
#include "engine/cells/packed/step_kind.hpp"
#include "engine/cells/packed/wide_plan.hpp"

#include <span>
#include <string>

/// The SIMD kernels. Each runs on the best instruction set that the processor has.
namespace chromalife::cpu {

/// The digits of 31 less a total, lowest first, each all ones or zero. Adding them and 1 carries from that total on.
using Threshold = std::array<Word, 5>;

/// A rule in the form that its kernel wants.
struct CompiledRule {
    explicit CompiledRule(Rule source);

    Rule rule;
    StepKind kind;
    bool is_life;
    /// Radius 1: the truth table as an exclusive-or of products of its index bits. Term i, all ones or zero, is the
    /// product of the bits set in i. Any table then takes one AND and one XOR for each term, and no branch.
    std::vector<Word> terms;
    /// In 2D, the same for one cell at a time.
    BlockTable blocks;
    /// 3D: the highest total, counting the cell itself, at which anything lives.
    int highest_live_total = 0;
    /// 3D: for a dead cell and a live one, the totals at which the outcome differs from the total below.
    std::array<std::vector<Threshold>, 2> thresholds;
    WidePlan wide;
    std::optional<TreeJudge> tree;
};

/// The planes to store for a channel's ages. In 2D they go back and forth between two sets, since neighbors read them
/// under a tree, and so does a block that makes several generations. In 3D both sets are the same.
[[nodiscard]] int stored_age_planes(const Rule& rule);
/// Where the set for an even or odd generation starts among those planes.
[[nodiscard]] int first_age_plane(const Rule& rule, int parity);

/// A bit plane of the present generation, and in a twisted world its border.
struct Plane {
    const Word* cells;
    const Word* border;
    bool operator==(const Plane&) const = default;
};

/// What a rule program may ask beyond its own channel's planes.
struct Surroundings {
    const World& world;
    /// The one that is being read.
    std::int64_t generation;
    /// The first plane of each channel's present ages.
    PerChannel<const Word*> ages{};
};

/// Some layers of one generation of one channel.
struct StepJob {
    const Layout& layout;
    const Seams& seams;
    const CompiledRule& rule;
    const Word* present;
    Word* next;
    Index first_layer;
    Index end_layer;
    /// The first plane of each set.
    const Word* ages;
    Word* next_ages;
    /// The present generation of each channel, for a rule that counts another's cells.
    PerChannel<const Word*> channels{present, present, present};
    /// Null unless the world is twisted.
    const Border* border = nullptr;
    int channel = 0;
    /// Only a program needs one.
    const Surroundings* surroundings = nullptr;
    /// If above 0, only so many words of each row are wanted, and what a word takes from those beside it may be wrong.
    Index lone_words = 0;
    /// Whether both generations are laid out as interleave() leaves them.
    bool is_interleaved = false;

    /// Numbered as in StateCode.
    [[nodiscard]] Plane own_plane(int plane) const {
        return {plane == 0 ? present : ages + (plane - 1) * layout.plane_words,
                border != nullptr ? border->words(channel, plane) : nullptr};
    }
    [[nodiscard]] Word* next_plane(int plane) const {
        return plane == 0 ? next : next_ages + (plane - 1) * layout.plane_words;
    }
    [[nodiscard]] Plane live_cells_of(int other) const {
        return {channels[other], border != nullptr ? border->words(other, 0) : nullptr};
    }

    /// A layer of the present generation, which may lie beyond an edge.
    [[nodiscard]] const Word* layer(Index index) const {
        const bool is_inside = index >= 0 && index < layout.layers;
        return is_inside ? present + index * layout.layer_words : layer(index, own_plane(0));
    }
    [[nodiscard]] const Word* layer(Index index, Plane plane) const {
        if (const std::optional<Index> inside = layout.across_layers.locate(index)) {
            return plane.cells + *inside * layout.layer_words;
        }
        return plane.border != nullptr ? plane.border + border->layout().outer_row(index)
                                       : seams.blank.data() + seams.blank.size() / 3;
    }
};

/// Writes the cells for which the rule says birth or survival. age() then deals with the dying. Under a tree or a
/// program it writes all states.
void step(const StepJob& job);
/// Its kernels, for one family or two each.
void step_flat(const StepJob& job);
void step_volume(const StepJob& job);
void step_wide(const StepJob& job);
void step_tree(const StepJob& job);
void step_program(const StepJob& job);

/// Whether a rule runs faster on interleaved rows of that layout.
[[nodiscard]] bool gains_by_interleaving(const Layout& layout, const CompiledRule& rule);
/// Deals each row's cells out over eight *hands*, so that a cell's neighbors are the same bit of the hands beside its
/// own and need no shift. With the row cut into eight equal parts, bit b of byte k in hand h is cell 8k + h of part b.
/// Doing it again restores the row.
void interleave(const Layout& layout, const Word* from, Word* to, Index first_row, Index end_row);

/// After a step of radius 1, by a tree or by CompiledRule::blocks. In any other world it does nothing.
void mend_twisted_sides(const StepJob& job);
/// Three planes of row sums, and four digits for each of three layers.
inline constexpr Index volume_scratch_planes = 15;

/// The scratch memory that one thread's step takes.
[[nodiscard]] double scratch_bytes(const Layout& layout, const Rule& rule);
[[nodiscard]] double volume_scratch_bytes(const Layout& layout);
[[nodiscard]] double program_scratch_bytes(const Layout& layout, const Rule& rule);
[[nodiscard]] double wide_scratch_bytes(const Layout& layout, const Rule& rule);

/// Advances any ages of the dying, and removes those cells from the next generation.
void age(const StepJob& job);

/// The cells in a run of words that are alive or dying.
[[nodiscard]] std::int64_t count_cells(const Word* alive, const Word* ages, int planes, Index plane_words, Index words);

/// Where two generations differ in the words of some rows.
struct DifferenceJob {
    const Word* some;
    const Word* others;
    /// At most 64, each of `row_words`.
    Index rows;
    Index row_words;
    /// The bits that count.
    Word wanted;
    /// These get added, for each word of a row, the bits that differ in any row and a bit for each row that has any.
    Word* columns;
    Word* row_bits;
};

void add_differences(const DifferenceJob& job);

/// Adds the live cells in each byte of a row to `counts`. Both are padded to whole vectors.
void count_by_byte(const Word* row, Index words, std::uint16_t* counts);

/// A run of whole groups in one row.
struct FoldJob {
    /// The planes from the generation that the trails are up to date with, to the present one.
    std::span<const Word* const> generations;
    Index first_word;
    Index words;
    float* trails;
};

/// What a generation adds to a trail.
struct TrailRates {
    explicit TrailRates(const World& world);

    bool transition;
    float gain;
    float loss;
    /// For each byte of cells, what its eight trails get: gain or loss; gain or 0; and loss or 0.
    alignas(32) std::array<std::array<float, 8>, 256> by_state{};
    alignas(32) std::array<std::array<float, 8>, 256> by_birth{};
    alignas(32) std::array<std::array<float, 8>, 256> by_death{};
};

void fold(const FoldJob& job, const TrailRates& rates);

/// The same run, for TrailBounds. A trail's are its lower bound's byte and its upper bound's above that. A byte b
/// stands for b / 256 in the first and for (b + 1) / 256 in the second, and bounds that have met are kept crossed.
struct BoundsJob {
    /// The planes of the generations to fold.
    std::span<const Word* const> generations;
    Index first_word;
    Index words;
    std::uint16_t* bounds;
    bool is_first;
};

/// True if all of the run's bounds have met.
[[nodiscard]] bool narrow(const BoundsJob& job, const TrailRates& rates);

/// The soup of some whole groups of a row, in which every cell has the same chance.
struct SoupJob {
    std::uint64_t seed;
    int channel;
    /// Its x is a multiple of 128.
    Point first;
    Index groups;
    Chance chance;
    Word* words;
};

void sow(const SoupJob& job);

/// The instruction set in use, such as "AVX2".
[[nodiscard]] std::string simd_name();

} // namespace chromalife::cpu
