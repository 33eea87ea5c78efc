#include "engine/cells/gpu_common/program_code.hpp"

#include "core/world/program_inputs.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace chromalife::gpu {
namespace {

using program::Circuit;
using program::Op;

/// A negative number would be the negation of one that may not fit.
std::string literal(program::Value value) {
    return fmt::format("int({}u)", static_cast<std::uint32_t>(value));
}

std::string channel_code(program::Layer layer) {
    using enum program::Layer;
    if (layer == ahead || layer == behind) {
        return layer == ahead ? "ahead" : "behind";
    }
    return layer == own ? "channel" : std::to_string(channel_of(layer, 0));
}

std::string name_of(int node) {
    return fmt::format("n{}", node);
}

/// Part of a name.
std::string tag_of(Index x, Index y) {
    constexpr Index any_offset = 100;
    return fmt::format("{}_{}", x + any_offset, y + any_offset);
}

/// Straight-line code, which defines each name once.
class Statements {
public:
    std::string define(std::string_view type, std::string name, std::string_view value) {
        if (defined_.insert(name).second) {
            text += fmt::format("{} {} = {}; ", type, name, value);
        }
        return name;
    }

    std::string text;

private:
    std::set<std::string> defined_;
};

/// The four cells at an offset from those in hand.
std::string four_cells(program::Layer layer, Point offset, Statements& statements) {
    const auto fetched = [&](Index x) {
        return statements.define("ivec4", fmt::format("t{}_{}", static_cast<int>(layer), tag_of(x, offset.y)),
                                 fmt::format("fetch_four({}, here + ivec2({}, {}))", channel_code(layer), x, offset.y));
    };
    constexpr std::string_view components = "xyzw";
    const auto shift = static_cast<std::size_t>(wrapped(offset.x, 4));
    const std::string west = fetched(floor_div(offset.x, 4));
    return shift == 0 ? west
                      : fmt::format("ivec4({}.{}, {}.{})", west, components.substr(shift),
                                    fetched(floor_div(offset.x, 4) + 1), components.substr(0, shift));
}

/// What a shared tally makes of the sixteen cells at an offset from the block in hand, a byte for each.
std::string sixteen_cells(const Circuit::Node& node, bool is_running, Point offset, Statements& statements) {
    const auto fetched = [&](Index x) {
        const std::string tag = tag_of(x, offset.y);
        std::string states = statements.define(
            "uvec4", fmt::format("{}{}_{}", is_running ? 'r' : 'b', static_cast<int>(node.layer), tag),
            fmt::format("{}{}, block + ivec2({}, {}))", is_running ? "fetch_below(top, " : "fetch_block(",
                        channel_code(node.layer), x, offset.y));
        return node.op == Op::sum
                   ? states
                   : statements.define("uvec4", fmt::format("c{}_{}", node.value, tag),
                                       fmt::format("bytes_within({}, {}.x, {}.x)", states, name_of(node.operands[0]),
                                                   name_of(node.operands[1])));
    };
    const auto shift = static_cast<std::size_t>(wrapped(offset.x, 16));
    std::string west = fetched(floor_div(offset.x, 16));
    if (shift == 0) {
        return west;
    }
    const std::string east = fetched(floor_div(offset.x, 16) + 1);
    const auto words_from = [&](std::size_t word) {
        constexpr std::string_view components = "xyzw";
        return word % 4 == 0 ? (word == 0 ? west : east)
                             : fmt::format("uvec4({}.{}, {}.{})", west, components.substr(word), east,
                                           components.substr(0, word));
    };
    const std::size_t bits = 8 * (shift % 4);
    return bits == 0 ? words_from(shift / 4)
                     : fmt::format("({} >> {} | {} << {})", words_from(shift / 4), bits, words_from(shift / 4 + 1),
                                   32 - bits);
}

/// Terms of one weight are added side by side within words, for as long as no field can overflow into the next.
void add_shared_terms(const Circuit::Node& node, const Circuit::Tally& tally, Statements& statements) {
    const bool takes_bytes = tally.highest < 32;
    const int most_terms = (takes_bytes ? 0xff : 0xffff) / tally.highest;
    struct Group {
        std::string name;
        int terms = 0;
    };
    std::map<program::Value, Group> groups;
    const auto flush = [&](program::Value weight, Group& group) {
        statements.text += fmt::format("add_{}(s{}, {}, {}); ", takes_bytes ? "bytes" : "halves", node.value,
                                       group.name, literal(weight));
        group.terms = 0;
    };
    std::map<program::Value, int> terms_left;
    std::ranges::for_each(tally.terms, [&](const program::Term& term) { ++terms_left[term.weight]; });
    for (int number = 0; const auto& [offset, weight] : tally.terms) {
        Group& group = groups[weight];
        const std::string cells = sixteen_cells(node, tally.is_running, offset, statements);
        if (group.terms++ == 0) {
            group.name =
                statements.define(takes_bytes ? "uvec4" : "Halves", fmt::format("g{}_{}", node.value, number++),
                                  takes_bytes ? "uvec4(0u)" : "Halves(uvec4(0u), uvec4(0u))");
        }
        statements.text += fmt::format("gather({}, {}); ", group.name, cells);
        if (--terms_left[weight] == 0 || group.terms == most_terms) {
            flush(weight, group);
        }
    }
}

std::string_view operator_code(const Circuit& circuit, const Circuit::Node& node) {
    const auto lowest = [&](int operand) { return circuit.nodes[node.operands[operand]].interval.low; };
    switch (node.op) {
    case Op::add:
        return "{0} + {1}";
    case Op::subtract:
        return "{0} - {1}";
    case Op::multiply:
        return "{0} * {1}";
    case Op::divide:
        return lowest(0) >= 0 && lowest(1) > 0 ? "ivec4(uvec4({0}) / uvec4({1}))" : "quotient({0}, {1})";
    case Op::modulo:
        return lowest(0) >= 0 && lowest(1) > 0 ? "ivec4(uvec4({0}) % uvec4({1}))" : "remainder({0}, {1})";
    case Op::shift_left:
        return "ivec4(uvec4({0}) << uvec4({1} & 31))";
    case Op::shift_right:
        return "{0} >> ({1} & 31)";
    case Op::less:
        return "ivec4(lessThan({0}, {1}))";
    case Op::less_equal:
        return "ivec4(lessThanEqual({0}, {1}))";
    case Op::equal:
        return "ivec4(equal({0}, {1}))";
    case Op::not_equal:
        return "ivec4(notEqual({0}, {1}))";
    case Op::bit_and:
        return "{0} & {1}";
    case Op::bit_or:
        return "{0} | {1}";
    case Op::bit_xor:
        return "{0} ^ {1}";
    case Op::min:
        return "min({0}, {1})";
    case Op::max:
        return "max({0}, {1})";
    case Op::abs:
        return "magnitude({0})";
    default:
        return "choose({0}, {1}, {2})";
    }
}

std::string value_code(const Circuit& circuit, const Circuit::Node& node, Statements& statements) {
    switch (node.op) {
    case Op::constant:
        return fmt::format("ivec4({})", literal(node.value));
    case Op::parameter:
        return fmt::format("ivec4(input_at(channel * inputs_of_channel + {}))", node.value);
    case Op::cell:
        return four_cells(node.layer, node.offset, statements);
    case Op::x:
        return "x";
    case Op::y:
        return "y";
    case Op::width:
        return "ivec4(whole_size.x)";
    case Op::height:
        return "ivec4(whole_size.y)";
    case Op::channel:
        return "ivec4(channel)";
    case Op::generation:
        return "ivec4(generation)";
    case Op::map:
        return "brightness_at(x, y)";
    case Op::noise:
        return fmt::format("noise(channel, {}, x, y)", node.value);
    default:
        return fmt::format(fmt::runtime(operator_code(circuit, node)), name_of(node.operands[0]),
                           name_of(node.operands[1]), name_of(node.operands[2]));
    }
}

/// What a tally makes of four cells, before they are weighed.
std::string tallied(const Circuit::Node& node, const std::string& cells) {
    if (node.op == Op::sum) {
        return cells;
    }
    const auto [low, high, none] = node.operands;
    return low == high ? fmt::format("ivec4(equal({}, {}))", cells, name_of(low))
                       : fmt::format("within({}, {}, {})", cells, name_of(low), name_of(high));
}

} // namespace

