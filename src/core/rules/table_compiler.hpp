#pragma once

#include "core/rules/rule_sections.hpp"
#include "core/rules/tree_nodes.hpp"

namespace chromalife {

/// Turns a table's transitions into a tree, from the root down. A node stands for the transitions that the cells read
/// so far leave open, each cut down to what it still asks. Nodes that leave the same open are worked out once.
class TableCompiler {
public:
    static constexpr std::size_t max_inputs = 9;
    /// The number of a set of states.
    using Set = std::uint32_t;
    /// A set for each input, the middle cell first.
    using Sets = std::array<Set, max_inputs>;

    /// The tree has its states and inputs. With `permutes`, the neighbors may match a transition's sets in any order.
    /// A table that is too much work is refused as `section`.
    TableCompiler(RuleTree& tree, bool permutes, const RuleSection& section);

    [[nodiscard]] Set set_of(std::vector<std::uint8_t> states);
    [[nodiscard]] static Set set_of_one(int state) { return state + 1; }
    /// An earlier transition overrides a later one.
    void add(const Sets& sets, int output);
    /// Gives the tree its nodes. A cell that no transition matches stays as it is.
    void finish();

private:
    /// The number of a Rest.
    using RestNumber = std::uint32_t;
    /// The transitions that may yet match, in their order: each a RestNumber, and below it a byte for the output.
    using Open = std::vector<std::uint32_t>;
    /// The set of all states, which also fills the unused places of Sets.
    static constexpr Set any = 0;

    /// What a transition asks of the inputs from some depth on.
    struct Rest {
        struct Way {
            Set set;
            RestNumber then;
        };
        Sets sets;
        bool asks_nothing;
        /// How the next input can satisfy it. Worked out on first use.
        std::vector<Way> ways;
        /// The last list that it was seen in.
        std::uint32_t seen = 0;
    };

    void find_branches(std::size_t depth);
    RestNumber number_of(std::size_t depth, Sets sets);
    const std::vector<Rest::Way>& ways_of(std::size_t depth, RestNumber number);
    void simplify(Open& open);
    std::uint32_t entry_for(std::size_t depth, const Open& open);
    void spend(std::int64_t steps);

    RuleTree& tree_;
    bool permutes_;
    const RuleSection& section_;
    TreeNodes nodes_;
    std::vector<std::vector<std::uint8_t>> sets_;
    std::unordered_map<std::vector<std::uint8_t>, Set, IntegersHash> set_numbers_;
    std::vector<Rest> rests_;
    std::unordered_map<std::array<std::uint32_t, max_inputs + 1>, RestNumber, IntegersHash> rest_numbers_;
    /// These are by depth. The first has the branches that the states of each set take.
    std::vector<std::unordered_map<Set, std::vector<std::uint8_t>>> branches_;
    std::vector<std::unordered_map<Open, std::uint32_t, IntegersHash>> entries_;
    Open transitions_;
    std::uint32_t lists_ = 0;
    std::int64_t steps_ = 0;
};

} // namespace chromalife
