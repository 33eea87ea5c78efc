#include "engine/cells/packed/tree_circuit.hpp"

#include "core/rules/state_code.hpp"

#include <map>

namespace chromalife {
namespace {

class CircuitBuilder {
public:
    explicit CircuitBuilder(const Rule& rule) : tree_(*rule.table()), code_(rule), planes_(code_.planes()) {}

    std::optional<TreeCircuit> build() {
        for (answered_plane_ = 0; answered_plane_ < planes_; ++answered_plane_) {
            values_of_nodes_.clear();
            circuit_.answers.push_back(value_of(tree_.root, 0));
        }
        return is_too_large() ? std::nullopt : std::optional(circuit_);
    }

private:
    using Value = std::uint16_t;

    [[nodiscard]] bool is_too_large() const { return circuit_.choices.size() > TreeCircuit::max_choices; }

    /// What an entry that follows `depth` look-ups leads to, in the plane that is being answered.
    Value value_of(std::uint32_t entry, std::size_t depth) {
        if (depth == tree_.inputs.size()) {
            return code_.bits_of(entry) >> answered_plane_ & 1;
        }
        const auto [known, is_new] = values_of_nodes_.try_emplace({entry, depth});
        if (is_new && !is_too_large()) {
            known->second = choose(TreeCircuit::input(0, tree_.inputs[depth]),
                                   by_age(entry, depth, 1, code_.has_marks() ? planes_ - 1 : 0),
                                   by_age(entry, depth, 0, planes_ - 1));
        }
        return known->second;
    }

    /// The same for a node whose cell's bits differ from `first` at most in the lowest digits of the age.
    Value by_age(std::uint32_t node, std::size_t depth, unsigned first, int digits) {
        if (digits == 0) {
            return value_of(tree_.follow(node, depth, code_.state_of(first)), depth + 1);
        }
        const Value younger = by_age(node, depth, first, digits - 1);
        const unsigned middle = first + (1U << digits);
        return middle > code_.bits_of(tree_.states - 1) ? younger
                                                        : choose(TreeCircuit::input(digits, tree_.inputs[depth]),
                                                                 by_age(node, depth, middle, digits - 1), younger);
    }

    Value choose(int input, Value if_set, Value if_clear) {
        if (if_set == if_clear || is_too_large()) {
            return if_set;
        }
        const TreeCircuit::Choice choice{static_cast<Value>(input), if_set, if_clear};
        if (if_set == 1 && if_clear == 0) {
            return choice.condition;
        }
        const auto [known, is_new] =
            values_of_choices_.emplace(choice, TreeCircuit::first_choice(planes_) + circuit_.choices.size());
        if (is_new) {
            circuit_.choices.push_back(choice);
        }
        return known->second;
    }

    const RuleTree& tree_;
    StateCode code_;
    int planes_;
    int answered_plane_ = 0;
    TreeCircuit circuit_;
    std::map<std::pair<std::uint32_t, std::size_t>, Value> values_of_nodes_;
    std::map<TreeCircuit::Choice, Value> values_of_choices_;
};

} // namespace

std::optional<TreeCircuit> circuit_of(const Rule& rule) {
    return CircuitBuilder(rule).build();
}

} // namespace chromalife
