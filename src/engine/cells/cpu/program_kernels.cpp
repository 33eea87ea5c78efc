#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cells/cpu/program_kernels.cpp"
#include <hwy/foreach_target.h> // Compiles this file once for every instruction set.

#include "engine/cells/cpu/program_job.hpp"
#include "engine/cells/cpu/program_runner.hpp"

#include <hwy/highway.h>

#include <numeric>

HWY_BEFORE_NAMESPACE();
namespace chromalife::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using program::Op;
using program::Value;
using Node = program::Circuit::Node;

constexpr Index columns = ProgramRunner::chunk.width;
constexpr Index rows = ProgramRunner::chunk.height;

/// The values of a chunk. Those of a uniform node are one row, with a stride of 0.
template <typename Lane>
struct Rows {
    const Lane* first;
    Index stride;
};

/// The loops over rows of a known length are left to the compiler, which has a vector for every operator.
template <typename Lane, typename Operator, typename... Operands>
HWY_INLINE void map_rows(Lane* HWY_RESTRICT out, Operator apply, Rows<Operands>... operands) {
    for (Index row = 0; row < rows; ++row) {
        for (Index column = 0; column < columns; ++column) {
            out[row * columns + column] = static_cast<Lane>(apply(operands.first[row * operands.stride + column]...));
        }
    }
}

template <Op op, typename Lane>
HWY_NOINLINE void map_binary(Lane* HWY_RESTRICT out, Rows<Lane> a, Rows<Lane> b) {
    map_rows(out, [](Value left, Value right) HWY_ATTR { return program::apply<op>(left, right); }, a, b);
}

template <typename Lane>
class Evaluation {
public:
    explicit Evaluation(const ProgramJob<Lane>& job) : job_(job), nodes_(job.circuit.nodes) {}

    void run() {
        std::vector<Value> uniforms(nodes_.size());
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            const Node& node = nodes_[index];
            if (node.is_uniform) {
                const auto operand = [&](int which) {
                    return node.operands[which] < 0 ? 0 : uniforms[node.operands[which]];
                };
                uniforms[index] = node.operands[0] < 0 ? job_.inputs.uniform(node.op, node.value)
                                                       : program::evaluate(node.op, operand(0), operand(1), operand(2));
                std::fill_n(job_.scratch + job_.first_values[index], columns, static_cast<Lane>(uniforms[index]));
            } else if (job_.first_sums[index] >= 0) {
                sum_columns(node, job_.scratch + job_.first_sums[index]);
            }
        }
        const bool reads_place = job_.circuit.reads_place();
        for (corner_.y = 0; corner_.y < job_.box.size.height; corner_.y += rows) {
            for (corner_.x = 0; corner_.x < job_.box.size.width; corner_.x += columns) {
                if (reads_place) {
                    find_places();
                }
                for (std::size_t index = 0; index < nodes_.size(); ++index) {
                    if (!nodes_[index].is_uniform) {
                        compute(index, job_.scratch + job_.first_values[index]);
                    }
                }
                keep_result();
            }
        }
    }