Index most_program_cells(const Rule& rule) {
    // Some 50 ms on the slowest integrated chips.
    constexpr Index operations = Index{1} << 30;
    return operations / std::max<Index>(rule.as<RuleProgram>()->circuit.cost(), 64);
}

ProgramWords::ProgramWords(const World& world, int first, int end, std::int64_t read) {
    // As in program.glsl.
    constexpr Index inputs_of_channel = RuleProgram::max_parameters + 2 * RuleProgram::max_random_calls;
    static_assert(inputs_of_channel == 96 && RuleProgram::max_parameters == 32);
    inputs.resize(channel_count * inputs_of_channel);
    for (int channel = first; channel < end; ++channel) {
        const ProgramInputs own(world, channel, read);
        generation = own.uniform(Op::generation, 0);
        const auto start = inputs.begin() + channel * inputs_of_channel;
        std::ranges::copy(own.parameters(), start);
        for (auto key = start + RuleProgram::max_parameters; const program::NoiseKey& one : own.noise_keys()) {
            key = std::ranges::copy(one, key).out;
        }
    }
}

std::vector<Whereabouts::Pair> program_places(const Whereabouts& whereabouts) {
    std::vector<Whereabouts::Pair> pairs = whereabouts.rows;
    pairs.insert(pairs.end(), whereabouts.columns.begin(), whereabouts.columns.end());
    return pairs;
}

