#include "core/programs/interval.hpp"

#include "core/programs/arithmetic.hpp"

#include <bit>

namespace chromalife::program {
namespace {

using Wide = std::int64_t;

/// For an operator that rises or falls with each of its operands.
template <typename Operator>
Interval by_corners(Interval a, Interval b, Operator of) {
    const auto [low, high] = std::minmax({of(a.low, b.low), of(a.low, b.high), of(a.high, b.low), of(a.high, b.high)});
    return Interval::between(low, high);
}

Interval truth(bool is_certain, bool is_possible) {
    return {is_certain ? 1 : 0, is_possible ? 1 : 0};
}

Wide largest_magnitude(Interval a) {
    return std::max(-Wide{a.low}, Wide{a.high});
}

Interval of_bits(Op op, Interval a, Interval b) {
    if (op == Op::bit_and && (a.low >= 0 || b.low >= 0)) {
        return {0, std::min(a.low >= 0 ? a.high : b.high, b.low >= 0 ? b.high : a.high)};
    }
    const Value widest = std::max({a.high, b.high, ~a.low, ~b.low});
    const auto ones = static_cast<Value>((Wide{1} << std::bit_width(static_cast<std::uint32_t>(widest))) - 1);
    if (a.low < 0 || b.low < 0) {
        return {~ones, ones};
    }
    return {op == Op::bit_or ? std::max(a.low, b.low) : 0, ones};
}

Interval of_binary(Op op, Interval a, Interval b) {
    const Interval shifts = b.is_within(0, 31) ? b : Interval{0, 31};
    const bool may_be_equal = a.low <= b.high && b.low <= a.high;
    switch (op) {
    case Op::add:
        return by_corners(a, b, std::plus<Wide>{});
    case Op::subtract:
        return by_corners(a, b, std::minus<Wide>{});
    case Op::multiply:
        return by_corners(a, b, std::multiplies<Wide>{});
    case Op::divide:
        return b.low > 0 ? by_corners(a, b, floor_div) : Interval::between(-largest_magnitude(a), largest_magnitude(a));
    case Op::modulo:
        if (a == Interval{0, 0} || (a.low >= 0 && a.high < b.low)) {
            return a;
        }
        return {b.low < 0 ? b.low + 1 : 0, b.high > 0 ? b.high - 1 : 0};
    case Op::shift_left:
        return by_corners(a, shifts, [](Wide value, Wide bits) { return value * (Wide{1} << bits); });
    case Op::shift_right:
        return by_corners(a, shifts, [](Wide value, Wide bits) { return value >> bits; });
    case Op::less:
        return truth(a.high < b.low, a.low < b.high);
    case Op::less_equal:
        return truth(a.high <= b.low, a.low <= b.high);
    case Op::equal:
        return truth(false, may_be_equal);
    case Op::not_equal:
        return truth(!may_be_equal, true);
    case Op::min:
        return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::max:
        return {std::max(a.low, b.low), std::max(a.high, b.high)};
    default:
        return of_bits(op, a, b);
    }
}

} // namespace

Interval Interval::between(std::int64_t low, std::int64_t high) {
    const bool wraps = low < Interval{}.low || high > Interval{}.high;
    return wraps ? Interval{} : Interval{static_cast<Value>(low), static_cast<Value>(high)};
}

Interval interval_of(Op op, Interval a, Interval b, Interval c) {
    if (op == Op::select) {
        return a == Interval{0, 0} ? c
                                   : (a.contains(0) ? Interval{std::min(b.low, c.low), std::max(b.high, c.high)} : b);
    }
    if (op == Op::abs) {
        return Interval::between(std::max({Wide{a.low}, -Wide{a.high}, Wide{0}}), largest_magnitude(a));
    }
    if (a.is_single() && b.is_single()) {
        const Value value = evaluate(op, a.low, b.low, 0);
        return {value, value};
    }
    return of_binary(op, a, b);
}

} // namespace chromalife::program
