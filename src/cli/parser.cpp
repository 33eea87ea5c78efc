#include "cli/console.hpp"
#include "cli/usage.hpp"
#include "core/base/text.hpp"

#include <chromalife/error.hpp>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace chromalife::cli {
namespace {

void declare(CLI::App& app, const CommandInfo& command, Arguments& arguments) {
    const auto collect = [&arguments](const std::string& name) {
        return [&arguments, name](const CLI::results_t& texts) {
            arguments.values[name] = texts;
            return true;
        };
    };
    if (!command.file_help.empty()) {
        app.add_option("FILE", collect("FILE"), std::string(command.file_help));
    }
    for (const FlagInfo& flag : command.flags) {
        const std::string help(flag.help);
        CLI::Option* const option =
            flag.placeholder.empty()
                ? app.add_flag_callback(
                      flag.names, [&arguments, name = flag.long_name()] { arguments.values[name] = {""}; }, help)
                : app.add_option(flag.names, collect(flag.long_name()), help)
                      ->type_name(std::string(flag.placeholder))
                      ->take_all();
        if (flag.placeholder.starts_with('[') && flag.placeholder.ends_with(']')) {
            option->expected(0, 1);
        }
        option->group(std::string(flag.group));
    }
    app.footer(fmt::format("Examples:\n{}", command.examples));
    app.get_formatter()->column_width(36);
    app.allow_extras();
}

[[noreturn]] void refuse_extra(const std::string& word, const CommandInfo& command) {
    const std::string program = command.invocation();
    if (!word.starts_with('-') || command.flags.empty()) {
        throw InputError(fmt::format("{} does not belong here; see '{} --help'", in_quotes(word), program));
    }
    // The dashes would make any two short flags seem alike.
    const auto bare = [](std::string_view flag) {
        flag.remove_prefix(std::min(flag.find_first_not_of('-'), flag.size()));
        return std::string(flag.substr(0, flag.find('=')));
    };
    std::vector<std::string> names{"help", "version"};
    for (const FlagInfo& flag : command.flags) {
        names.push_back(bare(flag.long_name()));
    }
    const auto meant = nearest(bare(word), std::vector<std::string_view>(names.begin(), names.end()));
    throw InputError(fmt::format("{} is not an option of '{}'; {}--help lists them", in_quotes(word), program,
                                 meant ? fmt::format("did you mean --{}? ", *meant) : ""));
}

} // namespace

std::optional<Arguments> parse_arguments(int count, const char* const* words) {
    const std::vector<CommandInfo> commands = command_infos();
    const auto named = std::find_if(commands.begin() + 1, commands.end(),
                                    [&](const CommandInfo& one) { return count > 1 && one.name == words[1]; });
    const bool is_window = named == commands.end();
    const CommandInfo& command = is_window ? commands.front() : *named;

    std::string description(command.help);
    if (is_window) {
        description += "\n\nCommands, each with its own --help:";
        for (const CommandInfo& other : std::span(commands).subspan(1)) {
            description += fmt::format("\n  chromalife {:<10}{}", other.name, other.help);
        }
    }
    CLI::App app(description + '\n', command.invocation());
    app.set_version_flag("--version", "chromalife " CHROMALIFE_VERSION);
    Arguments arguments{command.command, {}};
    declare(app, command, arguments);
    try {
        app.parse(is_window ? count : count - 1, is_window ? words : words + 1);
    } catch (const CLI::CallForHelp&) {
        print_result(app.help());
        return std::nullopt;
    } catch (const CLI::CallForVersion& version) {
        print_result(fmt::format("{}\n", version.what()));
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw InputError(error.what());
    }
    for (const std::string& word : app.remaining()) {
        if (word != "--") {
            refuse_extra(word, command);
        }
    }
    return arguments;
}

} // namespace chromalife::cli
