#pragma once

#include "core/world/program_inputs.hpp"

namespace chromalife::model {

/// Walks the tree of a rule program for one cell, as docs/reference/programs.md says it. It shares no arithmetic with
/// the other engines, and knows nothing of their circuit.
template <typename StateNear>
class Interpreter {
public:
    using Value = program::Value;

    /// `state_near(channel, Point)` tells of the cell at an offset.
    Interpreter(const RuleProgram& program, const ProgramInputs& inputs, int channel, Point cell, StateNear state_near)
        : program_(program), inputs_(inputs), channel_(channel), place_(inputs.place_of(cell)), state_near_(state_near),
          variables_(program.tree.variables) {}

    [[nodiscard]] std::uint8_t next_state() {
        variables_[0] = state_near_(channel_, {});
        run(program_.tree.statements);
        return static_cast<std::uint8_t>(std::clamp(variables_[0], 0, program_.states - 1));
    }

private:
    void run(std::span<const program::Statement> statements) {
        for (const program::Statement& statement : statements) {
            const Value value = value_of(statement.value);
            if (statement.variable != program::Statement::no_variable) {
                variables_[statement.variable] = value;
            } else {
                run(value != 0 ? statement.then : statement.otherwise);
            }
        }
    }

    [[nodiscard]] Value value_of(const program::Expression& expression) const {
        std::array<std::int64_t, 3> operands{};
        std::ranges::transform(expression.operands, operands.begin(), [&](const auto& one) { return value_of(one); });
        return static_cast<Value>(unwrapped(expression, operands[0], operands[1], operands[2]));
    }

    [[nodiscard]] std::int64_t tally(const program::Expression& expression, std::int64_t low, std::int64_t high) const {
        std::int64_t total = 0;
        for (const auto& [offset, weight] : program_.tree.neighborhoods[expression.value]) {
            const std::int64_t state = state_near_(channel_of(expression.layer, channel_), offset);
            total += weight * (expression.op == program::Op::sum ? state : (low <= state && state <= high ? 1 : 0));
        }
        return total;
    }

    [[nodiscard]] std::int64_t unwrapped(const program::Expression& expression, std::int64_t a, std::int64_t b,
                                         std::int64_t c) const {
        using enum program::Op;
        const auto truth = [](bool is_true) { return is_true ? 1 : 0; };
        const auto quotient = [=] { return b > 0 ? floor_div(a, b) : floor_div(-a, -b); };
        switch (expression.op) {
        case constant:
        case parameter:
        case width:
        case height:
        case channel:
        case generation:
            return inputs_.uniform(expression.op, expression.value);
        case variable:
            return variables_[expression.value];
        case cell:
            return state_near_(channel_of(expression.layer, channel_), expression.offset);
        case x:
            return place_[0];
        case y:
            return place_[1];
        case map:
            return inputs_.map_at(place_);
        case noise:
            return program::noise_at(inputs_.noise_keys()[expression.value], place_[0], place_[1]);
        case sum:
        case count:
            return tally(expression, a, expression.operands.size() == 2 ? b : a);
        case add:
            return a + b;
        case subtract:
            return a - b;
        case multiply:
            return a * b;
        case divide:
            return b == 0 ? 0 : quotient();
        case modulo:
            return b == 0 ? 0 : a - b * quotient();
        case shift_left:
            return a * (std::int64_t{1} << wrapped(b, 32));
        case shift_right:
            return floor_div(a, std::int64_t{1} << wrapped(b, 32));
        case less:
            return truth(a < b);
        case less_equal:
            return truth(a <= b);
        case equal:
            return truth(a == b);
        case not_equal:
            return truth(a != b);
        case bit_and:
            return a & b;
        case bit_or:
            return a | b;
        case bit_xor:
            return a ^ b;
        case min:
            return std::min(a, b);
        case max:
            return std::max(a, b);
        case abs:
            return std::abs(a);
        case select:
            break;
        }
        return a != 0 ? b : c;
    }

    const RuleProgram& program_;
    const ProgramInputs& inputs_;
    int channel_;
    Whereabouts::Pair place_;
    StateNear state_near_;
    std::vector<Value> variables_;
};

} // namespace chromalife::model
