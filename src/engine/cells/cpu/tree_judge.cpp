#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cells/cpu/tree_judge.cpp"
#include <hwy/foreach_target.h> // Compiles this file once for every instruction set.

#include "engine/cells/cpu/bit_slices-inl.hpp"
#include "engine/cells/packed/plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace chromalife::cpu::HWY_NAMESPACE {
namespace {

constexpr auto slice_words = static_cast<Index>(sizeof(Slice) / sizeof(Word));

using Bytes = hn::CappedTag<std::uint8_t, word_cells>;
constexpr auto byte_lanes = static_cast<Index>(hn::MaxLanes(Bytes{}));
using States = std::array<std::uint8_t, word_cells>;

/// What a plane's bit adds to a state. Without marks, a cell with an age gets 1 more.
constexpr std::uint8_t weight_of(int plane, bool has_marks) {
    return static_cast<std::uint8_t>(1 << (plane == 0 || has_marks ? plane : plane - 1));
}

HWY_INLINE void unpack(const TreeJudge::Values& values, int planes, bool has_marks, Point offset, Index word,
                       States& states) {
    Word ones = 0;
    for (int plane = 0; plane < (has_marks ? 1 : planes); ++plane) {
        ones |= values[TreeCircuit::input(plane, offset)].words[word];
    }
    for (Index x = 0; x < word_cells; x += byte_lanes) {
        const auto weighted = [&](Word cells, int plane) HWY_ATTR {
            cells >>= x;
            return hn::IfThenElseZero(hn::LoadMaskBits(Bytes{}, reinterpret_cast<const std::uint8_t*>(&cells)),
                                      hn::Set(Bytes{}, weight_of(plane, has_marks)));
        };
        auto sum = weighted(ones, 0);
        for (int plane = 1; plane < planes; ++plane) {
            sum += weighted(values[TreeCircuit::input(plane, offset)].words[word], plane);
        }
        hn::StoreU(sum, Bytes{}, &states[x]);
    }
}

/// Replaces the wanted cells of a word.
HWY_INLINE void pack(const States& states, int planes, bool has_marks, Word wanted, Index word,
                     TreeJudge::Planes& next) {
    for (int plane = 0; plane < planes; ++plane) {
        Word cells = 0;
        for (Index x = 0; x < word_cells; x += byte_lanes) {
            auto state = hn::LoadU(Bytes{}, &states[x]);
            auto one = hn::Set(Bytes{}, 1);
            Word bits = 0;
            hn::StoreMaskBits(Bytes{},
                              plane == 0 && !has_marks ? hn::Eq(state, one)
                                                       : hn::TestBit(has_marks ? state : hn::SaturatedSub(state, one),
                                                                     hn::Set(Bytes{}, weight_of(plane, has_marks))),
                              reinterpret_cast<std::uint8_t*>(&bits));
            cells |= bits << x;
        }
        next[plane].words[word] ^= (next[plane].words[word] ^ cells) & wanted;
    }
}

} // namespace

void walk_tree(const TreeJudge& judge, const TreeJudge::Values& values, const Slice& wanted, TreeJudge::Planes& next) {
    const RuleTree& tree = *judge.tree;
    const bool has_marks = !tree.unmarked_rule.empty();
    for (int plane = 0; plane < judge.planes; ++plane) {
        next[plane] = values[TreeCircuit::input(plane, {})];
    }
    std::array<States, TreeCircuit::inputs_of_plane> inputs;
    const std::span<States> used = std::span(inputs).first(tree.inputs.size());
    States answers{};
    for (Index word = 0; word < slice_words; ++word) {
        if (wanted.words[word] == 0) {
            continue;
        }
        for (std::size_t i = 0; i < used.size(); ++i) {
            unpack(values, judge.planes, has_marks, tree.inputs[i], word, used[i]);
        }
        for (Word cells = wanted.words[word]; cells != 0; cells &= cells - 1) {
            const int x = std::countr_zero(cells);
            std::uint32_t entry = tree.root;
            for (std::size_t depth = 0; depth < used.size(); ++depth) {
                entry = tree.follow(entry, depth, used[depth][x]);
            }
            answers[x] = static_cast<std::uint8_t>(entry);
        }
        pack(answers, judge.planes, has_marks, wanted.words[word], word, next);
    }
}

