#pragma once

#include "core/base/geometry.hpp"

#include <cstdint>
#include <vector>

/// Rule programs: docs/reference/programs.md. The parser makes the tree in this file, which the reference engine walks.
/// The others run its Circuit.
namespace chromalife::program {

using Value = std::int32_t;

enum class Op : std::uint8_t {
    // These have no operand.
    constant,
    variable,
    parameter,
    cell,
    x,
    y,
    width,
    height,
    channel,
    generation,
    map,
    /// From 0 to 2^31 - 1. random(n) is what that leaves when it is divided by n.
    noise,
    sum,
    /// Of the cells whose states lie from one operand to the other.
    count,
    // These have two. Whatever else the language has is spelled with them: -a is 0 - a, and !a is a == 0.
    add,
    subtract,
    multiply,
    divide,
    modulo,
    shift_left,
    shift_right,
    less,
    less_equal,
    equal,
    not_equal,
    bit_and,
    bit_or,
    bit_xor,
    min,
    max,
    /// It has one.
    abs,
    /// The second operand if the first is not 0, and else the third.
    select,
};

[[nodiscard]] constexpr bool is_binary(Op op) {
    return op >= Op::add && op <= Op::max;
}

enum class Layer : std::uint8_t { own, ahead, behind, red, green, blue };

/// The channel that a layer is, for a program that runs in `channel`.
[[nodiscard]] constexpr int channel_of(Layer layer, int channel) {
    const auto index = static_cast<int>(layer);
    return layer >= Layer::red ? index - static_cast<int>(Layer::red) : (channel + index) % channel_count;
}

/// A cell of a neighborhood.
struct Term {
    Point offset;
    Value weight;
    bool operator==(const Term&) const = default;
};
/// Row by row, and with no weight of 0.
using Terms = std::vector<Term>;

struct Expression {
    Op op = Op::constant;
    /// A constant's value, or the number of a variable, a parameter, a call of random() or a neighborhood.
    Value value = 0;
    std::vector<Expression> operands{};
    Layer layer = Layer::own;
    Point offset{};
};

/// An assignment, or else an `if` whose condition is the value.
struct Statement {
    static constexpr int no_variable = -1;

    int variable;
    Expression value;
    std::vector<Statement> then{};
    std::vector<Statement> otherwise{};
};

struct Tree {
    /// Variable 0 is `next`.
    int variables = 1;
    int random_calls = 0;
    std::vector<Terms> neighborhoods;
    std::vector<Statement> statements;
};

} // namespace chromalife::program
