#pragma once

#include "core/programs/circuit.hpp"
#include "core/programs/parameters.hpp"

#include <optional>
#include <string>

namespace chromalife {

/// A rule that a user has written: docs/reference/programs.md.
struct RuleProgram {
    static constexpr std::size_t max_bytes = 64 << 10;
    /// Of brackets, blocks and signs within one another.
    static constexpr int max_nesting = 64;
    /// The operators and statements of its text. Its tree may be that deep, and those who walk it recurse.
    static constexpr int max_parts = 2048;
    static constexpr int max_variables = 256;
    static constexpr int max_parameters = 32;
    static constexpr int max_random_calls = 32;
    static constexpr int max_tallies = 128;
    static constexpr Index max_radius = 64;
    static constexpr program::Value max_weight = 1 << 20;
    /// As Circuit::cost() counts it.
    static constexpr Index max_cost = 2048;

    struct Parameter {
        std::string name;
        program::Value usual;
        program::Interval range;
        /// Where the text has the usual value.
        std::size_t first_byte;
        std::size_t bytes;

        /// Its own among these, brought into its range, or else the usual one.
        [[nodiscard]] program::Value value_in(const Parameters& values) const;
    };

    /// The soup that suits it.
    struct Sowing {
        /// As --soup takes it, or empty.
        std::string place;
        int percent;
    };

    std::string text;
    std::string name;
    int states = 2;
    bool has_levels = false;
    std::vector<Parameter> parameters;
    /// For each state, if it gives any.
    std::vector<std::array<std::uint8_t, 3>> colors;
    std::optional<Sowing> sowing;
    program::Tree tree;
    program::Circuit circuit;
    bool keeps_empty_space = false;

    /// Whether equal cells may have other futures in `channel` than they have in another.
    [[nodiscard]] bool reads_beyond(int channel) const;
    /// Whether equal cells may have other futures in one generation than in another.
    [[nodiscard]] bool reads_time() const {
        return circuit.has(program::Op::generation) || circuit.has(program::Op::noise);
    }
    /// Its text, with these as the usual values.
    [[nodiscard]] std::string text_with(const Parameters& values) const;
    bool operator==(const RuleProgram& other) const { return text == other.text; }
};

/// Whether a text starts as a program does.
[[nodiscard]] bool is_program(std::string_view text);
/// Throws an InputError that shows the mistake, or names the limit that the program is past. `file` is for that
/// message.
[[nodiscard]] RuleProgram read_program(std::string_view text, std::string_view file = "program");

} // namespace chromalife
