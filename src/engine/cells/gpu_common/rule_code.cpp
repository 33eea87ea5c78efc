#include "engine/cells/gpu_common/rule_code.hpp"

#include <fmt/format.h>

#include <bit>
#include <map>
#include <optional>

namespace chromalife::gpu {
namespace {

constexpr std::string_view no_cells = "uvec4(0u)";
constexpr std::string_view all_cells = "uvec4(~0u)";

/// One table that serves for both, if they differ only where one of them cannot occur.
std::optional<TruthTable> merged(TruthTable a, const TruthTable& b) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (a[i] == Outcome::impossible) {
            a[i] = b[i];
        } else if (b[i] != Outcome::impossible && a[i] != b[i]) {
            return std::nullopt;
        }
    }
    return a;
}

std::string choice(const std::string& bit, const std::string& if_clear, const std::string& if_set) {
    if (if_clear == no_cells) {
        return fmt::format("{} & {}", bit, if_set);
    }
    if (if_set == no_cells) {
        return fmt::format("~{} & {}", bit, if_clear);
    }
    if (if_clear == all_cells) {
        return fmt::format("~{} | {}", bit, if_set);
    }
    if (if_set == all_cells) {
        return fmt::format("{} | {}", bit, if_clear);
    }
    return fmt::format("{1} ^ ({0} & ({1} ^ {2}))", bit, if_clear, if_set);
}

/// Writes a binary decision diagram, with a variable for each distinct node.
struct Diagram {
    std::string node(const TruthTable& table) {
        if (table.size() == 1) {
            return std::string(table[0] == Outcome::alive ? all_cells : no_cells);
        }
        if (const auto known = nodes.find(table); known != nodes.end()) {
            return known->second;
        }
        const auto middle = table.begin() + std::ssize(table) / 2;
        const TruthTable lower(table.begin(), middle);
        const TruthTable upper(middle, table.end());
        if (const auto either = merged(lower, upper)) {
            return node(*either);
        }
        const std::string if_clear = node(lower);
        const std::string if_set = node(upper);
        const std::string name = fmt::format("node{}", nodes.size());
        code += fmt::format("uvec4 {} = {}; ", name,
                            choice(fmt::format("bit{}", std::countr_zero(lower.size())), if_clear, if_set));
        return nodes[table] = name;
    }

    std::map<TruthTable, std::string> nodes;
    std::string code;
};

} // namespace

std::string rule_code(const TruthTable& table) {
    Diagram diagram;
    const std::string root = diagram.node(table);
    return fmt::format("{}return {};", diagram.code, root);
}

std::string rule_code(const TreeCircuit& circuit) {
    const int first_choice = TreeCircuit::first_choice(static_cast<int>(circuit.answers.size()));
    const auto name = [=](int value) {
        if (value < TreeCircuit::first_input) {
            return std::string(value == 0 ? no_cells : all_cells);
        }
        return value < first_choice ? fmt::format("bits[{}]", value - TreeCircuit::first_input)
                                    : fmt::format("node{}", value);
    };
    std::string code;
    for (int value = first_choice; const auto [condition, if_set, if_clear] : circuit.choices) {
        code += fmt::format("uvec4 {} = {}; ", name(value++), choice(name(condition), name(if_clear), name(if_set)));
    }
    for (int plane = 0; const int answer : circuit.answers) {
        code += fmt::format("next[{}] = {}; ", plane++, name(answer));
    }
    return code;
}

} // namespace chromalife::gpu
