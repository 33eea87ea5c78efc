#pragma once

#include "cli/usage.hpp"

/// What a package installs to explain the command line, made from the description that the parser uses.
namespace chromalife::manual {

using Commands = std::span<const cli::CommandInfo>;

[[nodiscard]] std::string man_page(Commands commands);

/// For the manual, in Markdown.
[[nodiscard]] std::string flags_page(Commands commands);

[[nodiscard]] std::string bash_completion(Commands commands);
[[nodiscard]] std::string zsh_completion(Commands commands);
[[nodiscard]] std::string fish_completion(Commands commands);

} // namespace chromalife::manual
