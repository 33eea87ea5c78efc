#include "core/programs/body_parser.hpp"

#include "core/base/text.hpp"
#include "core/programs/arithmetic.hpp"

#include <fmt/format.h>

#include <cmath>

namespace chromalife::program {
namespace {

using Name = std::string_view;

/// In the order of Layer, and of Op from x on.
constexpr auto layer_names = std::to_array<Name>({"own", "ahead", "behind", "red", "green", "blue"});
constexpr auto term_names = std::to_array<Name>({"x", "y", "width", "height", "channel", "generation", "map"});
constexpr auto function_names = std::to_array<Name>({"sum", "count", "random", "min", "max", "abs", "clamp"});
constexpr auto shape_names = std::to_array<Name>({"moore", "neumann", "disk", "ring", "weights"});
constexpr auto head_words = std::to_array<Name>({"rule", "states", "levels", "param", "colors", "soup"});
constexpr auto statement_words = std::to_array<Name>({"int", "if", "else"});

bool is_among(std::span<const Name> names, Name name) {
    return std::ranges::count(names, name) > 0;
}

struct Operator {
    Name symbol;
    int precedence;
    Op op;
    /// Whether it is that with its operands exchanged, or with each made 0 or 1.
    bool is_reversed = false;
    bool is_logical = false;
};

constexpr auto operators = std::to_array<Operator>({
    {"||", 1, Op::bit_or, false, true},
    {"&&", 2, Op::bit_and, false, true},
    {"|", 3, Op::bit_or},
    {"^", 4, Op::bit_xor},
    {"&", 5, Op::bit_and},
    {"==", 6, Op::equal},
    {"!=", 6, Op::not_equal},
    {"<", 7, Op::less},
    {"<=", 7, Op::less_equal},
    {">", 7, Op::less, true},
    {">=", 7, Op::less_equal, true},
    {"<<", 8, Op::shift_left},
    {">>", 8, Op::shift_right},
    {"+", 9, Op::add},
    {"-", 9, Op::subtract},
    {"*", 10, Op::multiply},
    {"/", 10, Op::divide},
    {"%", 10, Op::modulo},
});

Expression constant(Value value) {
    return {Op::constant, value};
}

/// What to write in place of a word that C has, and programs lack.
Name advice_for(Name word) {
    if (is_among(std::to_array<Name>({"for", "while", "do", "goto"}), word)) {
        return "a program has no loops; sum() and count() go through a neighborhood";
    }
    if (is_among(
            std::to_array<Name>({"float", "double", "bool", "char", "long", "unsigned", "const", "auto", "var", "let"}),
            word)) {
        return "every variable is declared with 'int' alone";
    }
    if (word == "return") {
        return "a program gives its result by assigning to 'next'";
    }
    if (is_among(std::to_array<Name>({"and", "or", "not", "true", "false"}), word)) {
        return "write &&, ||, !, 1 and 0 for and, or, not, true and false";
    }
    return word == "switch" || word == "elif" ? "choose with 'if' and 'else if'" : "";
}

} // namespace

/// Counts a level of nesting while it lives.
class BodyParser::Nested {
public:
    explicit Nested(BodyParser& parser) : nesting_(parser.nesting_) {
        if (++nesting_ > RuleProgram::max_nesting) {
            parser.lexer_.fail(parser.lexer_.last().text,
                               fmt::format("a program nests at most {} deep", RuleProgram::max_nesting));
        }
    }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { --nesting_; }

private:
    int& nesting_;
};

void BodyParser::count_part() {
    if (++parts_ > RuleProgram::max_parts) {
        lexer_.fail(lexer_.last().text,
                    fmt::format("a program has at most {} operators and statements", RuleProgram::max_parts));
    }
}

// Names

std::vector<Name> BodyParser::known_names() const {
    std::vector<Name> names;
    std::ranges::transform(variables_, std::back_inserter(names), &Variable::name);
    std::ranges::transform(program_.parameters, std::back_inserter(names),
                           [](const auto& one) { return Name(one.name); });
    names.insert(names.end(), {"self", "states"});
    for (const std::span<const Name> more :
         std::initializer_list<std::span<const Name>>{layer_names, term_names, function_names}) {
        names.insert(names.end(), more.begin(), more.end());
    }
    return names;
}

void BodyParser::refuse_unknown(const Token& name, std::vector<Name> more) const {
    if (const Name advice = advice_for(name.text); !advice.empty()) {
        lexer_.fail(name.text, advice);
    }
    if (is_among(shape_names, name.text)) {
        lexer_.fail(
            name.text,
            fmt::format("a neighborhood stands only in sum() or count(), as in count({}(...), own, 1)", name.text));
    }
    std::ranges::copy(known_names(), std::back_inserter(more));
    std::erase(more, name.text);
    const bool may_be_declared = lexer_.peek().text == "=";
    const std::string guess = did_you_mean(name.text, more);
    lexer_.fail(name.text,
                fmt::format("{} is not defined{}", in_quotes(name.text),
                            guess.empty() && may_be_declared ? "; a new variable starts with 'int'" : guess));
}

Token BodyParser::read_new_name() {
    const Token name = lexer_.expect_name("a name");
    if (is_among(known_names(), name.text) || is_among(shape_names, name.text) || is_among(head_words, name.text) ||
        is_among(statement_words, name.text)) {
        lexer_.fail(name.text, fmt::format("{} has a meaning already; choose another name", in_quotes(name.text)));
    }
    return name;
}

// Statements

void BodyParser::read_statements() {
    while (lexer_.peek().kind != Token::Kind::end) {
        read_statement(tree_.statements);
    }
}

void BodyParser::read_statement(std::vector<Statement>& statements) {
    count_part();
    if (lexer_.accept("{")) {
        const Nested nested(*this);
        const Name brace = lexer_.last().text;
        const std::size_t outer_variables = variables_.size();
        while (!lexer_.accept("}")) {
            if (lexer_.peek().kind == Token::Kind::end) {
                lexer_.fail(brace, "this '{' is never closed");
            }
            read_statement(statements);
        }
        variables_.resize(outer_variables);
    } else if (lexer_.accept("if")) {
        statements.push_back(read_if());
    } else if (lexer_.accept("int")) {
        do {
            statements.push_back(read_declaration());
        } while (lexer_.accept(","));
        lexer_.expect(";");
    } else if (!lexer_.accept(";")) {
        statements.push_back(read_assignment());
        lexer_.expect(";");
    }
}

std::vector<Statement> BodyParser::read_branch() {
    if (lexer_.peek().text == ";" || lexer_.peek().text == "int") {
        lexer_.fail(lexer_.peek().text, "this branch does nothing; put what it should do in { }");
    }
    std::vector<Statement> statements;
    read_statement(statements);
    return statements;
}

Statement BodyParser::read_if() {
    lexer_.expect("(");
    Statement statement{Statement::no_variable, read_expression()};
    lexer_.expect(")");
    if (lexer_.peek().text == "{") { // A block counts its own level.
        statement.then = read_branch();
    } else {
        const Nested nested(*this);
        statement.then = read_branch();
    }
    if (lexer_.accept("else")) {
        statement.otherwise = read_branch();
    }
    return statement;
}

Statement BodyParser::read_declaration() {
    const Token name = read_new_name();
    if (tree_.variables > RuleProgram::max_variables) {
        lexer_.fail(name.text, fmt::format("a program has at most {} variables", RuleProgram::max_variables));
    }
    if (!lexer_.accept("=")) {
        lexer_.fail(name.text, lexer_.peek().text == "(" || lexer_.peek().text == "["
                                   ? "a program has no functions or arrays of its own"
                                   : fmt::format("a variable needs a first value, as in: int {} = 0;", name.text));
    }
    Expression value = read_expression();
    variables_.push_back({name.text, tree_.variables});
    return {tree_.variables++, std::move(value)};
}

Statement BodyParser::read_assignment() {
    const Token name = lexer_.expect_name("a statement");
    const auto variable = std::ranges::find(variables_, name.text, &Variable::name);
    if (variable == variables_.end()) {
        if (name.text == "else") {
            lexer_.fail(name.text, "this 'else' follows no 'if'");
        }
        if (is_among(head_words, name.text) && lexer_.peek().text != "=") {
            lexer_.fail(name.text,
                        fmt::format("'{}' belongs at the head of the program, above its first statement", name.text));
        }
        if (is_among(known_names(), name.text)) {
            lexer_.fail(name.text, fmt::format("'{}' cannot be changed; assign to 'next' or to a variable", name.text));
        }
        std::vector<Name> words(statement_words.begin(), statement_words.end());
        words.insert(words.end(), head_words.begin(), head_words.end());
        refuse_unknown(name, words);
    }
    const int number = variable->number;
    const Expression old{Op::variable, number};
    const Name symbol = lexer_.take().text;
    if (symbol == "=") {
        return {number, read_expression()};
    }
    const bool is_by_one = symbol == "++" || symbol == "--";
    const auto found = std::ranges::find(operators, symbol.substr(0, symbol.size() - 1), &Operator::symbol);
    if (found == operators.end() || (!is_by_one && (!symbol.ends_with('=') || found->precedence == 7))) {
        lexer_.fail(symbol, fmt::format("expected '=' after '{}'", name.text));
    }
    return {number, make(found->op, old, is_by_one ? constant(1) : read_expression())};
}

// Expressions

template <typename... Operands>
Expression BodyParser::make(Op op, Operands... operands) {
    if (const bool are_constants = ((operands.op == Op::constant) && ...); are_constants) {
        const std::array<Value, 3> values{operands.value...};
        return constant(evaluate(op, values[0], values[1], values[2]));
    }
    count_part();
    Expression made{op};
    (made.operands.push_back(std::move(operands)), ...);
    return made;
}

Expression BodyParser::make_truth(Expression value) {
    return value.op >= Op::less && value.op <= Op::not_equal ? std::move(value)
                                                             : make(Op::not_equal, std::move(value), constant(0));
}

Value BodyParser::read_constant(Interval allowed, std::string_view what) {
    const char* const first = lexer_.peek().text.data();
    const Expression expression = read_expression();
    const Name stated(first, lexer_.last().text.data() + lexer_.last().text.size());
    if (expression.op != Op::constant) {
        lexer_.fail(stated, fmt::format("{} has to be a plain number, with no variable or parameter in it", what));
    }
    if (!allowed.contains(expression.value)) {
        lexer_.fail(stated, fmt::format("{} is from {} to {}, and this is {}", what, allowed.low, allowed.high,
                                        expression.value));
    }
    return expression.value;
}

Expression BodyParser::read_expression() {
    Expression condition = read_binary(1);
    if (!lexer_.accept("?")) {
        return condition;
    }
    const Nested nested(*this);
    Expression then = read_expression();
    lexer_.expect(":");
    return make(Op::select, std::move(condition), std::move(then), read_expression());
}

Expression BodyParser::read_binary(int least_precedence) {
    Expression left = read_unary();
    for (;;) {
        const auto found = std::ranges::find(operators, lexer_.peek().text, &Operator::symbol);
        if (found == operators.end() || found->precedence < least_precedence) {
            return left;
        }
        lexer_.take();
        Expression right = read_binary(found->precedence + 1);
        if (found->is_logical) {
            left = make_truth(std::move(left));
            right = make_truth(std::move(right));
        } else if (found->is_reversed) {
            std::swap(left, right);
        }
        left = make(found->op, std::move(left), std::move(right));
    }
}

Expression BodyParser::read_unary() {
    const Token token = lexer_.take();
    if (token.kind == Token::Kind::number) {
        return constant(token.value);
    }
    const Nested nested(*this);
    if (token.kind == Token::Kind::name) {
        return read_name(token);
    }
    if (token.text == "(") {
        Expression inner = read_expression();
        lexer_.expect(")");
        return inner;
    }
    if (token.text == "-" || token.text == "+") {
        return token.text == "-" ? make(Op::subtract, constant(0), read_unary()) : read_unary();
    }
    if (token.text == "!" || token.text == "~") {
        return token.text == "!" ? make(Op::equal, read_unary(), constant(0))
                                 : make(Op::bit_xor, read_unary(), constant(-1));
    }
    lexer_.fail(token.text, fmt::format("expected a value, and not {}", Lexer::described(token)));
}

Expression BodyParser::read_name(const Token& name) {
    const auto index_in = [&](const auto& all, auto projection) {
        return std::ranges::find(all, name.text, projection) - all.begin();
    };
    if (const auto index = index_in(variables_, &Variable::name); index < std::ssize(variables_)) {
        return {Op::variable, variables_[index].number};
    }
    if (const auto index = index_in(program_.parameters, &RuleProgram::Parameter::name);
        index < std::ssize(program_.parameters)) {
        return {Op::parameter, static_cast<Value>(index)};
    }
    if (const auto index = index_in(term_names, std::identity{}); index < std::ssize(term_names)) {
        return {static_cast<Op>(static_cast<int>(Op::x) + index)};
    }
    if (const auto index = index_in(layer_names, std::identity{}); index < std::ssize(layer_names)) {
        Expression cell{.op = Op::cell, .layer = static_cast<Layer>(index)};
        if (lexer_.accept("[")) {
            constexpr Interval within_reach{-RuleProgram::max_radius, RuleProgram::max_radius};
            cell.offset.x = read_constant(within_reach, "an offset");
            lexer_.expect(",");
            cell.offset.y = read_constant(within_reach, "an offset");
            lexer_.expect("]");
        }
        return cell;
    }
    if (name.text == "self" && lexer_.peek().text == "[") {
        lexer_.fail(name.text, "'self' is one cell; its neighbors are own[dx, dy]");
    }
    if (name.text == "self" || name.text == "states") {
        return name.text == "self" ? Expression{Op::cell} : constant(program_.states);
    }
    if (!is_among(function_names, name.text)) {
        refuse_unknown(name);
    }
    lexer_.expect("(");
    Expression result = read_function(name);
    lexer_.expect(")");
    return result;
}

Expression BodyParser::read_function(const Token& name) {
    if (name.text == "sum" || name.text == "count") {
        return read_tally(name.text == "sum" ? Op::sum : Op::count);
    }
    const auto another = [&] {
        lexer_.expect(",");
        return read_expression();
    };
    Expression first = read_expression();
    if (name.text == "abs") {
        return make(Op::abs, std::move(first));
    }
    if (name.text == "random") {
        if (tree_.random_calls == RuleProgram::max_random_calls) {
            lexer_.fail(name.text,
                        fmt::format("a program calls random() at most {} times", RuleProgram::max_random_calls));
        }
        return make(Op::modulo, Expression{Op::noise, tree_.random_calls++},
                    make(Op::max, std::move(first), constant(0)));
    }
    Expression both = make(name.text == "min" ? Op::min : Op::max, std::move(first), another());
    return name.text == "clamp" ? make(Op::min, std::move(both), another()) : std::move(both);
}

Expression BodyParser::read_tally(Op op) {
    Expression tally{op, read_neighborhood()};
    lexer_.expect(",");
    tally.layer = read_layer();
    if (op == Op::count && lexer_.peek().text == ")") {
        lexer_.fail(lexer_.peek().text, "count() needs the state to count, as in count(moore(1), own, 1)");
    }
    while (op == Op::count && tally.operands.size() < 2 && lexer_.accept(",")) {
        tally.operands.push_back(read_expression());
    }
    if (op == Op::count && tally.operands.empty()) {
        lexer_.expect(",");
    }
    return tally;
}

Layer BodyParser::read_layer() {
    const Token name = lexer_.take();
    const auto found = std::ranges::find(layer_names, name.text);
    if (found == layer_names.end()) {
        lexer_.fail(name.text, fmt::format("expected a layer: {}{}", alternatives(layer_names),
                                           did_you_mean(name.text, layer_names)));
    }
    return static_cast<Layer>(found - layer_names.begin());
}

// Neighborhoods

Value BodyParser::read_neighborhood() {
    const Token name = lexer_.take();
    if (!is_among(shape_names, name.text)) {
        lexer_.fail(name.text, fmt::format("expected a neighborhood: {}{}", alternatives(shape_names),
                                           did_you_mean(name.text, shape_names)));
    }
    lexer_.expect("(");
    Terms terms;
    if (name.text == "weights") {
        terms = read_weights();
    } else {
        Value inner = 1;
        if (name.text == "ring") {
            inner = read_constant({1, RuleProgram::max_radius}, "a radius");
            lexer_.expect(",");
        }
        const Index radius = read_constant({inner, RuleProgram::max_radius}, "a radius");
        for_each_cell(widened(whole({1, 1}), {radius, radius}), [&](Point at) {
            const Index across = std::abs(at.x);
            const Index down = std::abs(at.y);
            // No distance lies near a half, so every platform rounds alike.
            const Index distance = name.text == "moore" ? std::max(across, down)
                                   : name.text == "neumann"
                                       ? across + down
                                       : std::lround(std::sqrt(static_cast<double>(across * across + down * down)));
            if (distance >= inner && distance <= radius) {
                terms.push_back({at, 1});
            }
        });
    }
    lexer_.expect(")");
    // Each use may be a tally of its own, and the work of making those has to have a bound.
    if (++neighborhoods_read_ > RuleProgram::max_tallies) {
        lexer_.fail(name.text, fmt::format("a program has at most {} sums and counts", RuleProgram::max_tallies));
    }
    const auto number = std::ranges::find(tree_.neighborhoods, terms) - tree_.neighborhoods.begin();
    if (number == std::ssize(tree_.neighborhoods)) {
        tree_.neighborhoods.push_back(std::move(terms));
    }
    return static_cast<Value>(number);
}

Terms BodyParser::read_weights() {
    const Name bracket = lexer_.last().text;
    std::vector<Value> weights;
    do {
        weights.push_back(read_constant({-RuleProgram::max_weight, RuleProgram::max_weight}, "a weight"));
    } while (lexer_.accept(",") && lexer_.peek().text != ")");
    if (lexer_.peek().text != ")") {
        lexer_.expect(",");
    }
    const Index side = std::lround(std::sqrt(static_cast<double>(weights.size())));
    if (side * side != std::ssize(weights) || side % 2 == 0 || side / 2 > RuleProgram::max_radius) {
        lexer_.fail(
            bracket,
            fmt::format("weights() takes a square with an odd side up to {}, such as 9 or 25 numbers, and has {}",
                        2 * RuleProgram::max_radius + 1, weights.size()));
    }
    Terms terms;
    for (Index index = 0; index < side * side; ++index) {
        if (weights[index] != 0) {
            terms.push_back({{index % side - side / 2, index / side - side / 2}, weights[index]});
        }
    }
    return terms;
}

} // namespace chromalife::program
