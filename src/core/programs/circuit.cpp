#include "core/programs/circuit.hpp"

#include "core/programs/arithmetic.hpp"

#include <bit>
#include <map>
#include <numeric>
#include <tuple>

namespace chromalife::program {
namespace {

using Node = Circuit::Node;

constexpr Value highest_state = 255;

/// For each place, its weight less that of the place below.
Terms outline_of(const Terms& terms) {
    std::map<std::pair<Index, Index>, Value> changes;
    for (const auto& [offset, weight] : terms) {
        changes[{offset.y, offset.x}] += weight;
        changes[{offset.y - 1, offset.x}] -= weight;
    }
    Terms outline;
    for (const auto& [place, change] : changes) {
        if (change != 0) {
            outline.push_back({{place.second, place.first}, change});
        }
    }
    return outline;
}

/// Makes a circuit. Both arms of an `if` are computed, which changes nothing since no term has an effect.
class Lowering {
public:
    Lowering(const Tree& tree, int states, std::span<const Interval> parameters, bool is_space_empty)
        : tree_(tree), states_(states), parameters_(parameters), is_space_empty_(is_space_empty),
          variables_(tree.variables, constant(0)) {
        variables_[0] = lower({Op::cell});
        lower(tree.statements);
        result_ = combine(Op::min, combine(Op::max, variables_[0], constant(0)), constant(states - 1));
    }

    [[nodiscard]] Interval result() const { return nodes_[result_].interval; }

    [[nodiscard]] Circuit circuit() const {
        std::vector<bool> is_needed(result_ + 1);
        is_needed[result_] = true;
        for (int index = result_; index >= 0; --index) {
            for (const int operand : nodes_[index].operands) {
                if (operand >= 0 && is_needed[index]) {
                    is_needed[operand] = true;
                }
            }
        }
        Circuit circuit;
        std::vector<int> new_index(result_ + 1);
        for (int index = 0; index <= result_; ++index) {
            if (is_needed[index]) {
                new_index[index] = static_cast<int>(circuit.nodes.size());
                Node& node = circuit.nodes.emplace_back(nodes_[index]);
                std::ranges::for_each(node.operands, [&](int& one) { one = one < 0 ? one : new_index[one]; });
                note_reading(node, circuit);
            }
        }
        return circuit;
    }

private:
    void note_reading(Node& node, Circuit& circuit) const {
        const auto reach = [&](Point at) {
            circuit.radius = std::max({circuit.radius, std::abs(at.x), std::abs(at.y)});
        };
        reach(node.offset);
        if (node.op != Op::sum && node.op != Op::count) {
            return;
        }
        const Terms& terms = tree_.neighborhoods[node.value];
        std::ranges::for_each(terms, reach, &Term::offset);
        // The cell above may have counted other states. And a running tally has to be started for each strip.
        const bool is_shared = node.op == Op::sum || (circuit.nodes[node.operands[0]].is_uniform &&
                                                      circuit.nodes[node.operands[1]].is_uniform);
        const Terms outline = is_shared ? outline_of(terms) : Terms();
        const bool is_running = is_shared && 3 * outline.size() < 2 * terms.size();
        node.value = static_cast<Value>(circuit.tallies.size());
        circuit.tallies.push_back({is_shared, is_running, is_running ? outline : terms, total_weight(terms),
                                   node.op == Op::sum ? highest_in(node.layer) : 1});
    }

    [[nodiscard]] static Value total_weight(const Terms& terms) {
        return static_cast<Value>(std::transform_reduce(terms.begin(), terms.end(), std::int64_t{0}, std::plus{},
                                                        std::mem_fn(&Term::weight)));
    }

    int add(Node node) {
        if (node.interval.is_single()) {
            node = {.value = node.interval.low, .interval = node.interval, .is_uniform = true};
        }
        const auto [known, is_new] =
            known_.try_emplace({node.op, node.operands, node.value, node.layer, node.offset.x, node.offset.y},
                               static_cast<int>(nodes_.size()));
        if (is_new) {
            nodes_.push_back(node);
        }
        return known->second;
    }

    int constant(Value value) { return add({.interval = {value, value}}); }

    /// A cheaper way to the same value, or -1.
    int shortcut(Op op, int a, int b, int c) {
        const Interval left = nodes_[a].interval;
        const Interval right = nodes_[b].interval;
        const bool is_by_constant = right.is_single() && right.low > 0;
        const bool is_by_power_of_two = is_by_constant && std::has_single_bit(static_cast<unsigned>(right.low));
        switch (op) {
        case Op::select:
            return left == Interval{0, 0} ? c : (!left.contains(0) || b == c ? b : -1);
        case Op::not_equal:
            return left.is_within(0, 1) && right == Interval{0, 0} ? a : -1;
        case Op::min:
            return left.high <= right.low ? a : (right.high <= left.low ? b : -1);
        case Op::max:
            return left.low >= right.high ? a : (right.low >= left.high ? b : -1);
        case Op::divide:
            return is_by_power_of_two
                       ? combine(Op::shift_right, a, constant(std::countr_zero(static_cast<unsigned>(right.low))))
                       : -1;
        case Op::modulo:
            if (is_by_power_of_two) {
                return combine(Op::bit_and, a, constant(right.low - 1));
            }
            if (right.low > 0 && left.low >= 0 && left.high / 2 < right.low) { // As for the next state in a cycle.
                return combine(Op::select, combine(Op::less, a, b), a, combine(Op::subtract, a, b));
            }
            return -1;
        default:
            return -1;
        }
    }

