#pragma once

#include "core/programs/lexer.hpp"
#include "core/programs/program.hpp"

namespace chromalife::program {

/// Reads a program's statements and expressions into its tree, by recursive descent, and holds them to its limits.
class BodyParser {
public:
    /// Both outlive it. It knows the states and the parameters that the program has so far.
    BodyParser(Lexer& lexer, RuleProgram& program) : lexer_(lexer), program_(program), tree_(program.tree) {}

    /// All that is left.
    void read_statements();
    /// An expression of numbers alone. `what` is for messages.
    [[nodiscard]] Value read_constant(Interval allowed, std::string_view what);
    /// One that has no meaning yet.
    [[nodiscard]] Token read_new_name();

private:
    struct Variable {
        std::string_view name;
        int number;
    };
    class Nested;

    void read_statement(std::vector<Statement>& statements);
    [[nodiscard]] std::vector<Statement> read_branch();
    [[nodiscard]] Statement read_if();
    [[nodiscard]] Statement read_declaration();
    [[nodiscard]] Statement read_assignment();

    [[nodiscard]] Expression read_expression();
    /// With the operators that bind at least so tightly.
    [[nodiscard]] Expression read_binary(int least_precedence);
    [[nodiscard]] Expression read_unary();
    [[nodiscard]] Expression read_name(const Token& name);
    [[nodiscard]] Expression read_function(const Token& name);
    [[nodiscard]] Expression read_tally(Op op);
    [[nodiscard]] Layer read_layer();
    /// Returns its number.
    [[nodiscard]] Value read_neighborhood();
    [[nodiscard]] Terms read_weights();

    /// An operator with its operands, or its value if they are constants.
    template <typename... Operands>
    [[nodiscard]] Expression make(Op op, Operands... operands);
    [[nodiscard]] Expression make_truth(Expression value);
    void count_part();
    [[nodiscard]] std::vector<std::string_view> known_names() const;
    [[noreturn]] void refuse_unknown(const Token& name, std::vector<std::string_view> more = {}) const;

    Lexer& lexer_;
    RuleProgram& program_;
    Tree& tree_;
    /// Those that are in scope.
    std::vector<Variable> variables_{{"next", 0}};
    int nesting_ = 0;
    int parts_ = 0;
    int neighborhoods_read_ = 0;
};

} // namespace chromalife::program
