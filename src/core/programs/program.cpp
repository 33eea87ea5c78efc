#include "core/programs/program.hpp"

#include "core/base/text.hpp"
#include "core/programs/body_parser.hpp"

#include <fmt/format.h>

#include <ranges>

namespace chromalife {
namespace {

using program::Lexer;
using program::Token;
using program::Value;

/// Reads the declarations at a program's head.
class HeadParser {
public:
    HeadParser(Lexer& lexer, program::BodyParser& body, RuleProgram& program)
        : lexer_(lexer), body_(body), program_(program) {}

    void read() {
        read_name();
        for (;; lexer_.expect(";")) {
            if (lexer_.accept("states") || lexer_.accept("levels")) {
                once(has_states_, "the states or levels");
                program_.has_levels = lexer_.last().text == "levels";
                program_.states = body_.read_constant({2, 256}, "the number of states or levels");
            } else if (lexer_.accept("param")) {
                read_parameter();
            } else if (lexer_.accept("colors")) {
                once(has_colors_, "the colors");
                read_colors();
            } else if (lexer_.accept("soup")) {
                once(has_soup_, "the soup");
                read_soup();
            } else {
                break;
            }
        }
        spread_colors();
    }

private:
    void once(bool& has_been, std::string_view what) const {
        if (std::exchange(has_been, true)) {
            lexer_.fail(lexer_.last().text, fmt::format("the program has stated {} already", what));
        }
    }

    void read_name() {
        constexpr std::size_t longest = 64;
        if (!lexer_.accept("rule")) {
            lexer_.fail(lexer_.peek().text, "a program starts with its name, as in: rule spirals;");
        }
        const Token first = lexer_.expect_name("the rule's name");
        program_.name = first.text;
        // It may have hyphens, as a file's name does.
        while (
            lexer_.peek().text.data() == first.text.data() + program_.name.size() &&
            (lexer_.peek().text == "-" || (lexer_.last().text == "-" && lexer_.peek().kind <= Token::Kind::number))) {
            program_.name += lexer_.take().text;
        }
        if (program_.name.size() > longest) {
            lexer_.fail(first.text, fmt::format("a rule's name has at most {} characters", longest));
        }
        lexer_.expect(";");
    }

    void read_parameter() {
        const Token name = body_.read_new_name();
        if (std::ssize(program_.parameters) == RuleProgram::max_parameters) {
            lexer_.fail(name.text, fmt::format("a program has at most {} parameters", RuleProgram::max_parameters));
        }
        lexer_.expect("=");
        const char* const first = lexer_.peek().text.data();
        const Value usual = body_.read_constant({}, "a parameter's value");
        const std::string_view stated(first, lexer_.last().text.data() + lexer_.last().text.size());
        if (!lexer_.accept("in")) {
            lexer_.fail(lexer_.peek().text,
                        fmt::format("a parameter needs a range, as in: param {} = 3 in 1..8;", name.text));
        }
        const Value low = body_.read_constant({}, "the low end");
        lexer_.expect("..");
        const Value high = body_.read_constant({.low = low}, "the high end");
        if (usual < low || usual > high) {
            lexer_.fail(stated, fmt::format("{} is not in {}..{}", usual, low, high));
        }
        program_.parameters.push_back({std::string(name.text),
                                       usual,
                                       {low, high},
                                       static_cast<std::size_t>(first - program_.text.data()),
                                       stated.size()});
    }

    void read_colors() {
        colors_word_ = lexer_.last().text;
        do {
            if (lexer_.peek().kind != Token::Kind::color) {
                lexer_.fail(lexer_.peek().text, "expected a color such as #ff8000");
            }
            stops_.push_back(lexer_.take().value);
        } while (lexer_.accept(","));
    }

    /// Fewer colors than states lie evenly from the first state to the last, and those between are mixed.
    void spread_colors() {
        if (stops_.empty()) {
            return;
        }
        const auto last_stop = static_cast<int>(stops_.size()) - 1;
        const int last_state = program_.states - 1;
        if (program_.has_levels || last_stop < 1 || last_stop > last_state) {
            lexer_.fail(colors_word_, program_.has_levels ? "levels take their colors from --palette and --gradient"
                                                          : fmt::format("give from 2 to {} colors", program_.states));
        }
        for (int state = 0; state <= last_state; ++state) {
            const int stop = std::min(state * last_stop / last_state, last_stop - 1);
            const int past = state * last_stop - stop * last_state;
            const auto mixed = [&](int shift) {
                const int sum =
                    (stops_[stop] >> shift & 255) * (last_state - past) + (stops_[stop + 1] >> shift & 255) * past;
                return static_cast<std::uint8_t>((sum + last_state / 2) / last_state);
            };
            program_.colors.push_back({mixed(16), mixed(8), mixed(0)});
        }
    }

