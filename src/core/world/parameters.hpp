#pragma once

#include "core/programs/program.hpp"
#include "core/world/world.hpp"

/// The parameters of a world's rule programs. Programs that have one of the same name share it.
namespace chromalife {

/// Each name once, as the first channel that has it declares it.
[[nodiscard]] std::vector<RuleProgram::Parameter> parameters_of(const World& world);
[[nodiscard]] std::optional<RuleProgram::Parameter> find_parameter(const World& world, std::string_view name);

/// Reads "NAME=VALUE,NAME=VALUE", and throws an InputError for anything else.
[[nodiscard]] Parameters parse_parameters(std::string_view text);
[[nodiscard]] std::string to_string(const Parameters& values);
/// Throws an InputError for a name that no program of the world has, or a value outside its range.
void check_parameters(const Parameters& values, const World& world);

/// Leaves only the values that some program has and would not have by itself, within their ranges. Equal worlds then
/// have equal lists.
void tidy_parameters(World& world);

/// A channel's rule. If that is a program, the world's parameters are written into its text.
[[nodiscard]] Rule with_parameters_written(const World& world, int channel);

} // namespace chromalife
