#pragma once

#include "core/programs/syntax.hpp"

#include <algorithm>
#include <utility>

/// The operators of rule programs, in a form that a compiler can put into vectors.
namespace chromalife::program {

[[nodiscard]] constexpr Value wrapping_difference(Value a, Value b) {
    return static_cast<Value>(static_cast<std::uint32_t>(a) - static_cast<std::uint32_t>(b));
}

[[nodiscard]] constexpr Value magnitude(Value a) {
    return a < 0 ? wrapping_difference(0, a) : a;
}

/// Vectors have no division of integers, and that of doubles is exact for these.
[[nodiscard]] constexpr Value floor_quotient(Value a, Value b) {
    const Value divisor = b + Value{b == 0} + 2 * Value{b == -1};
    const auto truncated = static_cast<Value>(static_cast<double>(a) / static_cast<double>(divisor));
    const Value floored = truncated - (Value{truncated * divisor != a} & Value{(a ^ divisor) < 0});
    // Without a branch, behind which a compiler would leave the division alone.
    const Value negates = -Value{b == -1};
    return wrapping_difference(floored ^ negates, negates) & -Value{b != 0};
}

template <Op op>
[[nodiscard]] constexpr Value apply(Value a, Value b) {
    const auto left = static_cast<std::uint32_t>(a);
    const auto right = static_cast<std::uint32_t>(b);
    switch (op) {
    case Op::add:
        return static_cast<Value>(left + right);
    case Op::subtract:
        return wrapping_difference(a, b);
    case Op::multiply:
        return static_cast<Value>(left * right);
    case Op::divide:
        return floor_quotient(a, b);
    case Op::modulo:
        return static_cast<Value>(left - static_cast<std::uint32_t>(floor_quotient(a, b)) * right) & -Value{b != 0};
    case Op::shift_left:
        return static_cast<Value>(left << (right & 31));
    case Op::shift_right:
        return a >> (right & 31);
    case Op::less:
        return Value{a < b};
    case Op::less_equal:
        return Value{a <= b};
    case Op::equal:
        return Value{a == b};
    case Op::not_equal:
        return Value{a != b};
    case Op::bit_and:
        return a & b;
    case Op::bit_or:
        return a | b;
    case Op::bit_xor:
        return a ^ b;
    case Op::min:
        return a < b ? a : b;
    default:
        return a < b ? b : a;
    }
}

/// Calls `visit.template operator()<op>()` with a binary operator as a constant.
template <Op candidate = Op::add, typename Visit>
constexpr auto with_operator(Op op, Visit visit) {
    if constexpr (candidate < Op::max) {
        if (op != candidate) {
            return with_operator<static_cast<Op>(static_cast<int>(candidate) + 1)>(op, visit);
        }
    }
    return visit.template operator()<candidate>();
}

/// For any operator. It passes over the operands that this one lacks.
[[nodiscard]] constexpr Value evaluate(Op op, Value a, Value b, Value c) {
    if (is_binary(op)) {
        return with_operator(op, [=]<Op known>() { return apply<known>(a, b); });
    }
    return op == Op::abs ? magnitude(a) : (a != 0 ? b : c);
}

/// What a call of random() has from the seed, the channel and the generation.
using NoiseKey = std::array<std::uint32_t, 2>;

/// The finalizer of Austin Appleby's MurmurHash3.
[[nodiscard]] constexpr std::uint32_t scrambled(std::uint32_t word) {
    word = (word ^ word >> 16) * 0x85eb'ca6b;
    word = (word ^ word >> 13) * 0xc2b2'ae35;
    return word ^ word >> 16;
}

/// docs/internals/generator.md defines it, for good.
[[nodiscard]] constexpr Value noise_at(NoiseKey key, Value x, Value y) {
    const std::uint32_t row = scrambled(static_cast<std::uint32_t>(y) ^ key[0]);
    return static_cast<Value>(scrambled(scrambled(static_cast<std::uint32_t>(x) + row) ^ row ^ key[1]) >> 1);
}

} // namespace chromalife::program
