#include "support/random_tables.hpp"

#include "core/base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace chromalife::test {
namespace {

/// About half of the states, in no order.
std::string some_states(Dice& dice, int states) {
    std::vector<int> listed{dice.between(0, states - 1)};
    for (int state = 0; state < states; ++state) {
        if (dice.one_in(2)) {
            listed.insert(listed.begin() + dice.between(0, static_cast<int>(listed.size())), state);
        }
    }
    return fmt::to_string(fmt::join(listed, ","));
}

/// Golly spells out every order of a permuting line, so most of its neighbors are alike: any state at all.
std::string random_transition(Dice& dice, int inputs, int states) {
    std::vector<std::string> entries(inputs);
    for (int input = 0; input < inputs; ++input) {
        entries[input] = fmt::format("any{}", input);
    }
    std::string output = std::to_string(dice.one_in(3) ? 0 : dice.between(0, states - 1));
    for (int asked = dice.between(2, 5); asked > 0; --asked) {
        entries[dice.between(0, inputs - 1)] = dice.one_in(2) ? std::to_string(dice.between(0, std::min(states - 1, 2)))
                                                              : std::string(1, dice.one_of(states > 8 ? "cd" : "abcd"));
    }
    if (const std::string& entry = entries[dice.between(0, inputs - 1)]; entry.size() == 1 && dice.one_in(2)) {
        output = entry;
    }
    return fmt::format("{},{}\n", fmt::join(entries, ","), output);
}

} // namespace

std::vector<TableKind> all_table_kinds() {
    std::vector<TableKind> kinds;
    for (const TableKind& all : std::initializer_list<TableKind>{
             {"vonNeumann", "none rotate4 rotate4reflect reflect_horizontal permute", 5},
             {"Moore", "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute", 9},
             {"hexagonal", "none rotate2 rotate3 rotate6 rotate6reflect permute", 7},
             {"oneDimensional", "none reflect permute", 3}}) {
        for (const std::string_view symmetries : split(all.symmetries, ' ')) {
            kinds.push_back({all.neighborhood, std::string(symmetries), all.inputs});
        }
    }
    return kinds;
}

std::string random_table_text(Dice& dice, const TableKind& kind, int states) {
    std::string text = fmt::format("@RULE Random\n@TABLE\nn_states:{}\nneighborhood:{}\nsymmetries:{}\nvar any0={{0",
                                   states, kind.neighborhood, kind.symmetries);
    for (int state = 1; state < states; ++state) {
        text += fmt::format(",{}", state);
    }
    text += "}\n";
    std::string rest_of_any;
    std::string rest_empty;
    for (int input = 1; input < kind.inputs; ++input) {
        text += fmt::format("var any{}={{any0}}\n", input);
        rest_of_any += fmt::format(",any{}", input);
        rest_empty += ",0";
    }
    text += fmt::format("var b={{{}}}\n", some_states(dice, states));
    text += fmt::format("var a={{{}}}\n", some_states(dice, states));
    text += fmt::format("var c={{{},1}}\n", dice.between(0, states - 1));
    text += fmt::format("var d={{{},c,0}}\n", dice.between(0, states - 1));
    text += fmt::format("0{},0\n", rest_empty);
    for (int line = dice.between(5, 10); line > 0; --line) {
        text += random_transition(dice, kind.inputs, states);
    }
    for (int state = 1; state < states; ++state) {
        text += fmt::format("{}{},{}\n", state, rest_of_any, dice.between(0, states - 1));
    }
    return text;
}

Rule random_table(Dice& dice, int states) {
    const std::vector<TableKind> kinds = all_table_kinds();
    const TableKind& kind = kinds[dice.between(0, static_cast<int>(kinds.size()) - 1)];
    return rule_of(read_rule_file(random_table_text(dice, kind, states)));
}

} // namespace chromalife::test