    void read_soup() {
        const auto number = [&](Value low, Value high) {
            const Token token = lexer_.take();
            if (token.kind != Token::Kind::number || token.value < low || token.value > high) {
                lexer_.fail(token.text,
                            "a soup is stated as in 'soup 50%;', 'soup 50% patchy;' or 'soup 100% center:20;'");
            }
            return token.value;
        };
        RuleProgram::Sowing sowing{.percent = number(0, 100)};
        lexer_.expect("%");
        if (lexer_.accept("uniform") || lexer_.accept("patchy") || lexer_.accept("center")) {
            sowing.place = lexer_.last().text;
        }
        if (sowing.place == "center" && lexer_.accept(":")) {
            sowing.place += fmt::format(":{}", number(1, max_side_2d));
        }
        program_.sowing = sowing;
    }

    Lexer& lexer_;
    program::BodyParser& body_;
    RuleProgram& program_;
    bool has_states_ = false;
    bool has_colors_ = false;
    bool has_soup_ = false;
    std::string_view colors_word_;
    std::vector<Value> stops_;
};

} // namespace

Value RuleProgram::Parameter::value_in(const Parameters& values) const {
    const auto found = values.find(name);
    return found == values.end() ? usual : std::clamp(found->second, range.low, range.high);
}

bool RuleProgram::reads_beyond(int channel) const {
    return circuit.has(program::Op::channel) || circuit.has(program::Op::noise) ||
           circuit.reads((channel + 1) % channel_count, channel) ||
           circuit.reads((channel + 2) % channel_count, channel);
}

std::string RuleProgram::text_with(const Parameters& values) const {
    std::string changed = text;
    for (const Parameter& parameter : std::views::reverse(parameters)) {
        if (const Value value = parameter.value_in(values); value != parameter.usual) {
            changed.replace(parameter.first_byte, parameter.bytes, std::to_string(value));
        }
    }
    return changed;
}

bool is_program(std::string_view text) {
    constexpr std::string_view keyword = "rule";
    text = program::past_blanks(text);
    if (!text.starts_with(keyword)) {
        return false;
    }
    const std::string_view name = program::past_blanks(text.substr(keyword.size()));
    return name.size() < text.size() - keyword.size() && !name.empty() && name[0] != '=';
}

RuleProgram read_program(std::string_view text, std::string_view file) {
    if (text.size() > RuleProgram::max_bytes) {
        throw InputError(fmt::format("{} is {}, and a program may be at most {}", file,
                                     format_bytes(static_cast<double>(text.size())),
                                     format_bytes(RuleProgram::max_bytes)));
    }
    // A setting's text is trimmed, so this reads back the same. Messages still count the lines that were cut off.
    const std::string clean = replaced(replaced(std::string(text), "\r\n", "\n"), "\r", "\n");
    const std::size_t first = trimmed(clean).empty() ? 0 : trimmed(clean).data() - clean.data();
    RuleProgram program{.text = clean};
    Lexer lexer(program.text, file);
    program::BodyParser body(lexer, program);
    const std::string_view start = lexer.peek().text;
    HeadParser(lexer, body, program).read();
    body.read_statements();

    std::vector<program::Interval> ranges(program.parameters.size());
    std::ranges::transform(program.parameters, ranges.begin(), &RuleProgram::Parameter::range);
    program.circuit = circuit_of(program.tree, program.states, ranges);
    if (const Index cost = program.circuit.cost(); cost > RuleProgram::max_cost) {
        lexer.fail(start, fmt::format("the program takes {} operations for a cell, and may take {}; a wide count is "
                                      "far cheaper where its states are the same for every cell",
                                      cost, RuleProgram::max_cost));
    }
    program.keeps_empty_space = keeps_empty_space(program.tree, program.states, ranges);
    program.text = trimmed(clean);
    std::ranges::for_each(program.parameters, [=](RuleProgram::Parameter& one) { one.first_byte -= first; });
    return program;
}

} // namespace chromalife
