#pragma once

#include "cli/arguments.hpp"

namespace chromalife::cli {

struct FlagInfo {
    /// The long name last: "-o,--output".
    std::string names;
    /// Empty for a flag without a value, and in brackets where that may be left out.
    std::string_view placeholder;
    std::string_view help;
    std::string_view group;
    /// The words that a shell offers for its value.
    std::vector<std::string> choices;

    [[nodiscard]] std::string long_name() const { return names.substr(names.rfind(',') + 1); }
};

struct CommandInfo {
    Command command;
    /// Empty for the window.
    std::string_view name;
    std::string_view help;
    /// What FILE may be; empty if there is none.
    std::string_view file_help;
    std::vector<FlagInfo> flags;
    std::string_view examples;

    /// "chromalife run".
    [[nodiscard]] std::string invocation() const {
        return name.empty() ? "chromalife" : "chromalife " + std::string(name);
    }
};

/// The one description of the command line, the window first. The parser, the man page and the shell completion are
/// all made from it.
[[nodiscard]] std::vector<CommandInfo> command_infos();

} // namespace chromalife::cli