private:
    using Lanes = hn::CappedTag<Lane, 64 / sizeof(Lane)>;
    using Vector = hn::Vec<Lanes>;
    static constexpr auto lanes = static_cast<Index>(hn::MaxLanes(Lanes{}));

    HWY_INLINE static Vector load(const Lane* from) { return hn::LoadU(Lanes{}, from); }
    HWY_INLINE static Vector load(const std::uint8_t* from) {
        const auto bytes = hn::LoadU(hn::Rebind<std::uint8_t, Lanes>{}, from);
        if constexpr (sizeof(Lane) == 1) {
            return hn::BitCast(Lanes{}, bytes);
        } else {
            return hn::PromoteTo(Lanes{}, bytes);
        }
    }
    /// Vectors cannot multiply bytes, so those have no weights but 1 and -1.
    HWY_INLINE static Vector weighed(Vector cells, Vector weight) {
        if constexpr (sizeof(Lane) == 1) {
            return hn::IfThenElse(weight < hn::Zero(Lanes{}), hn::Neg(cells), cells);
        } else {
            return cells * weight;
        }
    }
    HWY_INLINE static Vector if_within(Vector state, Vector low, Vector high, Vector value) {
        return hn::IfThenZeroElse(hn::Or(hn::Lt(state, low), hn::Gt(state, high)), value);
    }

    [[nodiscard]] Rows<Lane> values_of(int node) const {
        return {job_.scratch + job_.first_values[node], nodes_[node].is_uniform ? 0 : columns};
    }
    [[nodiscard]] const std::uint8_t* window_of(const Node& node) const {
        return job_.windows[channel_of(node.layer, job_.channel)];
    }
    /// Of the chunk's first cell, in a window.
    [[nodiscard]] Index offset_of_chunk() const {
        return (corner_.y + job_.circuit.radius) * job_.stride + corner_.x + job_.circuit.radius;
    }

    /// Row r + 1 of the sums gets what a tally finds in each column of the window, down to its row r.
    HWY_NOINLINE void sum_columns(const Node& node, Lane* sums) const {
        const std::uint8_t* const window = window_of(node);
        const bool counts = node.op == Op::count;
        const Vector one = hn::Set(Lanes{}, 1);
        const Vector low = counts ? load(values_of(node.operands[0]).first) : one;
        const Vector high = counts ? load(values_of(node.operands[1]).first) : one;
        const Index stride = job_.stride;
        const Index end = (job_.box.size.height + 2 * job_.circuit.radius) * stride;
        for (Index at = 0; at < end; at += lanes) {
            const Vector state = load(window + at);
            hn::StoreU(load(sums + at) + (counts ? if_within(state, low, high, one) : state), Lanes{},
                       sums + at + stride);
        }
    }

    /// Adds up `weigh(cells, weight, row, column)` for each term, in four rows at once so that no addition waits.
    template <typename Source, typename Weigh>
    HWY_INLINE void add_terms(const program::Terms& terms, const Source* first, Lane* out, Weigh weigh) const {
        const Index stride = job_.stride;
        for (Index row = 0; row < rows; row += 4) {
            for (Index column = 0; column < columns; column += lanes) {
                Vector sum0 = hn::Zero(Lanes{});
                Vector sum1 = sum0;
                Vector sum2 = sum0;
                Vector sum3 = sum0;
                for (const program::Term& term : terms) {
                    const Source* const at = first + (row + term.offset.y) * stride + column + term.offset.x;
                    const Vector weight = hn::Set(Lanes{}, static_cast<Lane>(term.weight));
                    sum0 += weigh(load(at), weight, row, column);
                    sum1 += weigh(load(at + stride), weight, row + 1, column);
                    sum2 += weigh(load(at + 2 * stride), weight, row + 2, column);
                    sum3 += weigh(load(at + 3 * stride), weight, row + 3, column);
                }
                Lane* const sums = out + row * columns + column;
                hn::StoreU(sum0, Lanes{}, sums);
                hn::StoreU(sum1, Lanes{}, sums + columns);
                hn::StoreU(sum2, Lanes{}, sums + 2 * columns);
                hn::StoreU(sum3, Lanes{}, sums + 3 * columns);
            }
        }
    }

    HWY_NOINLINE void tally(std::size_t index, Lane* out) const {
        const Node& node = nodes_[index];
        const program::Terms& terms = job_.circuit.tallies[node.value].terms;
        const auto times = [](Vector cells, Vector weight, Index, Index) HWY_ATTR { return weighed(cells, weight); };
        if (job_.first_sums[index] >= 0) {
            add_terms(terms, job_.scratch + job_.first_sums[index] + job_.stride + offset_of_chunk(), out, times);
            return;
        }
        const std::uint8_t* const cells = window_of(node) + offset_of_chunk();
        if (node.op == Op::sum) {
            add_terms(terms, cells, out, times);
            return;
        }
        const Rows<Lane> low = values_of(node.operands[0]);
        const Rows<Lane> high = values_of(node.operands[1]);
        if (low.first == high.first) {
            add_terms(terms, cells, out, [=](Vector state, Vector weight, Index row, Index column) HWY_ATTR {
                return hn::IfThenElseZero(state == load(low.first + row * low.stride + column), weight);
            });
        } else {
            add_terms(terms, cells, out, [=](Vector state, Vector weight, Index row, Index column) HWY_ATTR {
                return if_within(state, load(low.first + row * low.stride + column),
                                 load(high.first + row * high.stride + column), weight);
            });
        }
    }

    /// Cells beyond the box get the places of its last.
    HWY_NOINLINE void find_places() {
        const Box& box = job_.box;
        for (Index row = 0; row < rows; ++row) {
            const Point first{box.origin.x + corner_.x, std::min(box.origin.y + corner_.y + row, box.end().y - 1)};
            Value* const xs = &xs_[row * columns];
            Value* const ys = &ys_[row * columns];
            if (job_.inputs.is_whole_world()) {
                std::iota(xs, xs + columns, static_cast<Value>(first.x));
                std::fill_n(ys, columns, static_cast<Value>(first.y));
                continue;
            }
            for (Index column = 0; column < columns; ++column) {
                const auto [x, y] = job_.inputs.place_of({std::min(first.x + column, box.end().x - 1), first.y});
                xs[column] = x;
                ys[column] = y;
            }
        }
    }

    HWY_NOINLINE void compute(std::size_t index, Lane* HWY_RESTRICT out) const {
        const Node& node = nodes_[index];
        const Rows<Value> xs{xs_.data(), columns};
        const Rows<Value> ys{ys_.data(), columns};
        const auto operand = [&](int which) { return values_of(node.operands[which]); };
        const auto same = [](Value value) HWY_ATTR { return value; };
        switch (node.op) {
        case Op::cell:
            map_rows(
                out, same,
                Rows<std::uint8_t>{window_of(node) + offset_of_chunk() + node.offset.y * job_.stride + node.offset.x,
                                   job_.stride});
            break;
        case Op::x:
        case Op::y:
            map_rows(out, same, node.op == Op::x ? xs : ys);
            break;
        case Op::map:
            map_rows(out, [&](Value x, Value y) HWY_ATTR { return job_.inputs.map_at({x, y}); }, xs, ys);
            break;
        case Op::noise:
            map_rows(
                out,
                [key = job_.inputs.noise_keys()[node.value]](Value x, Value y)
                    HWY_ATTR { return program::noise_at(key, x, y); },
                xs, ys);
            break;
        case Op::sum:
        case Op::count:
            tally(index, out);
            break;
        case Op::abs:
            map_rows(out, [](Value a) HWY_ATTR { return program::magnitude(a); }, operand(0));
            break;
        case Op::select:
            map_rows(
                out, [](Lane a, Lane b, Lane c) HWY_ATTR { return a != 0 ? b : c; }, operand(0), operand(1),
                operand(2));
            break;
        default:
            program::with_operator(node.op, []<Op op>() { return &map_binary<op, Lane>; })(out, operand(0), operand(1));
        }
    }

    HWY_NOINLINE void keep_result() const {
        const Rows<Lane> next = values_of(static_cast<int>(nodes_.size()) - 1);
        for (Index row = 0; row < rows; ++row) {
            std::uint8_t* HWY_RESTRICT const states = job_.result + (corner_.y + row) * job_.result_stride + corner_.x;
            for (Index column = 0; column < columns; ++column) {
                states[column] = static_cast<std::uint8_t>(next.first[row * next.stride + column]);
            }
        }
    }

    const ProgramJob<Lane> job_;
    std::span<const Node> nodes_;
    /// Of the chunk, from the box's.
    Point corner_;
    /// Only find_places() fills these.
    std::array<Value, columns * rows> xs_;
    std::array<Value, columns * rows> ys_;
};