int warm_up_rows(const Circuit& circuit) {
    return std::ranges::any_of(circuit.tallies, &Circuit::Tally::is_running) ? static_cast<int>(2 * circuit.radius) : 0;
}

gl::Shader with_circuit(const gl::Shader& shader, const Circuit& circuit) {
    Statements uniform;
    Statements running;
    Statements of_block;
    Statements of_cell;
    of_cell.text = circuit.reads_place() ? "ivec4 x, y; find_places(here, x, y); " : "";
    for (int index = 0; const Circuit::Node& node : circuit.nodes) {
        const std::string name = name_of(index++);
        if (node.op != Op::sum && node.op != Op::count) {
            Statements& statements = node.is_uniform ? uniform : of_cell;
            const std::string value = value_code(circuit, node, statements);
            statements.text += fmt::format("ivec4 {} = {}; ", name, value);
            continue;
        }
        const Circuit::Tally& tally = circuit.tallies[node.value];
        if (tally.is_shared) {
            (tally.is_running ? uniform : of_block).text +=
                fmt::format("Sixteen s{} = sixteen_of({} * {}); ", node.value, tallied(node, "ivec4(0)"),
                            literal(tally.is_running ? tally.total_weight : 0));
            add_shared_terms(node, tally, tally.is_running ? running : of_block);
            of_cell.text += fmt::format("ivec4 {} = take_four(s{}); ", name, node.value);
            continue;
        }
        of_cell.text += fmt::format("ivec4 {} = ivec4(0); ", name);
        for (const auto& [offset, weight] : tally.terms) {
            const std::string cells = four_cells(node.layer, offset, of_cell);
            of_cell.text += fmt::format("{} += {} * {}; ", name, tallied(node, cells), literal(weight));
        }
    }
    return shader.with("WARM_UP", warm_up_rows(circuit))
        .with("UNIFORM_NODES", uniform.text)
        .with("RUNNING_TALLIES", running.text)
        .with("BLOCK_TALLIES", of_block.text)
        .with("CELL_NODES",
              fmt::format("{}next = {};", of_cell.text, name_of(static_cast<int>(circuit.nodes.size()) - 1)));
}

} // namespace chromalife::gpu