void run_circuit(const TreeCircuit& circuit, TreeJudge::Values& values, TreeJudge::Planes& next) {
    values[0].words.fill(0);
    values[1].words.fill(~Word{0});
    Slice* value = &values[TreeCircuit::first_choice(static_cast<int>(circuit.answers.size()))];
    for (const auto [condition, if_set, if_clear] : circuit.choices) {
        for (Index word = 0; word < slice_words; word += lanes) {
            Bits otherwise = load(&values[if_clear].words[word]);
            store(otherwise ^ (load(&values[condition].words[word]) & (load(&values[if_set].words[word]) ^ otherwise)),
                  &value->words[word]);
        }
        ++value;
    }
    std::ranges::transform(circuit.answers, next.begin(), [&](int answer) { return values[answer]; });
}

/// A slice is a vector's width of two rows.
void step_tree(const StepJob& job) {
    const TreeJudge& judge = *job.rule.tree;
    const Layout& layout = job.layout;
    const Word everywhere = job.rule.rule.births_from_nothing() ? ~Word{0} : 0;
    TreeJudge::Values values;
    TreeJudge::Planes next{};
    Slice wanted{};
    for (Index y = job.first_layer; y < job.end_layer; y += 2) {
        const Index rows = std::min<Index>(2, job.end_layer - y);
        for (Index first = 0; first < layout.layer_words; first += vector_words) {
            Bits any = hn::Zero(Words{});
            for (Index place = 0; place < slice_words; place += lanes) {
                // A last row without a partner is judged twice, since the row after the next may be in other hands.
                const Index row = y + place / vector_words % rows;
                const Index word = first + place % vector_words;
                const SeamColumn column(job, word);
                Bits near_cells = hn::Set(Words{}, everywhere);
                for (int plane = 0; plane < judge.planes; ++plane) {
                    const Plane cells = job.own_plane(plane);
                    for (int dy = -1; dy <= 1; ++dy) {
                        Row three = column.load_row(job.layer(row + dy, cells) + word);
                        store(three.west, &values[TreeCircuit::input(plane, {-1, dy})].words[place]);
                        store(three.cells, &values[TreeCircuit::input(plane, {0, dy})].words[place]);
                        store(three.east, &values[TreeCircuit::input(plane, {1, dy})].words[place]);
                        near_cells |= three.west | three.cells | three.east;
                    }
                }
                store(column.clip(near_cells), &wanted.words[place]);
                any |= near_cells;
            }
            if (!hn::AllTrue(Words{}, hn::Eq(any, hn::Zero(Words{})))) {
                judge.judge(values, wanted, next);
            }
            for (int plane = 0; plane < judge.planes; ++plane) {
                Word* const cells = job.next_plane(plane);
                for (Index place = 0; place < rows * vector_words; place += lanes) {
                    store(load(&next[plane].words[place]) & load(&wanted.words[place]),
                          cells + (y + place / vector_words) * layout.layer_words + first + place % vector_words);
                }
            }
        }
    }
}

} // namespace chromalife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chromalife::cpu {

HWY_EXPORT(run_circuit);
HWY_EXPORT(step_tree);
HWY_EXPORT(walk_tree);

TreeJudge::TreeJudge(const Rule& rule) : tree(rule.table()), planes(1 + age_planes(rule)), circuit(circuit_of(rule)) {}

void TreeJudge::judge(Values& values, const Slice& wanted, Planes& next) const {
    circuit ? HWY_DYNAMIC_DISPATCH(run_circuit)(*circuit, values, next)
            : HWY_DYNAMIC_DISPATCH(walk_tree)(*this, values, wanted, next);
}

void step_tree(const StepJob& job) {
    HWY_DYNAMIC_DISPATCH(step_tree)(job);
}

} // namespace chromalife::cpu
#endif