using Bytes = hn::CappedTag<std::uint8_t, 64>;
constexpr auto byte_lanes = static_cast<Index>(hn::MaxLanes(Bytes{}));

} // namespace

void run_in_8_bits(const ProgramJob<std::int8_t>& job) {
    Evaluation(job).run();
}

void run_in_16_bits(const ProgramJob<std::int16_t>& job) {
    Evaluation(job).run();
}

void run_in_32_bits(const ProgramJob<std::int32_t>& job) {
    Evaluation(job).run();
}

void unpack_states(std::span<const std::uint64_t* const> planes, bool has_marks, Index words, std::uint8_t* states) {
    const auto one = hn::Set(Bytes{}, 1);
    for (Index cell = 0; cell < 64 * words; cell += byte_lanes) {
        const auto is_set = [&](const std::uint64_t* plane) HWY_ATTR {
            const std::uint64_t bits = plane[cell / 64] >> cell % 64;
            return hn::LoadMaskBits(Bytes{}, reinterpret_cast<const std::uint8_t*>(&bits));
        };
        auto age = hn::Zero(Bytes{});
        for (std::size_t plane = planes.size() - 1; plane > 0; --plane) {
            age = age + age + hn::IfThenElseZero(is_set(planes[plane]), one);
        }
        const auto alive = hn::IfThenElseZero(is_set(planes[0]), one);
        hn::StoreU(age + (has_marks ? age + alive : hn::Min(age, one) | alive), Bytes{}, states + cell);
    }
}

