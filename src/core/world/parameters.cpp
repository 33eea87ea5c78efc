#include "core/world/parameters.hpp"

#include "core/base/text.hpp"
#include "core/base/typed.hpp"

#include <fmt/format.h>

namespace chromalife {
namespace {

template <typename Visit>
void for_each_parameter(const World& world, Visit visit) {
    for (const Rule& rule : world.rules) {
        if (const auto* const program = rule.as<RuleProgram>()) {
            std::ranges::for_each(program->parameters, visit);
        }
    }
}

} // namespace

std::vector<RuleProgram::Parameter> parameters_of(const World& world) {
    std::vector<RuleProgram::Parameter> all;
    for_each_parameter(world, [&](const RuleProgram::Parameter& one) {
        if (std::ranges::count(all, one.name, &RuleProgram::Parameter::name) == 0) {
            all.push_back(one);
        }
    });
    return all;
}

std::optional<RuleProgram::Parameter> find_parameter(const World& world, std::string_view name) {
    const std::vector<RuleProgram::Parameter> all = parameters_of(world);
    const auto found = std::ranges::find(all, name, &RuleProgram::Parameter::name);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

Parameters parse_parameters(std::string_view text) {
    Parameters values;
    for (const std::string_view pair : text.empty() ? std::vector<std::string_view>() : split(text, ',')) {
        const std::vector<std::string_view> sides = split(pair, '=');
        if (sides.size() != 2 || sides[0].empty()) {
            throw InputError(fmt::format("{} is not of the form NAME=VALUE, with a whole number", in_quotes(text)));
        }
        constexpr program::Interval any;
        values[std::string(sides[0])] = static_cast<program::Value>(
            reading_at(printable(sides[0]), [&] { return typed::count(sides[1], any.low, any.high); }));
    }
    return values;
}

std::string to_string(const Parameters& values) {
    std::string text;
    for (const auto& [name, value] : values) {
        text += fmt::format("{}{}={}", text.empty() ? "" : ",", name, value);
    }
    return text;
}

void check_parameters(const Parameters& values, const World& world) {
    const std::vector<RuleProgram::Parameter> all = parameters_of(world);
    std::vector<std::string_view> names(all.size());
    std::ranges::transform(all, names.begin(), &RuleProgram::Parameter::name);
    for (const auto& [name, value] : values) {
        const std::optional<RuleProgram::Parameter> parameter = find_parameter(world, name);
        if (!parameter && all.empty()) {
            throw InputError(fmt::format("{} is not a parameter, and the rule has none", in_quotes(name)));
        }
        if (!parameter) {
            const std::string guess = did_you_mean(name, names);
            throw InputError(fmt::format("{} is not a parameter of the rule{}", in_quotes(name),
                                         guess.empty() ? fmt::format("; use {}", alternatives(names)) : guess));
        }
        if (!parameter->range.contains(value)) {
            throw InputError(fmt::format("{} is from {} to {}, and cannot be {}", name, parameter->range.low,
                                         parameter->range.high, value));
        }
    }
}

void tidy_parameters(World& world) {
    Parameters stated;
    for (const auto& [name, value] : world.parameters) {
        if (const std::optional<RuleProgram::Parameter> parameter = find_parameter(world, name)) {
            stated[name] = parameter->value_in(world.parameters);
        }
    }
    world.parameters.clear();
    for_each_parameter(world, [&](const RuleProgram::Parameter& one) {
        if (one.value_in(stated) != one.usual) {
            world.parameters[one.name] = stated[one.name];
        }
    });
}

Rule with_parameters_written(const World& world, int channel) {
    const auto* const program = world.rules[channel].as<RuleProgram>();
    return program != nullptr ? rule_of(read_program(program->text_with(world.parameters))) : world.rules[channel];
}

} // namespace chromalife
