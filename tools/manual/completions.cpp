#include "manual/manual.hpp"

#include "core/base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace chromalife::manual {

namespace {

using cli::CommandInfo;
using cli::FlagInfo;

bool takes_file(const FlagInfo& flag) {
    return flag.placeholder == "FILE" || flag.placeholder == "DIR";
}

std::string words(const std::vector<std::string>& all) {
    return fmt::format("{}", fmt::join(all, " "));
}

std::string command_names(Commands commands) {
    std::vector<std::string> names;
    for (const CommandInfo& command : commands.subspan(1)) {
        names.emplace_back(command.name);
    }
    return words(names);
}

/// One word, for any of the three shells.
std::string shell_word(std::string_view text) {
    return fmt::format("'{}'", replaced(std::string(text), "'", R"('\'')"));
}

/// The window has no name, so its case comes last and takes anything.
template <typename Body>
std::string cases(Commands commands, Body body) {
    std::string text;
    for (const CommandInfo& command : commands.subspan(1)) {
        text += fmt::format("    {})\n{}        ;;\n", command.name, body(command));
    }
    return text + fmt::format("    *)\n{}        ;;\n", body(commands.front()));
}

std::string bash_case(const CommandInfo& command) {
    std::string flags = "--help --version";
    std::string values;
    for (const FlagInfo& flag : command.flags) {
        flags += ' ' + flag.long_name();
        if (!flag.placeholder.empty()) {
            values += fmt::format("        {}) {} ;;\n", replaced(flag.names, ",", " | "),
                                  takes_file(flag) ? "files=yes" : "choices=" + shell_word(words(flag.choices)));
        }
    }
    return fmt::format("        case $flag in\n{}        *) flags={} files={} ;;\n        esac\n", values,
                       shell_word(flags), command.file_help.empty() ? "" : "yes");
}

std::string zsh_case(const CommandInfo& command) {
    std::string text = command.name.empty() ? "        _arguments -s --help --version"
                                            : "        _arguments -s 1:command: --help --version";
    for (const FlagInfo& flag : command.flags) {
        const std::string action =
            takes_file(flag) ? "_files" : (flag.choices.empty() ? " " : fmt::format("({})", words(flag.choices)));
        const std::string value = flag.placeholder.empty()
                                      ? ""
                                      : (flag.placeholder.ends_with(']') ? "::" : ":") +
                                            replaced(std::string(flag.placeholder), ":", "\\:") + ':' + action;
        for (const std::string_view name : split(flag.names, ',')) {
            text += " \\\n            " + shell_word(fmt::format("*{}[{}]{}", name, flag.help, value));
        }
    }
    return text + (command.file_help.empty() ? "\n" : " \\\n            '*:file:_files'\n");
}

} // namespace

std::string bash_completion(Commands commands) {
    return fmt::format(R"(# Completion of chromalife for bash.
_chromalife() {{
    local flag=$3 flags='' choices='' files=''
    [[ $flag != = ]] || flag=${{COMP_WORDS[COMP_CWORD - 2]}}
    case ${{COMP_WORDS[1]}} in
{}    esac
    ((COMP_CWORD > 1)) || choices={}
    [[ $2 != -* ]] || choices=$flags files=''
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$2")
    if [[ -n $files ]]; then
        # Among file names, a command would get a slash if a folder had its name.
        ((${{#COMPREPLY[@]}} > 0)) || compopt -o filenames
        mapfile -t -O ${{#COMPREPLY[@]}} COMPREPLY < <(compgen -f -- "$2")
    fi
}}
complete -F _chromalife chromalife
)",
                       cases(commands, bash_case), shell_word(command_names(commands)));
}

std::string zsh_completion(Commands commands) {
    std::string described;
    for (const CommandInfo& command : commands.subspan(1)) {
        described += "\n    " + shell_word(fmt::format("{}:{}", command.name, command.help));
    }
    return fmt::format(R"(#compdef chromalife
local -a subcommands=({}
)
((CURRENT > 2)) || _describe command subcommands
case $words[2] in
{}esac
)",
                       described, cases(commands, zsh_case));
}

std::string fish_completion(Commands commands) {
    std::string text = "# Completion of chromalife for fish.\ncomplete -c chromalife -l help -l version\n";
    for (const CommandInfo& command : commands) {
        const std::string start = fmt::format(
            "complete -c chromalife -n '{}__fish_seen_subcommand_from {}'", command.name.empty() ? "not " : "",
            command.name.empty() ? command_names(commands) : std::string(command.name));
        if (!command.name.empty()) {
            text += fmt::format("complete -c chromalife -n __fish_is_first_arg -a {} -d {}\n", command.name,
                                shell_word(command.help));
        }
        text += command.file_help.empty() ? start + " -f\n" : "";
        for (const FlagInfo& flag : command.flags) {
            text += start;
            for (const std::string_view name : split(flag.names, ',')) {
                text += name.starts_with("--") ? fmt::format(" -l {}", name.substr(2))
                                               : fmt::format(" -s {}", name.substr(1));
            }
            if (!flag.placeholder.empty()) {
                text += takes_file(flag) ? " -r -F" : " -x -a " + shell_word(words(flag.choices));
            }
            text += fmt::format(" -d {}\n", shell_word(flag.help));
        }
    }
    return text;
}

} // namespace chromalife::manual