void pack_states(const std::uint8_t* states, Index words, std::span<std::uint64_t* const> planes) {
    const auto one = hn::Set(Bytes{}, 1);
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
        const auto digit = hn::Set(Bytes{}, static_cast<std::uint8_t>(1U << plane >> 1));
        for (Index word = 0; word < words; ++word) {
            std::uint64_t all = 0;
            for (Index cell = 0; cell < 64; cell += byte_lanes) {
                const auto state = hn::LoadU(Bytes{}, states + 64 * word + cell);
                std::uint64_t bits = 0;
                hn::StoreMaskBits(Bytes{}, plane == 0 ? state == one : hn::TestBit(hn::SaturatedSub(state, one), digit),
                                  reinterpret_cast<std::uint8_t*>(&bits));
                all |= bits << cell;
            }
            planes[plane][word] = all;
        }
    }
}

} // namespace chromalife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chromalife::cpu {

HWY_EXPORT(run_in_8_bits);
HWY_EXPORT(run_in_16_bits);
HWY_EXPORT(run_in_32_bits);
HWY_EXPORT(unpack_states);
HWY_EXPORT(pack_states);

void run_circuit(const ProgramJob<std::int8_t>& job) {
    HWY_DYNAMIC_DISPATCH(run_in_8_bits)(job);
}

void run_circuit(const ProgramJob<std::int16_t>& job) {
    HWY_DYNAMIC_DISPATCH(run_in_16_bits)(job);
}

void run_circuit(const ProgramJob<std::int32_t>& job) {
    HWY_DYNAMIC_DISPATCH(run_in_32_bits)(job);
}

void unpack_states(std::span<const std::uint64_t* const> planes, bool has_marks, Index words, std::uint8_t* states) {
    HWY_DYNAMIC_DISPATCH(unpack_states)(planes, has_marks, words, states);
}

void pack_states(const std::uint8_t* states, Index words, std::span<std::uint64_t* const> planes) {
    HWY_DYNAMIC_DISPATCH(pack_states)(states, words, planes);
}

} // namespace chromalife::cpu
#endif