    int combine(Op op, int a, int b = -1, int c = -1) {
        if (const int other = b < 0 ? -1 : shortcut(op, a, b, c); other >= 0) {
            return other;
        }
        const auto interval = [&](int operand) { return operand < 0 ? Interval{} : nodes_[operand].interval; };
        Node node{.op = op, .operands = {a, b, c}, .interval = interval_of(op, interval(a), interval(b), interval(c))};
        node.is_uniform =
            std::ranges::all_of(node.operands, [&](int one) { return one < 0 || nodes_[one].is_uniform; });
        return add(node);
    }

    [[nodiscard]] Value highest_in(Layer layer) const {
        return is_space_empty_ ? 0 : (layer == Layer::own ? states_ - 1 : highest_state);
    }

    int lower_tally(const Expression& tally, int low, int high) {
        const Terms& terms = tree_.neighborhoods[tally.value];
        if (is_space_empty_ && tally.op == Op::count) {
            const int has_zero = combine(Op::bit_and, combine(Op::less_equal, low, constant(0)),
                                         combine(Op::less_equal, constant(0), high));
            return combine(Op::multiply, has_zero, constant(total_weight(terms)));
        }
        std::array<std::int64_t, 2> ends{};
        for (const Term& term : terms) {
            ends[term.weight > 0 ? 1 : 0] +=
                std::int64_t{term.weight} * (tally.op == Op::sum ? highest_in(tally.layer) : 1);
        }
        return add({tally.op, {low, high, -1}, tally.value, tally.layer, {}, Interval::between(ends[0], ends[1])});
    }

    int lower(const Expression& expression) {
        std::array operands{-1, -1, -1};
        std::ranges::transform(expression.operands, operands.begin(),
                               [&](const Expression& one) { return lower(one); });
        const auto [a, b, c] = operands;
        const auto term = [&](Interval interval, bool is_uniform) {
            return add({expression.op,
                        {-1, -1, -1},
                        expression.value,
                        expression.layer,
                        expression.offset,
                        interval,
                        is_uniform});
        };
        switch (expression.op) {
        case Op::constant:
            return constant(expression.value);
        case Op::variable:
            return variables_[expression.value];
        case Op::parameter:
            return term(parameters_[expression.value], true);
        case Op::cell:
            return term({0, highest_in(expression.layer)}, false);
        case Op::x:
        case Op::y:
            return term({}, false);
        case Op::width:
        case Op::height:
            return term({1, max_side_2d}, true);
        case Op::channel:
            return term({0, channel_count - 1}, true);
        case Op::generation:
            return term({.low = 0}, true);
        case Op::map:
            return term({0, 255}, false);
        case Op::noise:
            return term({.low = 0}, false);
        case Op::sum:
        case Op::count:
            return lower_tally(expression, a, b < 0 ? a : b);
        default:
            return combine(expression.op, a, b, c);
        }
    }

    void lower(std::span<const Statement> statements) {
        for (const Statement& statement : statements) {
            const int value = lower(statement.value);
            if (statement.variable != Statement::no_variable) {
                variables_[statement.variable] = value;
                continue;
            }
            std::vector<int> before = variables_;
            lower(statement.then);
            const std::vector<int> then = std::exchange(variables_, std::move(before));
            lower(statement.otherwise);
            std::ranges::transform(then, variables_, variables_.begin(),
                                   [&](int one, int other) { return combine(Op::select, value, one, other); });
        }
    }

    const Tree& tree_;
    int states_;
    std::span<const Interval> parameters_;
    bool is_space_empty_;
    std::vector<Node> nodes_;
    std::map<std::tuple<Op, std::array<int, 3>, Value, Layer, Index, Index>, int> known_;
    /// The node that each has at present.
    std::vector<int> variables_;
    int result_ = 0;
};

} // namespace

bool Circuit::has(Op op) const {
    return std::ranges::find(nodes, op, &Node::op) != nodes.end();
}

bool Circuit::reads(int source, int channel) const {
    return std::ranges::any_of(nodes, [=](const Node& node) {
        return (node.op == Op::cell || node.op == Op::sum || node.op == Op::count) &&
               channel_of(node.layer, channel) == source;
    });
}

Index Circuit::cost() const {
    Index cost = std::ranges::count(nodes, false, &Node::is_uniform);
    for (const Tally& tally : tallies) {
        cost += std::ssize(tally.terms);
    }
    return cost;
}

Circuit circuit_of(const Tree& tree, int states, std::span<const Interval> parameters) {
    return Lowering(tree, states, parameters, false).circuit();
}

bool keeps_empty_space(const Tree& tree, int states, std::span<const Interval> parameters) {
    return Lowering(tree, states, parameters, true).result() == Interval{0, 0};
}

} // namespace chromalife::program
